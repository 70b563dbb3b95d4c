"""Mira hits on 70 or less for 8. Everyone has 12 hit points and no Armour, and dies at -3."""

from cProfile import Profile
from dataclasses import replace
from random import Random

import pytest

from combat.rules.field.battlefield import Battlefield
from combat.rules.forecast.table import ForecastTable
from combat.rules.systems.therion.deeds import Damage
from tests.rules.playing import log_of, named
from tests.rules.powers.cast import (
    BREATH,
    BURST,
    REGENERATION,
    ROAR,
    SLOW_TO_DIE,
    TAIL,
    VENOM,
    battle,
    buttons,
    end_round,
    having,
    lost,
    power,
    question,
    turn,
)
from tests.rules.therion.cast import MIRA, THERION, hurt, live

ROAD = Battlefield(
    places=[{"name": name} for name in "ABCD"],
    ways=[{"between": list(pair)} for pair in ("AB", "BC", "CD")],
)


def at(place, sheet=MIRA):
    return {**sheet, "also": {"place": place}}


def on_the_road(*sides):
    return replace(battle(*sides), field=ROAD)


def test_breath_meets_one_place_in_range_and_then_recharges():
    party = {"Near": at("B"), "Two": at("C"), "Three": at("C"), "Far": at("D")}
    fight = on_the_road({"Wyrm": at("A", having(BREATH, pace=0)), "Pet": at("C")}, party)
    (target,) = [c for c in question(fight, "Wyrm").controls(fight) if c.name == "target"]
    assert [o.value for o in target.offered({"action": "power:Breath"})] == [3, 4, 5]
    button = buttons(fight, "Wyrm")["Breath"]
    assert button.note == "Deals 5 damage to every foe in one place within 20 paces."
    assert button.cost == "once in 3 rounds"
    turn(fight, "Wyrm")
    assert lost(fight) == {"Wyrm": 0, "Pet": 0, "Near": 0, "Two": 5, "Three": 5, "Far": 0}
    for fight.round, ready in ((2, False), (3, False), (4, True)):
        assert ("Breath" in buttons(fight, "Wyrm")) == ready


def test_tactics_do_not_burn_more_friends_than_foes():
    blast = BREATH | {"whom": "place"}
    fight = battle({"Wyrm": having(blast), "Pet": MIRA}, {"Thug": MIRA})
    assert question(fight, "Wyrm").tactic(fight).action == "attack"
    turn(fight, "Wyrm", action="power:Breath")
    assert lost(fight) == {"Wyrm": 0, "Pet": 5, "Thug": 5}


def test_several_are_the_target_and_those_nearest_to_him():
    bolts = power("Bolts", whom="foes", count=2, range=60)
    fight = on_the_road(
        {"Mage": at("A", having(bolts))}, {"X": at("B"), "Y": at("C"), "Z": at("C")}
    )
    turn(fight, "Mage", action="power:Bolts", target="Z")
    assert lost(fight) == {"Mage": 0, "X": 0, "Y": 1, "Z": 1}


@pytest.mark.parametrize(("harm", "chosen"), [(1, "power:Zap"), (0, "attack")])
def test_tactics_use_a_free_power_only_if_it_can_hurt(harm, chosen):
    foe = {**MIRA, "armour": "Leather"}
    fight = battle({"Mage": having(power("Zap", harm=2 + harm))}, {"Thug": foe})
    assert question(fight, "Mage").tactic(fight).action == chosen


def test_regeneration_and_a_roar_happen_by_themselves():
    fight = battle({"Wyrm": hurt(having(REGENERATION, ROAR), 4)}, {"Bold": MIRA, "Meek": MIRA})
    assert end_round(fight, {"Bold": [50], "Meek": [51]})[:4] == [
        "Wyrm regains 3 hit points (Regeneration).",
        "Wyrm uses Roar.",
        "Bold resists Roar.",
        "Meek fails to resist Roar.",
    ]
    assert [f.name for f in fight.active() if f.is_under("Frightened")] == ["Meek"]
    assert [line for line in end_round(fight, {"Meek": [100]}) if "Wyrm" in line] == [
        "Wyrm regains 1 hit point (Regeneration)."
    ]


@pytest.mark.parametrize(
    ("rolls", "damage"), [([1, 100], 8 + 2), ([100, 1], 4), ([1, 1], 8 + 2 + 4), ([100, 100], 0)]
)
def test_venom_needs_a_wound_and_a_tail_does_not_carry_it(rolls, damage):
    fight = battle({"Wyrm": having(VENOM, TAIL)}, {"Thug": {"hit_points": 30}})
    turn(fight, "Wyrm", {"Wyrm": rolls})
    assert lost(fight)["Thug"] == damage


def test_a_further_attack_goes_on_to_another_when_the_first_foe_falls():
    fight = battle({"Wyrm": having(TAIL)}, {"Weak": hurt({}, 11), "Next": {}})
    turn(fight, "Wyrm", {"Wyrm": [1, 1]})
    assert lost(fight) == {"Wyrm": 0, "Weak": 12, "Next": 4}


def test_one_who_is_slow_to_die_gets_up_as_often_as_he_has_uses():
    fight = battle({"Mira": MIRA}, {"Fade": hurt(having(SLOW_TO_DIE), 11)})
    standing = []
    for _ in range(3):
        turn(fight, "Mira", {"Mira": [1]})
        standing.append(named(fight, "Fade").active)
    assert standing == [True, True, False]
    assert fight.decided


def test_harm_by_the_gms_hand_sets_off_a_power_on_falling():
    referee = live({"Mira": MIRA}, {"Fade": having(SLOW_TO_DIE)})
    referee.do(Damage(damage=12), 2)
    assert log_of(referee)[-1] == "Fade regains 1 hit point and wakes (Slow to die)."
    assert referee.record.prompts


def test_bursts_and_raisings_that_set_each_other_off_come_to_an_end():
    everyone = having(
        SLOW_TO_DIE | {"uses": 99, "heal": 99}, BURST | {"harm": 12}, fortitude=40, hit_points=12
    )
    fight = battle({"A": everyone}, {"C": hurt(everyone, 11)})
    turn(fight, "A", {"A": [1]}, target="C")
    raisings = [{s.power: s.times for s in f.spent} for f in fight.fighters.values()]
    assert [each["Slow to die"] for each in raisings] == [99, 99]
    assert fight.decided


def test_a_burst_happens_once_for_each_fall():
    fight = battle({"Mira": {**MIRA, "hit_points": 99}}, {"Imp": hurt(having(BURST), 11), "B": {}})
    turn(fight, "Mira", {"Mira": [1]}, target="Imp")
    end_round(fight)
    assert lost(fight)["Mira"] == 20


def test_a_push_and_a_wave():
    gust, horn = power("Gust", does="push", range=10), power("Horn", does="wave", cost="uses")
    late = {"also": {"presence": "waiting", "joins": 9}}
    side = {"Boss": at("A", having(gust, horn)), "Called": {"also": {"presence": "waiting"}}}
    fight = on_the_road(side | {"Late": late}, {"Mira": at("B")})
    turn(fight, "Boss", action="power:Gust")
    assert named(fight, "Mira").place == "C"
    turn(fight, "Boss")
    assert [f.name for f in fight.active()] == ["Boss", "Called", "Mira"]
    assert "Horn" not in buttons(fight, "Boss")


def test_a_power_breaks_a_stalemate_until_it_is_used_up():
    plate = {"armour": "Full plate"}
    lance = power("Lance", meets="nothing", cost="uses")
    fight = battle({"Mage": having(lance, sheet=plate)}, {"Knight": plate})
    assert not THERION.is_stalemate(fight)
    turn(fight, "Mage")
    assert THERION.is_stalemate(fight)


def test_a_forecast_plays_them():
    plate = {"armour": "Full plate"}
    wyrm = having(BREATH | {"meets": "nothing"}, sheet=plate)
    fight = battle(
        {"Wyrm": wyrm}, {"One": plate, "Two": plate | {"also": {"tactic": "aggressive"}}}
    )
    named(fight, "One").tactic = "aggressive"
    table = ForecastTable(fight, Random(1))
    while not fight.decided:
        THERION.exchange(table)
    assert (fight.round, [f.name for f in fight.active()]) == (7, ["Wyrm"])


def test_a_simple_caster_opens_with_his_curse_and_then_blasts():
    caster = {"psyche": 5, "carried": ["Powerblast", "Rust"]}
    fight = battle({"Caster": caster}, {"Ogre": MIRA | {"hit_points": 99}})
    for fight.round, spell in ((1, "Rust"), (2, "Powerblast"), (3, "Powerblast")):
        assert spell in " ".join(turn(fight, "Caster"))


def test_a_blessing_that_is_ready_is_not_passed_over_for_a_free_blast():
    blessing = power("Blessing", does="lay", whom="self", condition="Inspired", cost="uses")
    fight = battle({"Caster": having(power("Spark", harm=20), blessing)}, {"Foe": MIRA})
    assert question(fight, "Caster").tactic(fight).action == "power:Blessing"


def test_a_healer_does_no_more_work_in_a_crowd():
    def calls_to_choose(allies):
        healer = having(power("Mend", does="heal", whom="ally"))
        scratched = {f"Ally {n}": hurt(MIRA, 1) for n in range(allies)}
        fight = battle({"Healer": healer, **scratched, "Worst": hurt(MIRA, 9)}, {"Thug": MIRA})
        asked, profile = question(fight, "Healer"), Profile()
        assert asked.tactic(fight).target == named(fight, "Worst").id
        profile.runcall(asked.tactic, fight)
        return sum(entry.callcount for entry in profile.getstats())

    assert calls_to_choose(100) == calls_to_choose(2)
