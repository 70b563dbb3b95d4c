"""A declaration's odds equal those of playing the real round over every fall of the dice."""

from random import Random

import pytest

from combat.rules import Distribution, ExactTable, Table
from combat.rules.core import sealed_choice
from combat.rules.prompts.prompt import settle
from combat.rules.systems.jorune.choices import standing_answers
from combat.rules.systems.jorune.declaring import Declare
from combat.rules.systems.jorune.events import Disarmed, Moves
from combat.rules.systems.jorune.lineup import Lineup
from combat.rules.systems.jorune.round_state import Declaration
from tests.rules.every_fall import PlayingTable, blows_at, hit_wound_drop, played
from tests.rules.jorune.duels import JORUNE, armed, wounded
from tests.rules.playing import fight_of
from tests.rules.test_random_play import random_answer, random_field, random_house

HERO = 1
WEAPONS = ["Fist", "Disarm", "Knife", "Sword", "Big axe", "Long spear"]
WON = ("closes", "withdraws", "stopped", "cancelled")
FIELD_SEEDS = (1, 11, 33, 37, 105, 125)
"""Each takes a while. These have a charge from behind, a tight place, a step and a shot into cover
while beset, a blow that falls short, a foe who comes to a full room, and an ambush."""
CONFIRMING = Distribution(((1, 1), (5, 8), (10, 1)), 10)
"""No face from 2 to 9 confirms anything, so one stands for all."""


class NarrowTable(PlayingTable):
    """Follows every die of these attackers, and the defender's d10. The rest all show 5.

    Blows land at once, so no other die bears on these. Locations and grades are followed once each.
    """

    def __init__(self, start, answers, attackers, defender):
        super().__init__(start, answers)
        self.attackers, self.defender = attackers, defender

    def roll(self, who, dice, what, against=0):
        if who.id in self.attackers and what == "Confirming roll":
            return self._fork(lambda: CONFIRMING)
        if who.id in self.attackers or (who.id, what) == (self.defender, "Combat roll"):
            return super().roll(who, dice, what)
        return 5

    def tries(self, who, *rest):
        return (ExactTable if who.id in self.attackers else Table).tries(self, who, *rest)

    def subrule(self, rule, who, *figures):
        return (ExactTable if who.id in self.attackers else Table).subrule(
            self, rule, who, *figures
        )


def random_sheet(chance, others, *, small=False):
    state = wounded(
        *chance.choice([[], [], ["body minor"], ["left_leg major", "right_leg major"]]),
        cornered=chance.random() < 0.2,
        surprised=chance.choice([0, 0, 0, 2]),
        behind=chance.choice([0, 0, 0, *others]),
        ranges=[
            {"foe": id_, "range": chance.randint(0, 2)} for id_ in others[: chance.randint(0, 2)]
        ],
    )
    orders = {q.key: chance.choice(list(q.orders)) for q in JORUNE.standing_orders}
    if small:
        creature = {"defence": chance.randint(8, 14), "armour": chance.randint(0, 5)}
        return {"creature": creature, "state": state | {"wounds": []}}
    armour = {place: chance.choice([None, "Steel plate"]) for place in ("head", "body")}
    sheet = armed(chance.choice(WEAPONS), chance.randint(5, 12), armour=armour, carried=["Club"])
    return sheet | {"state": state, "also": {"orders": orders}}


def random_round(seed, foes):
    """The foes are on the hero, and any ally is on a foe. Each repeats his last declaration."""
    chance = Random(seed)
    ids = list(range(3, 3 + foes))
    party = {"Hero": random_sheet(chance, ids, small=foes > 1), "Ally": random_sheet(chance, ids)}
    others = {f"Foe {id_}": random_sheet(chance, [HERO]) for id_ in ids}
    fight = fight_of(JORUNE, party, others, house=random_house(JORUNE, chance))
    answers = {}
    for me in fight.fighters.values():
        me.target = 3 if me.side == 0 else HERO
        prompt = Declare(me, Lineup(fight)).prompt("", fight)
        wish = {"action": "attack", "target": me.target}
        if me.id == HERO:
            wish["action"] = chance.choice(["attack", "attack", "attack", "play_for_time", "flee"])
        values = settle(prompt.controls, wish, random_answer(prompt, chance))
        if me.id != HERO:
            values = values | {"move": "strike"} if wish.items() <= values.items() else {}
            me.last = {"declare": values}
        answers[me.id, "declare"] = Declaration(**values)
        answers |= {(me.id, key): answer for key, answer in standing_answers(fight).items()}
    return fight, answers, Declare(fight.fighters[HERO], Lineup(fight))


def random_round_on_a_field(seed, foes):
    """As above, but all have places and some have missiles. The hero may do anything."""
    chance = Random(seed)
    field, ids = random_field(chance), list(range(3, 3 + foes))

    def placed(others, *, small=False, hidden=False):
        sheet = random_sheet(chance, others, small=small)
        if not small and chance.random() < 0.4:
            sheet |= armed(chance.choice(["Sling", "Thrown knife"]), chance.randint(8, 12))
        also = {"place": chance.choice(["P0", "P1"]), "hidden": hidden}
        return sheet | {"also": sheet.get("also", {}) | also}

    hero = placed(ids, small=foes > 1, hidden=foes == 1 and chance.random() < 0.15)
    others = {f"Foe {id_}": placed([HERO]) for id_ in ids}
    house = random_house(JORUNE, chance)
    fight = fight_of(JORUNE, {"Hero": hero, "Ally": placed(ids)}, others, house=house, field=field)
    for me in fight.fighters.values():
        me.target = 3 if me.side == 0 else HERO
    answers = {}
    for me in fight.fighters.values():
        prompt = Declare(me, Lineup(fight)).prompt("", fight)
        wish = {"action": "attack", "target": me.target}
        if me.id == HERO:
            wishes = [wish if chance.random() < 0.7 else {}, random_answer(prompt, chance)]
            values = settle(prompt.controls, *wishes)
        else:
            wish |= {"weapon": me.arsenal.held.name}
            plain = {"step": "", "hold": False}
            values = settle(prompt.controls, wish | plain, random_answer(prompt, chance))
            if not wish.items() <= values.items() and fight.foes(me, me.range):
                return random_round_on_a_field(chance.random(), foes)
            values = values | {"move": "strike"} if wish.items() <= values.items() else {}
            me.last = {"declare": values}
        answers[me.id, "declare"] = Declaration(**values)
        answers |= {(me.id, key): answer for key, answer in standing_answers(fight).items()}
    return fight, answers, Declare(fight.fighters[HERO], Lineup(fight))


@pytest.fixture(autouse=True)
def lots_fall_one_way(monkeypatch):
    """powers/test_round_odds.py has them fall every way."""
    monkeypatch.setattr(sealed_choice, "draws", lambda *_: ([((), 1)], False))


def really(fight, answers, attackers, defender, *, deeds):
    """With `deeds`, winning a move's contest or a weapon counts as a hit, as it does in Chances."""

    def play(table):
        table.begin_again()
        JORUNE.exchange(table)
        won = any(
            (isinstance(event, Disarmed) and event.weapon and event.by in attackers)
            or (isinstance(event, Moves) and event.who in attackers and event.progress in WON)
            for event in table.told
        )
        hit, wound, drop = blows_at(defender, attackers)(table.fight, table.told)
        return hit or (deeds and won), wound, drop

    table = NarrowTable(fight, answers, attackers, defender)
    return hit_wound_drop(table.distribution(play).chances())


def each_attack(seed, round_=random_round):
    """The odds shown of her attack and of her foe's, beside those of play."""
    fight, answers, question = round_(seed, foes=1)
    for shown in question.chances(fight, answers[HERO, "declare"]):
        real = really(fight, answers, [shown.attacker], shown.defender, deeds=True)
        yield (shown.hit, shown.wound, shown.drop), real


@pytest.mark.parametrize("seed", range(20))
def test_each_attacks_odds_are_those_of_play(seed):
    for shown, real in each_attack(seed):
        assert shown == real


@pytest.mark.parametrize("seed", range(3))
def test_the_risk_from_two_foes_is_that_of_play(seed):
    fight, answers, question = random_round(seed, foes=2)
    risk = question.risk(fight, answers[HERO, "declare"])
    assert (risk.hit, risk.wound, risk.drop) == really(fight, answers, [3, 4], HERO, deeds=False)


@pytest.mark.parametrize("seed", FIELD_SEEDS)
def test_on_a_field_each_attacks_odds_are_those_of_play(seed):
    for shown, real in each_attack(seed, random_round_on_a_field):
        assert shown == real


@pytest.mark.parametrize("seed", [9])
def test_on_a_field_the_risk_from_two_foes_is_that_of_play(seed):
    fight, answers, question = random_round_on_a_field(seed, foes=2)
    risk = question.risk(fight, answers[HERO, "declare"])
    shown = (risk.hit, risk.wound, risk.drop) if risk else (0, 0, 0)
    assert shown == really(fight, answers, [3, 4], HERO, deeds=False)


def test_the_risk_is_that_of_a_round_with_no_die_left_out():
    foe = armed("Sword", also={"target": HERO})
    fight = fight_of(JORUNE, {"Hero": {"creature": {"defence": 13}}}, {"Foe": foe})
    answers = {(HERO, "declare"): Declaration(), (2, "declare"): Declaration("attack", HERO)}
    risk = Declare(fight.fighters[HERO], Lineup(fight)).risk(fight, Declaration())
    real = played(JORUNE, fight, answers, blows_at(HERO, [2]))
    assert (risk.hit, risk.wound, risk.drop) == hit_wound_drop(real)


def test_a_rule_that_is_changed_in_play_alone_is_caught(monkeypatch):
    def keener(table, label, *args, **terms):
        return Table.sum(table, label, *args, **terms) + (1 if label == "ATT" else 0)

    monkeypatch.setattr(PlayingTable, "sum", keener)
    assert any(shown != real for seed in range(5) for shown, real in each_attack(seed))
