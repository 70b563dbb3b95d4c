"""The foes and powers that each system comes with."""

from collections import Counter
from itertools import chain

import pytest

from combat.rules.conditions.condition_terms import check_names
from combat.rules.forecast.simulate import play
from combat.rules.powers import using
from combat.rules.queries.answers import asked
from combat.rules.registry import SYSTEMS
from tests.benchmarks.bosses import against_party, bosses_of

# A home-made game comes with a few foes only, since its GM brings his own.
STOCKED = {key: system for key, system in SYSTEMS.items() if not system.homemade}
EACH_SYSTEM = pytest.mark.parametrize("system", STOCKED.values(), ids=STOCKED)
FIGHTS = 40


@pytest.fixture
def landed(monkeypatch):
    """How often each power has taken effect, by name."""
    counts, take_effect = Counter(), using.take_effect

    def counting(table, me, power, one):
        # Tactics try powers out on nameless copies.
        counts[power.name] += bool(me.name)
        return take_effect(table, me, power, one)

    monkeypatch.setattr(using, "take_effect", counting)
    return counts


def fights(system, sides, most=FIGHTS):
    house = system.presets.get("Standard", {})
    setup = asked({"system": system.key, "house_rules": house, "sides": sides}).setup
    return (play(type(system), setup, seed, 1, [0]) for seed in range(most))


def powers_of(system):
    return [each for each in system.catalogue if each.item.as_power]


@EACH_SYSTEM
def test_there_are_enough_of_every_kind(system):
    foes = system.samples.bestiary
    sheets = [system.sheet(**foe.sheet) for foe in foes]
    fighters = [system.enlist(system.house_rules(), s, {}, id=1, name="", side=0) for s in sheets]
    assert len({foe.name for foe in foes}) == len(foes) >= 20
    assert len(powers_of(system)) >= 12
    assert {each.origin for each in (*foes, *powers_of(system))} <= {"house", "author"}
    assert sum(sheet.boss for sheet in sheets) == len(bosses_of(system)) == 3
    assert sum(foe.wits == "beast" for foe in foes) >= 3
    assert sum(fighter.range > 0 for fighter in fighters) >= 2
    assert any(f.emblem == "caster" and s.powers for f, s in zip(foes, sheets, strict=True))
    assert all(foe.emblem for foe in foes)
    for boss in bosses_of(system):
        assert all(map(system.samples.foe_named, boss.retinue))


@EACH_SYSTEM
def test_one_name_is_one_item_so_that_a_spreadsheet_can_name_it(system):
    items = {each.item.name: each.item for each in system.catalogue}
    for foe in system.samples.bestiary:
        sheet = system.sheet(**foe.sheet)
        for item in filter(
            None, [*sheet.pack, *(sheet.in_slot(s.path) for s in system.slots(sheet))]
        ):
            assert items.setdefault(item.name, item) == item
    laid = {item.condition for item in items.values() if item.kind == "power"}
    check_names(system, system.house_rules(), laid - {""})


@EACH_SYSTEM
def test_every_foe_fights_to_an_end_and_uses_all_his_powers(system, landed):
    for foe in system.samples.bestiary:
        landed.clear()
        powers = system.sheet(**foe.sheet).powers.keys()
        # A frail caster gets to his last power only in a fight that lasts.
        bands = [{foe.name: 1, **foe.retinue}] if foe.retinue else [{foe.name: n} for n in (3, 5)]
        for tally in chain(*(fights(system, system.samples.sides(band)) for band in bands)):
            assert not tally.undecided, foe.name
            if all(landed[name] for name in powers):
                break
        assert [name for name in powers if not landed[name]] == [], foe.name


@EACH_SYSTEM
def test_a_tactic_uses_every_power_of_the_catalogue(system, landed):
    unused = []
    for item in (each.item for each in powers_of(system) if each.item.kind == "power"):
        sides = system.samples.sides()
        ended = [item.condition] if item.does == "end" else []
        # Only a weakling prefers a small free power to his weapon.
        sheets = [each.sheet for each in (*system.samples.party, system.samples.bestiary[0])]
        given = {"carried": [item.name], "conditions": ended}
        sides["Party"] = [{"sheet": {**sheet, **given}} for sheet in sheets]
        if not any(landed[item.name] for _ in fights(system, sides)):
            unused.append(item.name)
    assert unused == []


@EACH_SYSTEM
def test_no_boss_is_a_foregone_conclusion(system):
    """The benchmark plays enough fights to hold them to 25% and 75%."""
    for boss in bosses_of(system):
        wins, rounds = against_party(system, {boss.name: 1, **boss.retinue}, 20, "skilled")
        assert 0.1 <= wins <= 0.9, boss.name
        assert rounds >= 4, boss.name


@pytest.mark.parametrize(
    ("key", "name", "power", "times"),
    [
        ("wheel", "Myrddraal", "Slow to die", 3),
        ("wheel", "Dreadlord", "Dark ward", 2),
        ("chimera", "Barrow king", "Deathless", 2),
        ("chimera", "Troll", "Not dead yet", 1),
        ("therion", "Mire hag", "Out of the mire", 1),
    ],
)
def test_those_who_are_slow_to_die_rise_as_often_as_is_said(key, name, power, times, landed):
    system = SYSTEMS[key]
    sides = system.samples.sides({name: 1})
    sides["Party"] *= 3
    for tally in fights(system, sides, 4):
        assert (tally.wins[0], landed.pop(power, 0)) == (1, times)
