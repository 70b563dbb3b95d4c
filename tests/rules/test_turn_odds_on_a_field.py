"""On a field too, a turn's odds equal those of really playing on, over every fall of the dice."""

from random import Random

import pytest

from combat.rules.forecast.table import ForecastTable
from tests.rules.chimera import test_odds_are_play as chimera
from tests.rules.every_fall import blows_at, hit_wound_drop, played
from tests.rules.playing import fight_of
from tests.rules.stance import test_odds_are_play as stance
from tests.rules.test_random_play import random_answer, random_house

HERO = 1
STANCE, CHIMERA = stance.STANCE, chimera.CHIMERA
both_systems = pytest.mark.parametrize("system", [STANCE, CHIMERA], ids=lambda s: s.key)


def random_field(chance):
    places = [
        {"name": name, "room": chance.choice([None, None, None, 1])}
        | {mark: chance.random() < 0.35 for mark in ("cover", "rough", "tight")}
        for name in "ABC"
    ]
    ways = [
        {"between": [*ends], "behind": chance.random() < 0.3}
        | {"kind": chance.choice(["open", "open", "open", "door", "gap"])}
        for ends in ("AB", "BC")
    ]
    return {"places": places, "ways": ways}


def someone(system, chance, **also):
    also["place"] = chance.choice("ABBC")
    if system is CHIMERA:
        return chimera.someone(chance, 0, tactic="aggressive", **also)
    weapons = chance.sample(["Sword", "Dagger", "Maul", "Bow", "Crossbow"], 2)
    sheet = stance.someone(chance, tactic="cautious", **also)
    sheet["state"]["unloaded"] = chance.random() < 0.2
    return sheet | {"weapon": weapons[0], "carried": weapons[1 : chance.randint(1, 2)]}


def heros_turn(system, chance, foes):
    """She goes first, and may come out of hiding."""
    hero = someone(system, chance, hidden=chance.random() < 0.15)
    on_her = {f"Foe {n}": someone(system, chance, target=HERO) for n in range(foes)}
    house = random_house(system, chance) | ({"boost_margin": 8} if system is CHIMERA else {})
    fight = fight_of(system, {"Hero": hero}, on_her, house=house, field=random_field(chance))
    system.exchange(ForecastTable(fight, chance))
    fight.queue.sort(key=lambda who: who != HERO)
    return fight, system.question(fight.fighters[HERO], system)


def some_choice(question, fight, chance, wanted):
    prompt = question.prompt("", fight)
    answers = (random_answer(prompt, chance) for _ in range(100))
    return next((question.read(a) for a in answers if a["action"] in wanted), None)


def her_attack(system, seed):
    chance = Random(seed)
    fight, question = heros_turn(system, chance, 2)
    if choice := some_choice(question, fight, chance, ["attack"]):
        shown = question.chances(fight, choice)[0]
        real = played(system, fight, {(HERO, "turn"): choice}, blows_at(choice.target, [HERO]))
        return (shown.hit, shown.wound, shown.drop), hit_wound_drop(real)
    return None


def her_risk(system, seed, foes):
    """None if a foe holds his ground or only moves, since risk supposes that each attacks."""
    chance = Random(seed)
    fight, question = heros_turn(system, chance, foes)
    wanted = ["wait", "other", "move", "approach", "retreat", "reload", "hamper"]
    choice = some_choice(question, fight, chance, wanted)
    risk, read = question.risk(fight, choice), blows_at(HERO, set(fight.fighters) - {HERO})
    counted, as_supposed = set(risk.attackers if risk else ()), []

    def is_settled(now):
        return now.fighters[HERO].down or not now.queue

    def watch(now, events):
        strikers = {event.blow()[0] for event in events if event.blow()}
        idle = {event.who for event in events if event.kind == "holds"}
        movers = {event.who for event in events if event.kind == "goes"} - strikers - {HERO}
        as_supposed.append(not (idle & counted or movers) or now.fighters[HERO].down)
        return read(now, events)

    real = hit_wound_drop(played(system, fight, {(HERO, "turn"): choice}, watch, is_settled))
    shown = (risk.hit, risk.wound, risk.drop) if risk else (0, 0, 0)
    return (shown, real) if all(as_supposed) else None


@both_systems
def test_the_odds_of_her_attack(system):
    cases = {seed: found for seed in range(80) if (found := her_attack(system, seed))}
    assert len(cases) > 50
    assert [seed for seed, (shown, real) in cases.items() if shown != real] == []


@both_systems
@pytest.mark.parametrize(("foes", "seeds"), [(1, 60), (2, 20)])
def test_her_risk(system, foes, seeds):
    cases = {seed: found for seed in range(seeds) if (found := her_risk(system, seed, foes))}
    assert sum(real[0] > 0 for _, real in cases.values()) > seeds / 2
    assert [seed for seed, (shown, real) in cases.items() if shown != real] == []
