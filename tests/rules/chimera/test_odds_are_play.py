"""A prompt's odds equal those of really playing on, over every fall of the dice."""

from random import Random

import pytest

from combat.rules import EffectBegins, Table
from combat.rules.forecast.table import ForecastTable
from combat.rules.systems.chimera.attack import Blow
from combat.rules.systems.chimera.turn import TakeTurn
from tests.rules.chimera.cast import CHIMERA
from tests.rules.chimera.test_odds import random_side
from tests.rules.every_fall import PlayingTable, blows_at, hit_wound_drop, played
from tests.rules.playing import fight_of
from tests.rules.test_random_play import random_answer, random_house

HERO = 1


def someone(chance, most_wounds, **also):
    side = random_side(chance)
    weapons = {
        "weapon": chance.choice(["Dagger", "Sling"]),
        "carried": chance.choice([[], ["Club"]]),
    }
    skills = {skill: chance.randint(0, 3) for skill in ("fight", "shoot", "heal")}
    wounds = [chance.randint(1, 2) for _ in range(chance.randint(0, most_wounds))]
    return side["sheet"] | weapons | {"skills": skills, "state": {"wounds": wounds}, "also": also}


def heros_turn(chance, foes):
    """She faces them alone, at some point in the order, with effects running."""
    house = random_house(CHIMERA, chance) | {"boost_margin": chance.randint(3, 8)}
    on_her = {f"Foe {n}": someone(chance, 0, target=HERO, tactic="aggressive") for n in range(foes)}
    fight = fight_of(CHIMERA, {"Hero": someone(chance, 3)}, on_her, house=house)
    CHIMERA.exchange(ForecastTable(fight, chance))
    fight.queue = fight.queue[fight.queue.index(HERO) :]
    everyone = list(fight.fighters)
    for number in range(chance.randint(0, 4)):
        to, after = chance.choice(CHIMERA.modifiable), chance.choice([0, *everyone])
        effect = fight.effect(f"Luck {number}", to, chance.randint(-3, 3), 1, after)
        EffectBegins(chance.choice(everyone), effect, 1).apply(fight)
    return fight, TakeTurn(fight.fighters[HERO], CHIMERA)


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
    real = played(CHIMERA, fight, {(HERO, "turn"): choice}, blows_at(choice.target, [HERO]))
    return (shown.hit, shown.wound, shown.drop), hit_wound_drop(real)


def her_risk(seed, foes):
    chance = Random(seed)
    fight, question = heros_turn(chance, foes)
    choice = random_choice(question, fight, chance, "heal", "wait")
    shown, read = question.risk(fight, choice), blows_at(HERO, set(fight.fighters) - {HERO})

    def her_next_turn(now):
        return now.fighters[HERO].down or (now.round == 2 and now.queue and now.queue[0] == HERO)

    real = played(CHIMERA, fight, {(HERO, "turn"): choice}, read, her_next_turn)
    return (shown.hit, shown.wound, shown.drop), hit_wound_drop(real)


@pytest.mark.parametrize(("figures", "foes", "seeds"), [(her_attack, 2, 60), (her_risk, 1, 8)])
def test_the_odds_are_those_of_every_roll(figures, foes, seeds, monkeypatch):
    monkeypatch.setattr(PlayingTable, "as_one", Table.as_one)
    for seed in range(seeds):
        shown, real = figures(seed, foes)
        assert shown == real, seed


def test_the_risk_from_two_is_that_of_play_with_like_hits_taken_as_one():
    for seed in range(15):
        shown, real = her_risk(seed, 2)
        assert shown == real, seed


@pytest.mark.parametrize("figures", [her_attack, her_risk])
def test_a_rule_that_is_changed_in_play_alone_is_caught(figures, monkeypatch):
    def harder(table, label, *args, **terms):
        return Table.sum(table, label, *args, **terms) + (1 if label == "Damage" else 0)

    monkeypatch.setattr(PlayingTable, "sum", harder)
    assert any(shown != real for shown, real in (figures(seed, 1) for seed in range(10)))


def test_he_can_wound_exactly_where_some_roll_does():
    found = set()
    for seed in range(100):
        fight, _ = heros_turn(Random(seed), 1)
        for blow in Blow.every(*fight.fighters.values()):
            found.add((blow.can_wound(fight), blow.chances(fight).wound > 0))
    assert found == {(True, True), (False, False)}
