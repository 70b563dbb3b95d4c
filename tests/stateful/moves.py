"""What a GM or a player can do. Each may be tried at any moment, and so may be refused.

A move returns what it says about items, if anything: see `items.check`.
"""

import re

from characters.roster.gear_options import GearOptions
from combat.rules.conditions import condition_terms
from combat.rules.powers.deeds import HelpByPower
from tests.encounters.tables import Person
from tests.pictures.drawing import quartered
from tests.rules.powers.made_up import random_power
from tests.rules.test_random_play import random_answer
from tests.stateful.buttons import posts_on
from tests.stateful.items import ANYTHING, EDITION, Says, holder_of, lineage

MOVES = []
COMMON = ("wait", "other", "yield", "flee")


def move(function):
    MOVES.append(function)
    return function


def any_fighter(table):
    return table.chance.choice(list(table.loaded.fight.fighters.values()))


def any_hero(table):
    return table.chance.choice(table.party)


def any_item(table):
    return table.chance.choice(list(table.campaign.items.listed().order_by("pk")))


def anyone(table):
    return table.chance.choice([table.gm, *table.players])


def keeper_of(table, hero):
    own = [player for player in table.players if player.member.pk == hero.player_id]
    return table.chance.choice([table.gm, *own, *own])


def person_for(table, loaded, prompt):
    own = [player for player in table.players if player.member == loaded.chooser_of(prompt)]
    return own[0] if own and table.chance.random() < 0.9 else table.gm


def play(table):
    """Whatever the fight is waiting for."""
    loaded, chance = table.loaded, table.chance
    if loaded.record.proposal:
        throws = [throw for throw in loaded.record.proposal.throws if chance.random() < 0.2]
        dice = {throw.id: random_answer(throw, chance) for throw in throws}
        table.call(table.gm, "POST", "{fight}/confirm", dice=dice)
    elif not loaded.record.prompts or chance.random() < 0.3:
        table.submit(table.gm, "answer/", then="defaults")
    else:
        prompt = chance.choice(loaded.record.prompts)
        person = person_for(table, loaded, prompt)
        answers = {prompt.id: random_answer(prompt, chance) if chance.random() < 0.6 else {}}
        run = person is table.gm and chance.random() < 0.4
        assert table.call(person, "POST", "{fight}/answers", answers=answers, run=run)


@move
def do_something_unusual(table):
    """The action that is offered last before those that every system has."""
    loaded = table.loaded
    for prompt in loaded.record.prompts[:1]:
        for control in [c for c in prompt.controls if c.name == "action"]:
            own = [o.value for o in control.options if o.value not in COMMON] or ["flee"]
            answers = {prompt.id: {"action": own[-1]}}
            table.call(table.gm, "POST", "{fight}/answers", answers=answers)


@move
def answer_wrongly(table):
    for prompt in table.loaded.record.prompts[:1]:
        answers = {prompt.id: {prompt.controls[0].name: "nonsense"}}
        assert not table.call(anyone(table), "POST", "{fight}/answers", answers=answers)


@move
def change_a_sealed_choice(table):
    loaded = table.loaded
    for prompt in loaded.record.sealed[-1:]:
        table.call(person_for(table, loaded, prompt), "POST", "{fight}/reopen", prompts=[prompt.id])


@move
def undo(table):
    table.submit(table.gm, "undo/", seen=table.loaded.step.number)


@move
def undo_and_redo(table):
    loaded = table.loaded
    if table.call(table.gm, "POST", "{fight}/undo"):
        table.submit(table.players[0], "tray/", dice="2d6+1")
        assert table.call(table.gm, "POST", "{fight}/redo")
        assert table.loaded.record.now == loaded.record.now


@move
def roll_in_secret(table):
    table.submit(table.gm, "tray/", dice="4d6kh3", purpose=table.secret("roll"), secret="on")


@move
def switch_dice_or_step_away(table):
    switch = table.chance.choice(["real_dice", "away"])
    table.call(anyone(table), "PATCH", "seat", **{switch: table.chance.random() < 0.6})


@move
def switch_something_for_the_fight(table):
    switch = table.chance.choice(["vetting", "vetting", "opened", "truce"])
    table.call(table.gm, "PATCH", "{fight}", **{switch: table.chance.random() < 0.5})


@move
def lay_an_effect(table):
    name, rounds = table.secret("omen"), table.chance.randint(1, 2)
    effect = {"to": table.chance.choice(table.campaign.rules.modifiable), "modifier": -1}
    fighter, told = any_fighter(table).id, table.loaded.record.exchange.told.values()
    # It comes too late for a Stance attack that is under way, though he finishes that under it.
    too_late = any(one.kind == "stance.attacks" and one.fields["who"] == fighter for one in told)
    table.effects[name] = rounds + 1 if too_late else rounds
    path = f"{{fight}}/fighters/{fighter}/effects"
    table.call(table.gm, "POST", path, name=name, rounds=rounds, **effect)


@move
def lay_or_end_a_condition(table):
    chance, fighters = table.chance, [any_fighter(table) for _ in range(2)]
    ids, borne = [f.id for f in fighters], [c.name for f in fighters for c in f.conditions]
    if borne and chance.random() < 0.4:
        table.call(table.gm, "POST", "{fight}/conditions/end", fighters=ids, name=borne[0])
    else:
        name, source = chance.choice(sorted(table.campaign.conditions)), any_fighter(table).id
        table.call(table.gm, "POST", "{fight}/conditions", fighters=ids, name=name, source=source)


@move
def change_the_list_of_conditions(table):
    chance, rules = table.chance, table.campaign.rules
    name = chance.choice([*(each.name for each in rules.conditions), "Hexed"])
    if chance.random() < 0.2:
        table.call(table.gm, "DELETE", f"conditions?name={name}")
        return
    table.call(
        table.gm,
        "PUT",
        "conditions",
        name=name,
        modifiers=[{"to": to, "by": chance.choice([-1, 1])} for to in rules.modifiable[:2]],
        forbids=chance.choice(["nothing", "moving", "attacking"]),
        lasts=chance.choice(["fight", "rest", "always"]),
        harm=chance.randint(0, 1),
        check=chance.choice(sorted(condition_terms.choices(rules)["check"])),
    )


@move
def count_shots(table):
    """Whatever he wields comes to spend them, and then they are changed by hand."""
    fighter, chance = any_fighter(table), table.chance
    path, weapon = f"{{fight}}/fighters/{fighter.id}", fighter.sheet_now().in_slot("weapon")
    shots = {"name": "Shots", "most": 2, "weapon": weapon.name if weapon else ""}
    shots["returns"] = chance.choice(["never", "rest", "picked_up"])
    table.call(table.gm, "PATCH", path, sheet={"counters": [shots]})
    by = chance.choice([-3, -2, -1])
    if table.call(anyone(table), "POST", f"{path}/counters", name="Shots", by=by):
        assert 0 <= table.loaded.fight.fighters[fighter.id].left("Shots") <= 2 + by


@move
def upset_the_order(table):
    standing = {"initiative": table.chance.choice([-500, 500]), "lot": table.chance.randint(0, 9)}
    table.call(table.gm, "PATCH", f"{{fight}}/fighters/{any_fighter(table).id}", standing=standing)


@move
def change_a_standing(table):
    name, value = table.chance.choice(
        [
            *(("presence", how) for how in ("yielded", "fled", "present", "removed")),
            *(("side", side) for side in (0, 1, 7)),
            ("out_of_melee", True),
            ("name", "Thug"),
            ("player", table.players[1].member.pk),
        ]
    )
    path = f"{{fight}}/fighters/{any_fighter(table).id}"
    table.call(table.gm, "PATCH", path, standing={name: value})


@move
def shake_or_rout_the_foes(table):
    if table.chance.random() < 0.8:
        standing = {"breaks": "either", "leader": table.chance.random() < 0.3}
        table.call(
            table.gm, "PATCH", f"{{fight}}/fighters/{any_fighter(table).id}", standing=standing
        )
        table.call(table.gm, "PATCH", "{fight}", brawl=table.chance.random() < 0.5)
    else:
        table.submit(table.gm, "rout/", flee=table.chance.choice(["true", "false"]))


@move
def spring_or_hide(table):
    unseen = [f for f in table.loaded.fight.fighters.values() if f.out_of_sight or f.cover]
    fighter = table.chance.choice([*unseen, any_fighter(table)])
    mark = "reveal" if fighter.hidden else "bring_in" if fighter.out_of_sight else "hide"
    table.submit(table.gm, "mark/", mark=mark, fighters=str(fighter.id))


@move
def beat_the_foes_in_sight(table):
    foes = [f.id for f in table.loaded.fight.active() if f.side and not f.hidden]
    table.call(
        table.gm, "PATCH", "{fight}/fighters", fighters=foes, standing={"presence": "yielded"}
    )


@move
def add_a_latecomer(table):
    hidden = table.chance.random() < 0.4
    late = table.chance.choice([table.sample_foe(table.secret("late")), any_hero(table)])
    table.call(table.gm, "POST", "{fight}/fighters", character=late.pk, hidden=hidden)


def _do_deed(table, path, offered, **whom):
    key, choices = table.chance.choice(sorted(offered.items()))
    values = {name: table.chance.choice(sorted(own)) for name, own in choices.items() if own}
    values = {name: int(value) if value.isdigit() else value for name, value in values.items()}
    (deed,) = [deed for deed in (*table.campaign.rules.deeds, HelpByPower) if deed.key == key]
    for name in deed.model_fields.keys() & {"damage", "amount"}:
        values[name] = table.chance.choice([2, 12, 70])
    table.call(table.gm, "POST", path, deed=key, values=values, **whom)


@move
def harm_or_heal_a_fighter(table):
    path = f"{{fight}}/fighters/{any_fighter(table).id}"
    _do_deed(table, f"{path}/deeds", table.read(table.gm, path)["particulars"]["deeds"])


@move
def harm_or_rest_a_hero(table):
    for hero in [hero for hero in table.party if hero.held_by is None][:1]:
        offered = table.read(table.gm, f"characters/{hero.pk}/deeds")["deeds"]
        _do_deed(table, "party/deeds", offered, characters=[hero.pk])


def _move_gear(table, person, path, holder, sheet):
    """One of his own, or one from the armoury."""
    slots = table.campaign.rules.slots(sheet)
    if sheet.pack and table.chance.random() < 0.6:
        item = table.chance.choice(sheet.pack)
        key, others = GearOptions.key_of(item), ["drop"]
    else:
        row = any_item(table)
        item, key, others = row.declared, row.pk, ["carry"]
    places = [slot.path for slot in slots if slot.kind == item.kind]
    to = table.chance.choice([*places, *places, *others])
    if not table.submit(person, path, item=key, to=to) or (others == ["drop"] and to != "drop"):
        return None
    return Says(holder, lineage(item.name), -1 if to == "drop" else 1)


@move
def move_a_fighters_gear(table):
    fighter = any_fighter(table)
    path, holder = f"fighter/{fighter.id}/edit/gear/", holder_of(table.encounter.pk, fighter)
    return _move_gear(table, table.gm, path, holder, fighter.sheet_now())


@move
def move_a_heros_gear(table):
    hero = any_hero(table)
    path = f"{table.home}characters/{hero.pk}/gear/"
    return _move_gear(table, keeper_of(table, hero), path, hero.pk, hero.sheet)


@move
def give_a_fighter_a_new_power(table):
    fighter, name = any_fighter(table), f"Gift {next(table.numbers)}"
    power = random_power(table.campaign.rules, table.chance, name)
    if not table.call(table.gm, "POST", "items", item=power):
        assert power["condition"].casefold() not in ("", *table.campaign.conditions)
        return None
    item = table.campaign.items.get(name=name).pk
    if table.submit(table.gm, f"fighter/{fighter.id}/edit/gear/", item=item, to="carry"):
        return Says(holder_of(table.encounter.pk, fighter), name, 1)
    return None


@move
def rename_what_a_hero_wields(table):
    hero = any_hero(table)
    totals = table.read(table.gm, f"characters/{hero.pk}")["totals"]
    for gear in hero.gear.filter(slot="weapon", item__listed=True, item__stands_for=""):
        name = f"{lineage(gear.item.name)}{EDITION}{next(table.numbers)}"
        assert table.call(table.gm, "PATCH", f"items/{gear.item_id}", item={"name": name})
    assert table.read(table.gm, f"characters/{hero.pk}")["totals"] == totals


@move
def delete_an_item_and_restock(table):
    item = any_item(table)
    table.call(table.gm, "DELETE", f"items/{item.pk}")
    table.call(
        table.gm, "POST", table.chance.choice(["items/catalogue", f"items/{item.pk}/restore"])
    )


@move
def edit_a_sheet(table):
    hero = any_hero(table)
    was_dead, person = hero.fighter().dead, keeper_of(table, hero)
    figures = [name for name, value in hero.sheet if type(value) is int]
    sheet = {name: getattr(hero.sheet, name) + 2 for name in figures}
    table.call(person, "PATCH", f"characters/{hero.pk}", sheet=sheet)
    if was_dead and person is not table.gm:
        assert table.campaign.characters.get(pk=hero.pk).fighter().dead


@move
def change_the_house_rules(table):
    preset = table.chance.choice(sorted(table.campaign.rules.presets) or [""])
    switches = [name for name, value in table.campaign.house if isinstance(value, bool)]
    rules = {name: True for name in switches if table.chance.random() < 0.3}
    table.call(table.gm, "PATCH", "house-rules", preset=preset, rules=rules)
    if table.chance.random() < 0.5:
        table.submit(table.gm, "house-rules/")


@move
def take_or_hand_over_a_hero(table):
    hero, player = any_hero(table), table.chance.choice(table.players)
    if not table.call(player, "POST", f"characters/{hero.pk}/take"):
        member = table.chance.choice([player.member.pk, None])
        table.call(table.gm, "PUT", f"characters/{hero.pk}/player", member=member)


@move
def end_the_fight(table):
    table.submit(table.gm, "end/", regardless=table.chance.choice(["true", "true", "false"]))


@move
def hand_out_loot(table):
    finds = re.findall(r'name="find" value="([^"]+)"', table.gm.sees("loot/"))
    if finds:
        find, hero = table.chance.choice(finds), any_hero(table)
        if table.submit(table.gm, "loot/", find=find, to=hero.pk):
            return Says(hero.pk, lineage(find.split(" ", 2)[2]), 1)
    return None


@move
def ask_for_a_lost_seat(table):
    phone, player = Person(table), table.chance.choice(table.players)
    table.submit(phone, "/seat/", name=player.member.name)
    for request in table.read(table.gm, "seat-requests")["items"]:
        table.call(table.gm, "POST", f"seat-requests/{request['id']}/refuse")
    assert phone.get(table.home).status_code != 200


@move
def change_a_portrait(table):
    """Players get it only where they know one of its owners by his own name."""
    faces = table.loaded.encounter.faces
    owner = table.chance.choice(list(faces.values()))["character"]
    if table.upload(table.gm, f"characters/{owner}/portrait", quartered((2, 2))):
        key, player = table.campaign.characters.get(pk=owner).portrait_id, table.players[0]
        loaded = table.loaded
        known = [
            loaded.player_of(id_) == player.member or not (one.out_of_sight or one.cover)
            for id_, one in loaded.record.now.combatants.items()
            if faces[str(id_)]["character"] == owner and one.presence != "removed"
        ]
        assert (key in str(table.read(player, "{fight}"))) == any(known)


# These would leave nobody to play with, or start work in other processes.
SPARED = re.compile(
    r"sign-out|/remove/$|/lab/|forecast|/c/\d+/delete/|characters/\d+/delete|screen"
)
OF_ITEMS = re.compile(r"/gear/|/loot/|take-back")
OF_FIGHTS = re.compile(r"encounters/\d+/(start|rehearse|delete)/")


@move
def press_any_button(table):
    person, hero, home = anyone(table), any_hero(table), table.home
    fighter = f"fighter/{any_fighter(table).id}/"
    tabs = [f"{fighter}edit/{tab}/" for tab in ("state", "standing", "sheet", "effects", "gear")]
    in_fight = ["", "", "", fighter, "loot/", "add/", "conditions/?fighters=1+2", *tabs]
    his = [f"characters/{hero.pk}/{page}" for page in ("", "edit/", "wounds/")]
    in_campaign = ["party/", "journal/?kind=edit", "armoury/", "deleted/", "rules/house/", *his]
    in_campaign.append("rules/conditions/edit/?name=Prone")
    pages = [table.address + page for page in in_fight] + [home + page for page in in_campaign]
    address = table.chance.choice(pages)
    posts = posts_on(person.get(address).text, address)
    posts = [post for post in posts if not (SPARED.search(post[0]) or OF_FIGHTS.search(post[0]))]
    if not posts:
        return None
    url, fields = table.chance.choice(posts)
    table.submit(person, url, **fields)
    return ANYTHING if OF_ITEMS.search(url) else None
