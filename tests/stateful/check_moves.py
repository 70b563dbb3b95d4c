"""Checks, narration, and what a player tries in his own words."""

from tests.stateful.moves import any_fighter, any_hero, anyone, move, person_for


@move
def ask_for_a_check(table):
    chance, secret = table.chance, table.chance.random() < 0.3
    terms = {"secret": secret, "purpose": table.secret("omen") if secret else "the ledge"}
    terms["difficulty"] = chance.randint(-2, 2)
    fighters = [any_fighter(table).id for _ in range(chance.randint(1, 3))]
    real_dice = chance.random() < 0.3
    table.call(table.gm, "POST", "{fight}/checks", fighters=fighters, real_dice=real_dice, **terms)
    table.call(table.gm, "POST", "journal/checks", characters=[any_hero(table).pk], **terms)


@move
def narrate_and_roll(table):
    table.call(table.gm, "POST", "{fight}/narration", text=f"Bell {next(table.numbers)} rings.")
    table.call(anyone(table), "POST", "journal/rolls", dice="2d6+1")


@move
def try_something_else(table):
    loaded = table.loaded
    for prompt in loaded.record.prompts:
        if any(control.name == "words" for control in prompt.controls):
            answers = {prompt.id: {"action": "other", "words": "I cut the <rope>"}}
            table.call(
                person_for(table, loaded, prompt), "POST", "{fight}/answers", answers=answers
            )
            return
