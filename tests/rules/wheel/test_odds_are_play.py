"""A prompt's odds equal those of really playing the round, over every fall of the dice.

Five dice a roll make too many falls for more than two rolls, so most of these throw one small die.
"""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from combat.rules import Dice, Table, TooLargeError, is_power
from combat.rules.conditions.laid import Effect
from combat.rules.core import sealed_choice
from combat.rules.live.table import LiveTable
from combat.rules.systems.wheel import attack
from combat.rules.systems.wheel.declaring import Declare
from combat.rules.systems.wheel.plans import Declaration, engage
from tests.rules.every_fall import PlayingTable, played
from tests.rules.playing import fight_of, referee_for
from tests.rules.test_random_play import random_answer, random_field, random_house
from tests.rules.wheel.cast import JAIN, WHEEL, duel, keep

MOST_ROLLS = 8


@pytest.fixture
def small_dice(monkeypatch):
    monkeypatch.setattr(attack, "FIVE_DICE", Dice(1, 2))


def random_sheet(chance):
    figures = {name: chance.randint(0, 1) for name in ("attack", "defence")}
    reach = chance.choice([None, None, None, 10])
    state = {
        "first_penalty": chance.choice([None, 0, 0, 1]),
        "unaware": chance.random() < 0.1,
        "helpless": chance.random() < 0.05,
    }
    return {
        "weapon": {"name": "Stick", "damage": chance.randint(1, 2), "range": reach, **figures},
        "armour": {"name": "Hide", "armour": chance.randint(0, 1)},
        "skills": {"Stick": chance.randint(2, 4)},
        "health": chance.randint(1, 4),
        "state": state,
    }


def no_stunt(prompt, chance):
    """These odds are of blows. A stunt's are a power's."""
    answer = random_answer(prompt, chance)
    return no_stunt(prompt, chance) if is_power(answer["action"]) else answer


def random_round(chance, *, on_a_field=False):
    """A fight of two or three sides, with what each declares."""
    sizes = chance.choice([(1, 1), (1, 2), (1, 2), (1, 1, 1), (2, 2)])
    sides = [
        {f"{side}{number}": random_sheet(chance) for number in range(size)}
        for side, size in enumerate(sizes)
    ]
    house = random_house(WHEEL, chance) | {"extra_attack_points": chance.randint(0, 2)}
    field = random_field(chance) if on_a_field else None
    if field:
        for sheet in [sheet for side in sides for sheet in side.values()]:
            sheet["also"] = {"place": chance.choice(["P0", "P1"])}
            sheet["also"]["surprise"] = chance.choice(["", "", "", "", "hiding"])
    fight = fight_of(WHEEL, *sides, house=house, field=field)
    declared = {}
    for fighter in fight.fighters.values():
        fighter.effects = (Effect("Luck", chance.choice(WHEEL.modifiable), chance.randint(-1, 1)),)
        if not fighter.state.helpless:
            prompt = Declare(fighter, archers=False).prompt("", fight)
            declared[fighter] = no_stunt(prompt, chance)
    everyone = [(f, Declaration(**declared.get(f, {}))) for f in fight.active()]
    plans = engage(replace(fight, field=None), everyone)
    rolls = sum(len(plan.blows) + len(plan.incoming) for plan in plans.values())
    return (
        (fight, declared)
        if 0 < rolls <= MOST_ROLLS
        else random_round(chance, on_a_field=on_a_field)
    )


def declaring(fight, declared, chance):
    """The questions with their answers, and play's answers. All go on to split points evenly."""
    asked = {f.id: (Declare(f, archers=False), Declaration(**own)) for f, own in declared.items()}
    answers = {(who, "declare"): answer for who, (_, answer) in asked.items()}
    answers |= {(who, "allot"): lambda question: question.advice(fight) for who in asked}
    return fight, asked, answers


def splitting(fight, declared, chance):
    referee, answers = referee_for(WHEEL, fight), {}
    by_id = {fighter.id: own for fighter, own in declared.items()}
    while referee.record.now.round == 1:
        now, questions = referee.open_questions()
        given, asked = {}, {}
        for prompt in referee.record.prompts:
            if question := questions.get(prompt.key):
                is_declaring = question.key == "declare"
                values = by_id[prompt.who] if is_declaring else random_answer(prompt, chance)
                given[prompt.id] = values
                answers[prompt.who, question.key] = question.read(values)
                if question.key == "allot":
                    asked[prompt.who] = question, question.read(values)
        if asked or not given:
            return now, asked, answers
        referee.answer(given)
    return fight, {}, answers


def real_odds(fight, answers):
    """By (attacker, defender, figure). The attacker 0 is all of them together."""

    def read(now, events):
        facts, dealt = set(), Counter()
        for event in events:
            if event.tone() in ("hit", "wound"):
                attacker, defender = event.blow()
                dealt[attacker, defender] += event.damage
                dealt[0, defender] += event.damage
        for (attacker, defender), damage in dealt.items():
            facts.add((attacker, defender, "hit"))
            if damage:
                facts.add((attacker, defender, "wound"))
            if attacker and damage >= fight.fighters[defender].health:
                facts.add((attacker, defender, "drop"))
        return frozenset(facts | {(0, f.id, "drop") for f in now.fighters.values() if f.down})

    odds = Counter()
    for facts, chance in played(WHEEL, fight, answers, read).items():
        odds.update(dict.fromkeys(facts, chance))
    return odds


def shown_odds(fight, question, answer):
    me = question.fighter.id
    rows = {(c.attacker, c.defender): c for c in question.chances(fight, answer)}
    if risk := question.risk(fight, answer):
        rows[0, me] = risk
    figures = {
        (*pair, figure): getattr(row, figure)
        for pair, row in rows.items()
        for figure in ("hit", "wound", "drop")
    }
    return {key: odds for key, odds in figures.items() if odds}


def compare(stage, fight, declared, chance):
    """For each who is asked, the odds shown and those of play."""
    now, asked, answers = stage(fight, declared, chance)
    real = real_odds(fight, answers)
    for who, (question, answer) in asked.items():
        question.suppose({other: own for other, (_, own) in asked.items()})
        try:
            shown = shown_odds(now, question, answer)
        except TooLargeError:
            assert fight.house.sweeping_attacks
            continue
        yield shown, {key: odds for key, odds in real.items() if who in key[:2]}


def random_cases(stage, seeds, *, on_a_field=False):
    for chance in map(Random, range(seeds)):
        yield from compare(stage, *random_round(chance, on_a_field=on_a_field), chance)


@pytest.mark.parametrize("stage", [declaring, splitting])
def test_the_odds_shown_are_those_of_play(stage, small_dice):
    uncertain = 0
    for shown, real in random_cases(stage, 100):
        assert shown == real
        uncertain += len([odds for odds in shown.values() if odds < 1])
    assert uncertain > 200


@pytest.mark.parametrize("stage", [declaring, splitting])
def test_on_a_field_the_odds_shown_are_those_of_play(stage, small_dice, monkeypatch):
    monkeypatch.setattr(attack, "COVER", 1)
    # Here the lots fall one way. powers/test_round_odds.py has them fall every way.
    monkeypatch.setattr(LiveTable, "lot", Table.lot)
    monkeypatch.setattr(sealed_choice, "draws", lambda *_: ([((), 1)], False))
    uncertain = 0
    for shown, real in random_cases(stage, 100, on_a_field=True):
        assert shown == real
        uncertain += len([odds for odds in shown.values() if odds < 1])
    assert uncertain > 40


def test_a_rule_that_is_changed_in_play_alone_is_caught(small_dice, monkeypatch):
    def harder(table, label, *args, **terms):
        return Table.sum(table, label, *args, **terms) + (1 if label == "Damage" else 0)

    monkeypatch.setattr(PlayingTable, "sum", harder)
    assert any(shown != real for shown, real in random_cases(declaring, 20))


def test_with_the_five_dice():
    fight = duel(foe=JAIN | {"armour": "Mail", "health": 60})
    jain, narg = fight.fighters.values()
    declared = {jain: {"action": "attack", "target": 2}, narg: {"action": "defend"}}
    (shown, real), _ = compare(declaring, fight, declared, None)
    assert shown == real
    assert 0 < shown[1, 2, "drop"] < shown[1, 2, "wound"] < shown[1, 2, "hit"] < 1


def test_one_sweep_that_comes_first_drops_two_foes_by_the_same_roll(small_dice):
    sheet = {"skills": {"Unarmed Combat": 2}, "health": 1}
    fight = keep(sheet | {"state": {"first_penalty": 0}}, sheet, sweeping_attacks=True)
    jain, *foes = fight.fighters.values()
    declared = {foe: {"action": "attack", "target": 1} for foe in foes}
    declared[jain] = {"action": "attack", "target": 2, "first": True}
    *_, (shown, real) = compare(declaring, fight, declared, None)
    assert shown == real
    assert shown[0, 1, "hit"] != 1 - (1 - shown[2, 1, "hit"]) * (1 - shown[3, 1, "hit"])


@pytest.mark.parametrize("seed", range(10))
def test_the_calculator_gives_what_the_attack_does_over_every_fall(seed, monkeypatch):
    monkeypatch.setattr(attack, "FIVE_DICE", Dice(1, 4))
    chance = Random(seed)
    fight = duel(random_sheet(chance), random_sheet(chance), extra_attack_points=1)
    blows = [1] * chance.randint(1, 3)
    sides = WHEEL.odds.attacker(choices={"attacks": blows}), WHEEL.odds.defender()
    one, _ = WHEEL.attack.from_question(fight, *sides)
    every_path = super(WHEEL.attack, one).outcomes(fight)
    assert one.outcomes(fight).chances() == every_path.chances()
