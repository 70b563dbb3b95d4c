"""A prompt's odds equal those of really playing on, over every fall of the dice."""

from random import Random

import pytest

from combat.rules import EffectBegins, Table
from combat.rules.forecast.table import ForecastTable
from tests.rules.every_fall import PlayingTable, blows_at, hit_wound_drop, played
from tests.rules.playing import fight_of
from tests.rules.powers.cast import BREATH, REGENERATION, SLOW_TO_DIE, TAIL, VENOM
from tests.rules.test_random_play import random_answer, random_house
from tests.rules.therion.cast import THERION
from tests.sixth.knuckles.system import Knuckles

SYSTEMS = pytest.mark.parametrize("system", [THERION, Knuckles()], ids=lambda system: system.key)
HERO = 1


def random_sheet(system, chance):
    if system is not THERION:
        return {"brawn": chance.randint(0, 3), "state": {"bruises": chance.randint(0, 2)}}
    poison = {
        "damage": chance.randint(0, 5),
        "rounds": chance.randint(1, 3),
        "effect": chance.choice(["none", "agility", "fortitude", "paralysis"]),
    }
    fang = {"kind": "weapon", "name": "Fang", "damage": chance.randint(1, 4), "poison": poison}
    ward = {"kind": "spell", "name": "Ward", "does": "bless", "amount": 3, "rounds": 1}
    gear = ["Bow", "Witchfire", "Knit flesh", "Barkskin", "Rust", "Healing draught", ward]
    gear += [BREATH, REGENERATION, SLOW_TO_DIE, TAIL, VENOM]
    return {
        "weapon": chance.choice(["Knife", "Longsword", fang, fang]),
        "armour": chance.choice([None, "Leather", "Scale"]),
        "carried": chance.sample(gear, chance.randint(0, 3)),
        "state": {"lost": chance.randint(0, 9)},
    }


def heros_turn(system, chance):
    """She faces up to three foes alone, at some point in the order, with effects running."""
    also = {"target": HERO, "tactic": "aggressive"}
    foes = {
        f"Foe {n}": {**random_sheet(system, chance), "also": also}
        for n in range(chance.randint(1, 3))
    }
    house = random_house(system, chance) if system is THERION else {}
    fight = fight_of(system, {"Hero": random_sheet(system, chance)}, foes, house=house)
    system.exchange(ForecastTable(fight, chance))
    fight.queue = fight.queue[fight.queue.index(HERO) :]
    everyone, labels = list(fight.fighters), [m for m in system.modifiable if m != "Initiative"]
    for number in range(chance.randint(0, 4)):
        to, after = chance.choice(labels), chance.choice([0, *everyone])
        effect = fight.effect(f"Luck {number}", to, chance.randint(-3, 3), 1, after)
        EffectBegins(chance.choice(everyone), effect, 1).apply(fight)
    return fight, system.question(fight.fighters[HERO], system)


def random_choice(question, fight, chance, *, attacks):
    prompt = question.prompt("", fight)
    while True:
        choice = question.read(random_answer(prompt, chance))
        action = question.actions[choice.action]
        attack = action.attack(fight, question.fighter, choice)
        is_attack = attack is not None and not getattr(attack, "is_sure", False)
        if is_attack and getattr(attack, "power", None) and attack.power.does != "harm":
            continue  # A grapple or a trip lands no blow to count.
        if is_attack == attacks and not action.gives_up:
            return choice


def her_attack(system, seed):
    """The odds shown, and those of play."""
    chance = Random(seed)
    fight, question = heros_turn(system, chance)
    choice = random_choice(question, fight, chance, attacks=True)
    shown = question.chances(fight, choice)[0]
    real = played(system, fight, {(HERO, "turn"): choice}, blows_at(choice.target, [HERO]))
    return (shown.hit, shown.wound, shown.drop), hit_wound_drop(real)


def her_risk(system, seed):
    chance = Random(seed)
    fight, question = heros_turn(system, chance)
    choice = random_choice(question, fight, chance, attacks=False)
    shown, foes = question.risk(fight, choice), set(fight.fighters) - {HERO}

    def her_next_turn(now):
        return now.fighters[HERO].down or (now.round == 2 and now.queue and now.queue[0] == HERO)

    real = played(system, fight, {(HERO, "turn"): choice}, blows_at(HERO, foes), her_next_turn)
    return (shown.hit, shown.wound, shown.drop) if shown else (0, 0, 0), hit_wound_drop(real)


@SYSTEMS
@pytest.mark.parametrize("figures", [her_attack, her_risk])
def test_the_odds_shown_are_those_of_play(system, figures):
    for seed in range(150 if system is THERION else 20):
        shown, real = figures(system, seed)
        assert shown == real, seed


@pytest.mark.parametrize("figures", [her_attack, her_risk])
def test_a_rule_that_is_changed_in_play_alone_is_caught(figures, monkeypatch):
    def harder(table, label, *args, **terms):
        return Table.sum(table, label, *args, **terms) + (1 if label == "Damage" else 0)

    monkeypatch.setattr(PlayingTable, "sum", harder)
    assert any(shown != real for shown, real in (figures(THERION, seed) for seed in range(40)))
