"""A prompt's odds equal those of really playing on, over every fall of the dice."""

from random import Random

import pytest

from combat.rules import EffectBegins, Table
from combat.rules.forecast.table import ForecastTable
from combat.rules.systems.stance.turn import TakeTurn
from tests.rules.every_fall import PlayingTable, blows_at, hit_wound_drop, played
from tests.rules.playing import fight_of
from tests.rules.stance.duel import STANCE
from tests.rules.stance.test_odds import LOCATIONS
from tests.rules.test_random_play import random_answer, random_house

HERO = 1


def someone(chance, **also):
    state = {
        "stance": chance.randint(0, 3),
        "wounds": {chance.choice(LOCATIONS): chance.randint(0, 3)},
        "hampered": chance.random() < 0.3,
        "retreat": chance.choice(["free", "hampers"]),
    }
    return {
        "weapon": chance.choice(["Sword", "Sword", "Maul"]),
        "carried": chance.choice([[], ["Poleaxe"]]),
        "shield": chance.choice([None, "Shield"]),
        "armour": {key: chance.choice(["Light", "Heavy"]) for key in chance.sample(LOCATIONS, 3)},
        "wound_limit": chance.randint(7, 9),
        "state": state,
        "also": also,
    }


def heros_turn(chance, foes):
    """She faces them alone, at some point in the order, with effects running. They never lunge."""
    on_her = {f"Foe {n}": someone(chance, target=HERO, tactic="cautious") for n in range(foes)}
    hero = someone(chance) | {"wound_limit": chance.randint(4, 8)}
    fight = fight_of(STANCE, {"Hero": hero}, on_her, house=random_house(STANCE, chance))
    STANCE.exchange(ForecastTable(fight, chance))
    fight.queue = fight.queue[fight.queue.index(HERO) :]
    everyone = list(fight.fighters)
    for number in range(chance.randint(0, 4)):
        to, after = chance.choice(STANCE.modifiable), chance.choice([0, *everyone])
        effect = fight.effect(f"Luck {number}", to, chance.choice([-1, 1]), 1, after)
        EffectBegins(chance.choice(everyone), effect, 1).apply(fight)
    return fight, TakeTurn(fight.fighters[HERO], STANCE)


def random_choice(question, fight, chance, *actions):
    prompt = question.prompt("", fight)
    while (answer := random_answer(prompt, chance))["action"] not in actions:
        pass
    return question.read(answer)


def her_attack(seed, foes):
    """The odds shown, and those of play."""
    chance = Random(seed)
    fight, question = heros_turn(chance, foes)
    choice = random_choice(question, fight, chance, "attack")
    shown = question.chances(fight, choice)[0]
    real = played(STANCE, fight, {(HERO, "turn"): choice}, blows_at(choice.target, [HERO]))
    return (shown.hit, shown.wound, shown.drop), hit_wound_drop(real)


def her_risk(seed, foes):
    chance = Random(seed)
    fight, question = heros_turn(chance, foes)
    acted = fight.fighters.keys() - set(fight.queue)
    # A retreat could bring her next turn before theirs, and risk supposes that each strikes once.
    choice = random_choice(question, fight, chance, "wait", "other" if acted else "retreat")
    shown, read = question.risk(fight, choice), blows_at(HERO, set(fight.fighters) - {HERO})

    def each_has_struck(now):
        if acted:
            return now.round == 2 and now.queue is not None and acted.isdisjoint(now.queue)
        return now.queue == []

    def is_settled(now):
        return now.fighters[HERO].down or each_has_struck(now)

    real = played(STANCE, fight, {(HERO, "turn"): choice}, read, is_settled)
    return (shown.hit, shown.wound, shown.drop), hit_wound_drop(real)


@pytest.mark.parametrize(("figures", "foes"), [(her_attack, 2), (her_risk, 1)])
def test_the_odds_are_those_of_every_throw(figures, foes, monkeypatch):
    monkeypatch.setattr(PlayingTable, "read_pool", Table.read_pool)
    for seed in range(40):
        shown, real = figures(seed, foes)
        assert shown == real, seed


@pytest.mark.parametrize(("foes", "seeds"), [(2, 20), (3, 4)])
def test_the_risk_from_several_is_that_of_play_with_like_throws_taken_as_one(foes, seeds):
    for seed in range(seeds):
        shown, real = her_risk(seed, foes)
        assert shown == real, seed


@pytest.mark.parametrize("figures", [her_attack, her_risk])
def test_a_rule_that_is_changed_in_play_alone_is_caught(figures, monkeypatch):
    def harder(table, label, *args, **terms):
        return Table.sum(table, label, *args, **terms) + (1 if label == "Tier taken" else 0)

    monkeypatch.setattr(PlayingTable, "sum", harder)
    assert any(shown != real for shown, real in (figures(seed, 1) for seed in range(10)))
