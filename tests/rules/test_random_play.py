"""What every registered system must survive: random people, choosing at random."""

import re
from contextlib import suppress
from itertools import combinations
from random import Random

import pytest
from pydantic import TypeAdapter, ValidationError

from combat.rules.core.common_events import EffectBegins
from combat.rules.core.errors import FieldError
from combat.rules.field.battlefield import Battlefield
from combat.rules.forecast.table import ForecastTable
from combat.rules.live.corrections import Corrected, Enters, FieldChange, HouseRulesChange, Placed
from combat.rules.live.record import Combatant, Record
from combat.rules.live.referee import Referee
from combat.rules.live.seats import Answerer, Seating
from combat.rules.prompts.controls import Faces, Number, Pick, Several, Split, Words
from combat.rules.prompts.prompt import applicable
from combat.rules.registry import SYSTEMS
from tests.rules.playing import FIVE, fight_of, referee_for, sample_fight, sentences
from tests.rules.powers.made_up import empowered

RECORDS = TypeAdapter(Record)
ROUND_LIMIT = 12

every_system = pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)


def random_house(system, chance):
    """A home-made game starts from one of its presets, and takes only what leaves it playable."""
    house = random_switches(system, chance)
    if not system.homemade:
        return house
    game = dict(chance.choice(list(system.presets.values())))
    for name, value in house.items():
        with suppress(ValidationError):
            if chance.random() < 0.4 and system.house_rules(**game | {name: value}):
                game[name] = value
    return game


def random_switches(system, chance):
    house = {}
    for name, field in system.house_rules.model_json_schema()["properties"].items():
        if field.get("type") == "boolean":
            house[name] = chance.random() < 0.7
        elif "enum" in field:
            house[name] = chance.choice(field["enum"])
        elif field.get("type") == "integer":
            house[name] = chance.randint(field["minimum"], min(field["maximum"], 20))
    return house


def random_field(chance):
    names = [f"P{number}" for number in range(chance.randint(2, 6))]
    places = [
        {"name": name, "room": chance.choice([None, None, 1, 2])}
        | {mark: chance.random() < 0.2 for mark in ("cover", "rough", "tight", "exit")}
        | {"hidden": name != "P0" and chance.random() < 0.15}
        for name in names
    ]
    ways = [
        {"between": pair, "behind": chance.random() < 0.2}
        | {"kind": chance.choice(["open", "open", "open", "door", "gap"])}
        for pair in combinations(names, 2)
        if chance.random() < (0.9 if names.index(pair[1]) == names.index(pair[0]) + 1 else 0.2)
    ]
    return {"places": places, "ways": ways}


def random_fight(system, chance, field=None):
    cast = [*system.samples.party, *system.samples.bestiary]

    def someone():
        also = {
            "tactic": chance.choice(["aggressive", "balanced", "cautious"]),
            "hidden": chance.random() < 0.1,
            "out_of_melee": chance.random() < 0.05,
            "orders": {
                question.key: chance.choice(list(question.standing_orders()))
                for question in system.standing_orders
            },
        }
        sheet = chance.choice(cast).sheet
        if chance.random() < 0.3:
            sheet = empowered(system, chance, sheet)
        if not field:
            return {**sheet, "also": also}
        also["place"] = chance.choice(field["places"])["name"]
        return {**sheet, "pace": chance.choice([None, None, 1, 4]), "also": also}

    sides = [
        {f"{side}{number}": someone() for number in range(chance.randint(1, 3))}
        for side in "ABC"[: chance.choice([2, 2, 3])]
    ]
    return fight_of(system, *sides, house=random_house(system, chance), field=field)


def random_value(control, earlier, chance):
    if isinstance(control, Pick):
        options = control.offered(earlier)
        return chance.choices(options, [1 if o.minor else 30 for o in options])[0].value
    if isinstance(control, Several):
        values = [option.value for option in control.offered(earlier)]
        return chance.sample(values, chance.randint(control.least, len(values)))
    if isinstance(control, Number):
        return chance.randint(control.least, control.most)
    if isinstance(control, Words):
        return chance.choice(["", "I swing from the <lamp>"])
    if isinstance(control, Faces):
        return [chance.randint(1, control.dice.sides) for _ in range(control.dice.number)]
    if isinstance(control, Split):
        points = control.first(earlier)
        for share in chance.sample(list(control.shares), len(control.shares)):
            given = points[share.key] + chance.randint(0, control.total - sum(points.values()))
            points[share.key] = given if given >= share.least else 0
        return points
    return chance.random() < 0.5


def random_answer(prompt, chance):
    values = {}
    for control in applicable(prompt.controls, values):
        values[control.name] = random_value(control, values, chance)
    return values


def meddle(referee, chance):
    """The GM steps in, at whatever point the exchange has reached."""
    fight, system = referee.now(), referee.system
    fighter = chance.choice(list(fight.fighters.values()))
    way = chance.randrange(9 if fight.field else 6)
    if way > 5:
        moved = Placed(fighter.id, chance.choice(fight.field.places).name)
        referee.correct(moved if way > 6 else FieldChange(0, Battlefield(**random_field(chance))))
    elif way == 0:
        change = chance.choice([{"presence": "removed"}, {"side": 0}, {"out_of_melee": True}])
        referee.correct(Corrected(fighter.id, change))
    elif way == 1:
        late = {"presence": "waiting", "joins": fight.round + 1} if system.simultaneous else {}
        number = len(fight.fighters) + 1
        copy = Combatant(id=number, name=f"N{number}", side=1, sheet=fighter.sheet.digest, **late)
        referee.correct(Enters(number, copy))
    elif way == 2:
        to = chance.choice(system.modifiable)
        effect = fight.effect("Luck", to, chance.randint(-3, 3), 2, fight.acted)
        referee.correct(EffectBegins(fighter.id, effect, 2))
    elif way == 3:
        other = chance.choice(list(referee.sheets))
        referee.correct(Corrected(fighter.id, sheet=other))
    elif way == 4:
        referee.correct(HouseRulesChange(0, random_house(system, chance)))
    else:
        deed = chance.choice([deed for deed in system.deeds if deed.in_fight])
        choices = deed.choices(fight, fighter)
        given = {name: chance.choice(list(options)) for name, options in choices.items() if options}
        try:
            referee.do(deed(**given), fighter.id)
        except (FieldError, ValidationError):
            return


def act(referee, seed):
    chance = Random(seed)
    referee.seating.dice.seed(seed)
    record = referee.record
    if chance.random() < 0.06:
        meddle(referee, chance)
    elif record.sealed and chance.random() < 0.05:
        referee.reopen([chance.choice(record.sealed).id])
    elif not record.prompts:
        referee.answer({})
    else:
        prompt = chance.choice(record.prompts)
        prompt.check({})
        given = random_answer(prompt, chance) if chance.random() < 0.7 else {}
        referee.answer({prompt.id: given}, run=chance.random() < 0.2)


def reloaded(referee, saved):
    return Referee(referee.system, RECORDS.validate_json(saved), referee.sheets, referee.seating)


def without_ids(saved):
    """A prompt's id is drawn afresh each time."""
    return re.sub(rb'"id":"[0-9a-f]{16}"', b"", saved)


def check_what_is_shown(referee, fight, fighters):
    """The new lines of the log, the open prompts and these fighters can all be read."""
    system, events = referee.system, [entry.told.event() for entry in referee.entries]
    lines = sentences(fight, events) + sentences(fight, events, "A0", "B0")
    assert all(line.endswith(".") for line in lines)
    for fighter in fighters:
        assert fighter.appearance().words
        assert fighter.figures().totals
        sheet, state = fighter.lasting()
        system.enlist(fight.house, sheet, system.states.dump_python(state), id=1, name="", side=0)
    for prompt in referee.record.prompts:
        named = [o.fighter for c in prompt.controls for o in getattr(c, "options", ()) if o.fighter]
        assert not any(fight.fighters[n].hidden for n in named if n != prompt.who)
        if fight.field:
            unknown = {p.name for p in fight.field.places if p.hidden}
            offered = {o.value for c in prompt.controls for o in getattr(c, "options", ())}
            assert not unknown & offered


def changed(before, now):
    return [
        id_
        for id_, combatant in now.combatants.items()
        if now.house != before.house or combatant != before.combatants.get(id_)
    ]


@every_system
@pytest.mark.parametrize("seed", range(12))
def test_random_play(system, seed, monkeypatch):
    # Deeds roll the app's own dice, which no seed governs.
    monkeypatch.setattr("random.SystemRandom.randint", lambda _self, least, most: most // 2 + 1)
    chance = Random(seed)
    fight = random_fight(system, chance, random_field(chance) if seed % 2 else None)
    seats = {n: Answerer(chance.random() < 0.6, chance.random() < 0.5) for n in fight.fighters}
    referee = referee_for(system, fight, Seating(Answerer(), seats, Random(seed)))
    fight, saved = referee.now(), RECORDS.dump_json(referee.record)
    check_what_is_shown(referee, fight, fight.fighters.values())
    for _ in range(3000):
        if (not referee.record.prompts and system.is_over(fight)) or fight.round > ROUND_LIMIT:
            break
        again, step = reloaded(referee, saved), chance.getrandbits(32)
        before = again.record.now
        referee.entries.clear()
        act(referee, step)
        fight, saved = referee.now(), RECORDS.dump_json(referee.record)
        assert fight.round >= before.round
        fighters = [fight.fighters[id_] for id_ in changed(before, referee.record.now)]
        check_what_is_shown(referee, fight, fighters)

        # Going back to what was saved, as undo or a restart does, the same dice give the same.
        act(again, step)
        assert without_ids(RECORDS.dump_json(again.record)) == without_ids(saved)
        assert again.entries == referee.entries

        # With nothing new to go on, running the exchange again shows nothing new.
        idle = reloaded(referee, saved)
        idle.advance()
        assert not idle.entries
        assert idle.record.now == referee.record.now
        assert [p.id for p in idle.record.prompts] == [p.id for p in referee.record.prompts]
    else:
        pytest.fail("The fight neither ended nor reached the round limit.")


class StrictTable(ForecastTable):
    def ask(self, question):
        answer = super().ask(question)
        prompt = question.prompt(question.key, self.fight)
        given = {c.name: getattr(answer, c.name) for c in prompt.controls}
        prompt.check(given)
        return answer


@every_system
@pytest.mark.parametrize("seed", range(25))
def test_tactics_choose_only_what_is_legal(system, seed):
    chance = Random(seed)
    fight = random_fight(system, chance, random_field(chance) if seed % 2 else None)
    table = StrictTable(fight, chance)
    while not system.is_over(fight) and fight.round <= 30:
        system.exchange(table)
    assert system.is_over(fight) or fight.round == 31


@pytest.mark.parametrize("system", FIVE.values(), ids=FIVE)
def test_the_sample_fight_ends_and_the_party_usually_wins(system):
    chance, won, ended = Random(1), 0, 0
    for _ in range(100):
        fight = sample_fight(system, system.presets.get("Standard"))
        table = ForecastTable(fight, chance)
        while not system.is_over(fight) and fight.round <= 100:
            system.exchange(table)
        ended += system.is_over(fight)
        won += set(fight.standing) == {0}
    assert ended >= 95
    assert 65 <= won <= 97


@every_system
def test_only_events_change_a_fighter(system):
    fight = sample_fight(system)
    referee = referee_for(system, fight, Seating(dice=Random(3)))
    for _ in range(10):
        referee.answer({prompt.id: {} for prompt in referee.record.prompts}, run=True)
    referee.halt()
    for entry in referee.entries:
        entry.told.event().apply(fight)
    assert [f.state for f in fight.fighters.values()] == [
        f.state for f in referee.now().fighters.values()
    ]
