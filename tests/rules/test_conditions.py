"""Conditions, in each system and in a sixth that says nothing of them."""

import json
import re
from fractions import Fraction
from random import Random

import pytest

from combat.rules.conditions import condition_terms, effects
from combat.rules.conditions.condition import Condition, phrase_for
from combat.rules.core.common_events import Leaves
from combat.rules.core.errors import FieldError
from combat.rules.forecast.table import ForecastTable
from combat.rules.live.seats import Answerer, Seating
from combat.rules.queries.answers import answer_forecasts, answer_odds
from tests.encounters.tables import HARDY
from tests.rules.every_fall import blows_at, hit_wound_drop, played
from tests.rules.playing import FIVE, fight_of, log_of, referee_for, sentences
from tests.sixth.knuckles.system import Knuckles

SIX = [*FIVE.values(), Knuckles()]
EVERY = pytest.mark.parametrize("system", SIX, ids=lambda system: system.key)
EACH_OF_FIVE = pytest.mark.parametrize("system", FIVE.values(), ids=list(FIVE))
THERION = FIVE["therion"]


class Recording(ForecastTable):
    """Tactics play, but for those who are told to wait."""

    def __init__(self, fight, waiting=(), seed=1):
        super().__init__(fight, Random(seed))
        self.told, self.waiting = [], waiting

    def ask(self, question):
        if question.fighter.id in self.waiting and hasattr(question, "actions"):
            return question.answer(action="wait")
        return super().ask(question)

    def tell(self, event):
        self.told.append((self.fight.round, event))
        return super().tell(event)

    def play(self, system, rounds):
        last = self.fight.round + rounds
        while self.fight.round < last and not system.is_over(self.fight):
            system.exchange(self)
        return self

    def rounds_of_blows_by(self, who):
        return sorted({n for n, event in self.told if (event.blow() or [0])[0] == who})

    @property
    def log(self):
        return sentences(self.fight, [event for _, event in self.told])


def duel(system, *conditions, own=(), foes=1, **more):
    """Ann starts under these. `own` is the campaign's list."""
    sheet = HARDY.get(system.key, {}) | {"also": {"tactic": "aggressive"}}
    ann = sheet | {"conditions": list(conditions)} | more
    house = {"conditions": list(own)} if own else {}
    return fight_of(system, {"Ann": ann}, {f"Bo {n}": sheet for n in range(foes)}, house=house)


@EVERY
def test_the_stock_is_made_of_what_the_system_has(system):
    for condition in system.conditions:
        condition_terms.check(system, condition)
        assert "under" not in (condition.phrase or phrase_for(condition.name))
    assert {"Prone", "Held", "Stunned", "Burning", "Mounted"} <= {c.name for c in system.conditions}


@EACH_OF_FIVE
def test_regenerating_heals_in_every_system(system):
    assert next(c for c in system.conditions if c.name == "Regenerating").heal


def test_fire_goes_out_in_jorune_where_minor_wounds_never_fell_a_man():
    jorune = FIVE["jorune"]
    table = Recording(duel(jorune, "Burning"), waiting=(1, 2)).play(jorune, 6)
    ann = table.fight.fighters[1]
    assert [wound.severity for wound in ann.state.wounds] == ["minor", "minor"]
    assert not ann.is_under("Burning")


@pytest.mark.parametrize(
    ("field", "given"),
    [
        ("modifiers.0.to", {"modifiers": [{"to": "Charm"}]}),
        ("check", {"check": "Juggling"}),
        ("sets", {"sets": "wounds"}),
        ("harm", {"harm": 99}),
    ],
)
def test_one_that_makes_no_sense_is_refused_at_its_field(field, given):
    with pytest.raises(FieldError) as refusal:
        condition_terms.check(FIVE["jorune"], Condition(name="Odd", **given))
    assert refusal.value.field == field


def test_the_log_reads_naturally():
    fight = duel(THERION)
    table, ann = Recording(fight), fight.fighters[1]
    for name in ("mounted", "Blessing"):
        effects.lay(table, ann, name)
        effects.lift(table, ann, name)
    assert table.log == [
        "Ann is mounted.",
        "Ann is no longer mounted.",
        "Ann is under Blessing.",
        "Blessing ends for Ann.",
    ]


@EVERY
@pytest.mark.parametrize("forbids", ["attacking", "acting"])
def test_he_strikes_no_blow_for_just_as_long_as_it_lasts(system, forbids):
    fight = duel(system, "Cowed", own=[{"name": "Cowed", "forbids": forbids, "rounds": 2}])
    assert Recording(fight, waiting=[2]).play(system, 3).rounds_of_blows_by(1) == [3]


@EVERY
def test_one_that_the_rules_lay_covers_his_next_turn_and_no_more(system, monkeypatch):
    def stun(table):
        if table.fight.round == 1:
            effects.lay(table, table.fight.fighters[1], "Stunned", by=2)

    monkeypatch.setattr(system, "end_of_round", stun)
    fight = duel(system)
    struck = Recording(fight, waiting=[2], seed=3).play(system, 3).rounds_of_blows_by(1)
    assert 2 not in struck
    assert 3 in struck


@EVERY
def test_nobody_is_asked_what_a_stunned_fighter_does(system):
    fight, asked = duel(system, "Stunned"), set()
    referee = referee_for(system, fight, Seating(Answerer(player=True)))
    while referee.record.now.round == 1 and (prompts := referee.record.prompts):
        asked |= {p.who for p in prompts if any(c.name == "action" for c in p.controls)}
        referee.answer({prompt.id: {} for prompt in prompts})
    assert asked == {2}
    assert "Ann is stunned, and can do nothing." in log_of(referee)


@EVERY
def test_one_who_is_held_cannot_flee_and_one_who_is_terrified_cannot_attack(system):
    def offered(*conditions):
        referee = referee_for(system, duel(system, *conditions), Seating(Answerer(player=True)))
        while not (own := [prompt for prompt in referee.record.prompts if prompt.who == 1]):
            referee.answer({referee.record.prompts[0].id: {"action": "wait"}})
        return {option.value for option in own[0].controls[0].options}

    free, held, terrified = offered(), offered("Held"), offered("Terrified")
    assert "flee" in (free - held) & terrified
    assert (free - terrified) & held


@EACH_OF_FIVE
def test_it_harms_or_heals_as_each_round_ends(system):
    harm = min(system.measures.harm.highest, 2)
    own = [{"name": "Scalded", "harm": harm, "rounds": 1}, {"name": "Mending", "heal": 1}]
    fight = duel(system, "Scalded", own=own)
    table, ann = Recording(fight, waiting=[1, 2]), fight.fighters[1]
    table.play(system, 1)
    hurt = ann.lasting_harm()
    assert hurt > 0
    assert table.play(system, 1).fight.fighters[1].lasting_harm() == hurt
    effects.lay(table, ann, "Mending")
    assert table.play(system, 2).fight.fighters[1].lasting_harm() < hurt


@EACH_OF_FIVE
def test_a_check_ends_it_but_not_in_the_round_that_it_was_laid(system, monkeypatch):
    results = iter([False, True])
    monkeypatch.setattr(type(system), "check", lambda *_, **__: next(results))
    fight = duel(system)
    table, ann = Recording(fight, waiting=[1, 2]), fight.fighters[1]
    effects.lay(table, ann, "Held")
    assert table.play(system, 2).fight.fighters[1].is_under("Held")
    assert not table.play(system, 1).fight.fighters[1].is_under("Held")


@EVERY
def test_it_ends_when_its_source_leaves_before_it_costs_a_turn(system):
    own = [{"name": "Charmed", "forbids": "acting", "ends_with_source": True}]
    fight = duel(system, own=own, foes=2)
    table = Recording(fight, waiting=[2, 3])
    effects.lay(table, fight.fighters[1], "Charmed", by=2)
    table.play(system, 1).tell(Leaves(2, "fled"))
    assert table.play(system, 1).rounds_of_blows_by(1) == [2]


@pytest.mark.parametrize(
    ("key", "name", "field"),
    [
        ("jorune", "Prone", "on_ground"),
        ("jorune", "Surprised", "surprised"),
        ("wheel", "Helpless", "helpless"),
        ("wheel", "Unaware", "unaware"),
        ("stance", "Hampered", "hampered"),
        ("therion", "Paralysed", "paralysis"),
    ],
)
def test_one_that_stands_for_a_state_comes_and_goes_with_it(key, name, field):
    fight = duel(FIVE[key], name)
    table, ann = Recording(fight), fight.fighters[1]
    assert getattr(ann.state, field)
    effects.lift(table, ann, name)
    assert not getattr(ann.state, field)
    effects.lay(table, ann, name)
    setattr(ann.state, field, 0)
    ann.refresh()
    assert not ann.effects


def odds(system, attacker=(), defender=(), own=None):
    sides = {"attacker": attacker, "defender": defender}
    question = {
        side: {"sheet": HARDY[system.key] | {"conditions": list(names)}}
        for side, names in sides.items()
    }
    if system.key == "wheel":
        question["attacker"]["choices"] = {"attacks": [5]}
        question["defender"]["choices"] = {"defence": 5}
    house = {"conditions": own} if own else {}
    text = json.dumps({"system": system.key, "house_rules": house, **question})
    return {key: Fraction(p) for key, p in answer_odds(text.encode())["outcomes"].items()}


@EACH_OF_FIVE
def test_a_blinded_fighter_hits_less_and_is_hit_more(system):
    least = (
        "none|:1$" if system.key == "stance" else "^(miss|none|0|damage:0)$"
    )  # Its every attack hits.

    def harmless(**sides):
        outcomes = odds(system, **sides)
        return sum(chance for key, chance in outcomes.items() if re.search(least, key))

    assert harmless(defender=["Blinded"]) < harmless() < harmless(attacker=["Blinded"])


def test_several_modifiers_give_the_odds_worked_by_hand():
    modifiers = [{"to": "Chance to hit", "by": -15}, {"to": "Damage", "by": 2}]
    (hit,) = [key for key in odds(THERION) if key != "miss"]
    harder = f"hit:{int(hit.removeprefix('hit:')) + 2}"
    found = odds(THERION, ["Raging"], own=[{"name": "Raging", "modifiers": modifiers}])
    assert found[harder] == odds(THERION)[hit] - Fraction(15, 100)


def test_remembered_odds_tell_two_conditions_of_one_name_apart():
    def with_damage(by):
        own = [{"name": "Odd", "modifiers": [{"to": "ATT", "by": 0}, {"to": "Damage", "by": by}]}]
        return odds(FIVE["jorune"], ["Odd"], own=own)

    assert with_damage(0) == odds(FIVE["jorune"]) != with_damage(3)


def test_a_question_is_refused_for_a_condition_that_there_is_not():
    with pytest.raises(ValueError, match=r"attacker.*conditions.*Prnoe"):
        odds(THERION, ["Prnoe"])
    with pytest.raises(ValueError, match=r"conditions.*check"):
        odds(THERION, own=[{"name": "Odd", "check": "Juggling"}])


@pytest.mark.parametrize("key", ["therion", "chimera", "stance"])
@pytest.mark.parametrize(("hers", "his"), [("Burning", "Inspired"), ("Blinded", "Stunned")])
def test_risk_equals_what_playing_on_gives(key, hers, his):
    system = FIVE[key]
    hurt = {"lost": 8} if system is THERION else {}
    ann = {"conditions": [hers], "state": hurt}
    foes = {"Bo": {"conditions": [his], "also": {"target": 1, "tactic": "aggressive"}}}
    fight = fight_of(system, {"Ann": ann}, foes)
    for fighter, lot in zip(fight.fighters.values(), (2, 1), strict=True):
        fighter.lot, fighter.initiative = lot, 100 * lot
    fight.queue = [1, 2]
    question = system.question(fight.fighters[1], system)
    wait = question.answer(action="wait")
    risk = question.risk(fight, wait)
    answers = {(1, "turn"): wait}
    real = played(system, fight, answers, blows_at(1, [2]), lambda now: now.queue is None)
    hit, _, drop = hit_wound_drop(real)
    if his == "Stunned":
        assert not hit
        assert risk is None or not risk.hit
    else:
        assert (risk.hit, risk.drop) == (hit, drop)


@EACH_OF_FIVE
def test_a_forecast_counts_them(system):
    sides = {"Free": [{}], "Bound": [{"sheet": {"conditions": ["Helpless"]}}]}
    sides["Free"][0]["sheet"] = HARDY[system.key]
    question = {"system": system.key, "fights": 20, "sides": sides}
    assert answer_forecasts(json.dumps(question).encode())["wins"]["Bound"] == 0
