"""The lists that a fight keeps, held against looking through every fighter."""

from collections import Counter
from operator import attrgetter
from random import Random

import pytest

from combat.rules.forecast.table import ForecastTable
from combat.rules.registry import SYSTEMS
from tests.rules.playing import fight_of, sample_fight

DOWN = attrgetter("down")


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_its_lists_follow_falls_arrivals_and_ambushes(system, seed):
    fight, dice = sample_fight(system), Random(seed)
    everyone = list(fight.fighters.values())
    hider, latecomer, archer = dice.sample(everyone, 3)
    hider.hidden = archer.out_of_melee = True
    latecomer.presence, latecomer.joins = "waiting", 3
    latecomer.refresh()
    fight.recount()
    table = ForecastTable(fight, dice)
    while not fight.decided and fight.round < 20:
        system.exchange(table)
        assert fight.standing == Counter(f.side for f in everyone if f.active)
        assert list(fight.those(DOWN)) == [f for f in everyone if f.down]
        due = {latecomer.side} if latecomer.presence == "waiting" else set()
        assert fight.decided == (len({f.side for f in fight.active()} | due) < 2)
        for me in everyone:
            seen = [f for f in fight.active() if not f.hidden]
            assert fight.in_sight(me.side) == [f for f in seen if f.side == me.side]
            for paces in (0, 30):
                foes = [f for f in everyone if fight.can_target(me, f, paces)]
                assert fight.foes(me, paces) == foes


def test_a_foe_with_no_target_turns_on_the_first_who_is_on_him():
    fight = fight_of(SYSTEMS["therion"], {"Ann": {"also": {"target": 3}}, "Bea": {}}, {"Thug": {}})
    ann, bea, thug = fight.fighters.values()
    assert (fight.foes_on(ann, thug.id), fight.foes_on(bea, thug.id)) == ([thug], [])


def test_a_foe_with_no_target_turns_on_only_one_of_those_who_choose_at_once():
    thugs = {f"Thug {number}": {} for number in range(3)}
    fight = fight_of(SYSTEMS["jorune"], {"Mira": {}}, thugs)
    mira, *everyone = fight.fighters.values()
    assert [fight.foes_on(thug, mira.id) for thug in everyone] == [[mira], [], []]
