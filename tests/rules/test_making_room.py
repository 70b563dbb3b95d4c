"""A narrow place holds no more of a side when one is sprung or raised in it."""

from combat.rules.core.plain_deeds import Heal
from combat.rules.live.corrections import Corrected, Placed
from combat.rules.live.seats import Answerer, Seating
from tests.rules.playing import FIVE, fight_of, log_of, named, referee_for, say
from tests.rules.test_field import THERION, Watching, every_system, man, row

PLAYERS = Seating(Answerer(player=True))
DOOR = row("Yard", ("Door", {"room": 1}), "Hall")


def in_the_door(fight, side=1):
    return [f.name for f in fight.in_sight(side) if f.place == "Door"]


def ambush(system, *, both=False):
    foes = {"Bo": man(system, "Door", hidden=both), "Cy": man(system, "Door", hidden=True)}
    return fight_of(system, {"Ann": man(system, "Door")}, foes, field=DOOR)


@every_system
def test_one_who_is_sprung_in_a_full_place_falls_back_unless_the_gm_puts_him_there(system):
    referee = referee_for(system, ambush(system), PLAYERS)
    referee.correct(Corrected(3, {"hidden": False}))
    assert in_the_door(referee.now()) == ["Bo"]
    referee.correct(Placed(3, "Door"))
    referee.correct(Corrected(3, {"tactic": "cautious"}))
    assert in_the_door(referee.now()) == ["Bo", "Cy"]


def test_of_two_who_are_sprung_together_one_keeps_the_room():
    referee = referee_for(THERION, ambush(THERION, both=True), PLAYERS)
    referee.correct(*(Corrected(who, {"hidden": False}) for who in (2, 3)))
    assert in_the_door(referee.now()) == ["Bo"]


def test_one_whom_the_gm_heals_in_a_full_place_falls_back():
    fallen = man(THERION, "Door") | {"state": {"lost": 12}, "fortitude": 3}
    party = {"Ann": man(THERION, "Door"), "Bo": fallen}
    fight = fight_of(THERION, party, {"Cy": man(THERION, "Yard")}, field=DOOR)
    referee = referee_for(THERION, fight, PLAYERS)
    referee.do(Heal(amount=12), 2)
    assert named(referee.now(), "Bo").active
    assert in_the_door(referee.now(), 0) == ["Ann"]
    assert "Bo falls back to Hall." in log_of(referee)


@every_system
def test_one_who_is_hidden_in_a_full_place_has_no_room_to_strike(system):
    fight = ambush(system)
    ann, cy = named(fight, "Ann"), named(fight, "Cy")
    assert (fight.foes(cy), fight.ground.obstacle(cy, ann, 0)) == ([], "No room there")
    assert fight.foes(cy, 20) == [ann]


@every_system
def test_no_play_by_tactics_lets_the_hidden_overfill_a_place(system):
    for seed in range(6):
        fight = ambush(system, both=bool(seed % 2))
        table = Watching(fight, seed)
        while fight.round < 6 and not system.is_over(fight):
            system.exchange(table)
            assert len(in_the_door(fight)) <= 1


def test_of_two_who_declare_from_hiding_in_a_sealed_round_only_one_strikes():
    for system in (FIVE["jorune"], FIVE["wheel"]):
        foes = {"Bo": man(system, "Door", hidden=True), "Cy": man(system, "Door", hidden=True)}
        foes["Di"] = man(system, "Hall")
        fight = fight_of(system, {"Ann": man(system, "Door")}, foes, field=DOOR)
        referee = referee_for(system, fight, PLAYERS)
        say(referee, "Ann", action="yield")
        say(referee, "Di", action="yield")
        for name in ("Bo", "Cy"):
            say(referee, name, action="attack", target=1)
        assert len(in_the_door(referee.now())) == 1
        assert sum("finds no room to reach Ann" in line for line in log_of(referee)) == 1
