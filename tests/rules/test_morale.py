"""Groups that break, and brawls."""

import json
from random import Random

import pytest

from combat.rules.core.common_events import EffectBegins
from combat.rules.live.corrections import Corrected
from combat.rules.live.seats import Answerer, Seating
from combat.rules.queries.answers import answer_forecasts
from tests.rules.playing import FIVE, fight_of, referee_for, sample_fight
from tests.rules.test_field import Watching, man, row

every_system = pytest.mark.parametrize("system", FIVE.values(), ids=FIVE)


def gang(system, breaks, field=None, **chief):
    """One hero against a chief and three men, with a fourth in hiding."""
    here = "A" if field else ""
    men = {f"Man {n}": man(system, here, breaks=breaks, hidden=n == 4) for n in range(1, 5)}
    foes = {"Chief": man(system, here, leader=True) | chief} | men
    fight = fight_of(system, {"Hero": man(system, here)}, foes, field=field)
    return referee_for(system, fight, Seating(Answerer(), {1: Answerer(player=True)}, Random(1)))


def morale_prompt(referee, rounds=1):
    """Everyone waits, until the GM is asked or so many rounds are over."""
    last = referee.now().round + rounds
    while referee.now().round < last:
        for prompt in referee.record.prompts:
            if prompt.for_gm:
                return prompt
        referee.answer({prompt.id: {"action": "wait"} for prompt in referee.record.prompts})
    return None


def yields(referee, *ids):
    referee.correct(*(Corrected(id_, {"presence": "yielded"}) for id_ in ids))


def presences(referee):
    return [referee.now().fighters[id_].presence for id_ in (3, 4, 5, 6)]


@every_system
def test_an_effect_laid_while_morale_is_asked_has_yet_to_cover_a_turn(system):
    referee = gang(system, "leader")
    yields(referee, 2)
    prompt = morale_prompt(referee)
    effect = referee.now().effect("Blessed", "", 0, 1, 0)
    referee.correct(*(EffectBegins(id_, effect, 1) for id_ in (1, 3, 4, 5)))
    referee.answer({prompt.id: {"morale": "hold"}})
    assert "effects_wear" not in [entry.told.kind for entry in referee.entries]
    morale_prompt(referee, 3)
    worn = [
        entry.told.event().who for entry in referee.entries if entry.told.kind == "effects_wear"
    ]
    assert sorted(worn) == [1, 3, 4, 5]


@every_system
@pytest.mark.parametrize(
    ("verdict", "presence"), [("flee", "fled"), ("yield", "yielded"), ("hold", "present")]
)
def test_the_gm_is_asked_once_when_the_leader_is_out(system, verdict, presence):
    referee = gang(system, "leader")
    assert morale_prompt(referee) is None
    yields(referee, 2)
    prompt = morale_prompt(referee)
    assert prompt.hint == "Their leader is out of the fight. 3 may break."
    referee.answer({prompt.id: {"morale": verdict}})
    assert presences(referee) == [presence] * 3 + ["present"]
    if verdict == "hold":
        assert morale_prompt(referee, 2) is None


@every_system
def test_half_strength_counts_only_those_in_sight(system):
    referee = gang(system, "half")
    yields(referee, 3)
    assert morale_prompt(referee) is None
    yields(referee, 4)
    assert morale_prompt(referee).hint == "Half the side is out. 1 may break."


def test_those_who_hold_at_one_cause_are_tested_by_the_other():
    referee = gang(FIVE["therion"], "either")
    yields(referee, 2)
    referee.answer({morale_prompt(referee).id: {"morale": "hold"}})
    yields(referee, 3)
    assert morale_prompt(referee).hint == "Half the side is out. 2 may break."


@pytest.mark.parametrize(("kind", "presence"), [("open", "present"), ("gap", "yielded")])
def test_on_a_field_they_run_for_the_exit_or_yield_if_there_is_no_way(kind, presence):
    referee = gang(FIVE["wheel"], "leader", row("A", "B", ("C", {"exit": True}), kind=kind))
    yields(referee, 2)
    referee.answer({morale_prompt(referee).id: {}})
    man_1 = referee.now().fighters[3]
    assert (man_1.presence, man_1.fleeing) == (presence, kind == "open")


def test_a_forecast_has_them_flee():
    def gave_up(breaks):
        sides = {
            "Party": [{"sheet": {"hit_points": 500, "weapon": "Axe"}, "tactic": "aggressive"}],
            "Foes": [{"tactic": "aggressive", "breaks": breaks, "count": 2}],
        }
        question = {"system": "therion", "fights": 20, "sides": sides}
        foes = answer_forecasts(json.dumps(question).encode())["fighters"][1:]
        return sum(foe["risks"]["gave_up"] for foe in foes)

    assert (gave_up("never"), gave_up("half")) == (0, pytest.approx(1))


@pytest.mark.parametrize("key", ["jorune", "stance", "chimera", "therion"])
def test_nobody_dies_of_a_brawl(key):
    def dead_and_down(*, brawl):
        dead = down = 0
        for seed in range(40):
            fight = sample_fight(FIVE[key])
            fight.brawl = brawl
            list(Watching(fight, seed).play(FIVE[key], 60))
            dead += sum(fighter.dead for fighter in fight.fighters.values())
            down += sum(fighter.down for fighter in fight.fighters.values())
        return dead > 0, down > 40

    assert dead_and_down(brawl=False) == (True, True)
    assert dead_and_down(brawl=True) == (False, True)


@pytest.mark.parametrize("key", ["jorune", "stance"])
def test_a_power_is_pulled_in_a_brawl_but_a_mishap_is_not(key):
    def anyone_dies(by):
        system, victims = FIVE[key], []
        for seed in range(12):
            fight = sample_fight(system)
            fight.brawl = True
            victims.append(fight.fighters[1])
            worst = system.measures.harm.highest
            system.harm(Watching(fight, seed), victims[-1], worst, "nothing", "Blast", by)
        return any(victim.dead for victim in victims)

    assert (anyone_dies(by=2), anyone_dies(by=0)) == (False, True)


def test_in_a_brawl_in_stance_no_blow_takes_a_wound_past_tier_4():
    stance = FIVE["stance"]
    for seed in range(12):
        fight = sample_fight(stance)
        fight.brawl, victim, table = True, fight.fighters[1], Watching(fight, seed)
        for _ in range(7):  # More than he has locations.
            stance.harm(table, victim, 5, "nothing", "Blast", 2)
        assert (max(victim.wounds().values()), victim.dead) == (4, False)
