"""What the GM does on the field."""

from tests.stateful.moves import any_fighter, move


@move
def move_some_fighters(table):
    field, chance = table.loaded.fight.field, table.chance
    place = chance.choice(list(field.named)) if field else "Nowhere"
    fighters = {any_fighter(table).id for _ in range(chance.randint(1, 3))}
    table.submit(table.gm, "move/", fighters=" ".join(map(str, fighters)), place=place)


@move
def change_the_field(table):
    """A door shuts, a place is shown or hidden, and one is renamed."""
    field, chance = table.read(table.gm, "{fight}")["field"], table.chance
    field = field or {"places": [{"name": "Yard"}, {"name": "Hall"}], "ways": []}
    place = chance.choice(field["places"])
    trait = chance.choice(["hidden", "cover", "rough", "exit"])
    place[trait] = not place.get(trait)
    for way in field["ways"][:1]:
        way["kind"] = chance.choice(["open", "door", "gap"])
    old, place["name"] = place["name"], f"Place {next(table.numbers)}"
    for way in field["ways"]:
        way["between"] = [place["name"] if end == old else end for end in way["between"]]
    renamed = {old: place["name"]} if table.loaded.fight.field else {}
    table.call(table.gm, "PATCH", "{fight}/field", field=field, renamed=renamed)


@move
def spring_an_ambush(table):
    hidden = [f.id for f in table.loaded.fight.fighters.values() if f.hidden]
    table.call(table.gm, "POST", "{fight}/ambush", fighters=hidden[:1] or [1])
