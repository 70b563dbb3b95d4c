"""Moving and reaching on a field, which every system has from the kernel."""

from itertools import pairwise
from random import Random

import pytest
from pydantic import ValidationError

from combat.rules.field.battlefield import Battlefield
from combat.rules.field.events import Goes
from combat.rules.forecast.table import ForecastTable
from combat.rules.live.corrections import Corrected, Placed
from combat.rules.live.seats import Answerer, Seating
from tests.rules.playing import FIVE, fight_of, log_of, named, prompts_of, referee_for, say
from tests.rules.test_random_play import random_field, random_fight

every_system = pytest.mark.parametrize("system", FIVE.values(), ids=FIVE)
simultaneous = pytest.mark.parametrize(
    "system", [FIVE["jorune"], FIVE["wheel"]], ids=lambda s: s.key
)
THERION = FIVE["therion"]


def row(*places, **way):
    """Places in a line. Each is a name, or a name and its marks."""
    marked = [{"name": p} if isinstance(p, str) else {"name": p[0], **p[1]} for p in places]
    ways = [{"between": [a["name"], b["name"]], **way} for a, b in pairwise(marked)]
    return {"places": marked, "ways": ways}


def man(system, place, pace=2, **also):
    """The first of the sample party who fights hand to hand, with nothing else to fight with."""
    for hero in system.samples.party:
        sheet = {**hero.sheet, "carried": [], "pace": pace}
        if not named(fight_of(system, {"He": sheet}), "He").range:
            return sheet | {"also": {"place": place, "tactic": "aggressive", **also}}
    raise LookupError


def moves_of(fight, name):
    return {place for place, route in fight.ground.moves(named(fight, name)).items() if route}


class Watching(ForecastTable):
    def __init__(self, fight, seed=1):
        super().__init__(fight, Random(seed))
        self.told = []

    def tell(self, event):
        self.told.append(event)
        return super().tell(event)

    def play(self, system, rounds):
        while not system.is_over(self.fight) and self.fight.round <= rounds:
            system.exchange(self)
            yield


@pytest.mark.parametrize(
    ("field", "at"),
    [
        (row(*"ABCDEFGHIJKLMNOPQ"), ("places",)),
        (row("Bank", "bank"), ("places", 1, "name")),
        (row("A", "B") | {"ways": [{"between": ["A", "C"]}]}, ("ways", 0, "between")),
        (row("A", "B") | {"ways": [{"between": ["A", "A"]}]}, ("ways", 0, "between")),
        (
            row("A", "B") | {"ways": [{"between": "AB"[::s]} for s in (1, -1)]},
            ("ways", 0, "between"),
        ),
        (row("A", "B") | {"ways": [{"between": ["A", "B"]}] * 2}, ("ways", 1, "between")),
        (row(("A", {"room": 0})), ("places", 0, "room")),
    ],
)
def test_a_bad_field_is_refused_at_its_fault(field, at):
    with pytest.raises(ValidationError) as refusal:
        Battlefield.model_validate(field)
    assert refusal.value.errors()[0]["loc"] == at


@pytest.mark.parametrize(
    ("field", "pace", "moves"),
    [
        (row(*"ABCDE"), 2, "BC"),
        (row(*"ABCDEF"), 4, "BCDE"),
        (row(*"ABC"), 0, ""),
        (row("A", ("B", {"rough": True}), "C"), 2, "B"),
        (row(*"ABC", kind="door"), 2, "BC"),
        (row(*"ABC", kind="gap"), 2, ""),
        (row("A", ("B", {"hidden": True}), "C"), 2, ""),
    ],
)
def test_how_far_he_goes(field, pace, moves):
    fight = fight_of(THERION, {"He": man(THERION, "A", pace)}, field=field)
    assert moves_of(fight, "He") == set(moves)


def test_the_mounted_go_four_steps():
    rider = man(THERION, "A", None) | {"conditions": ["Mounted"]}
    assert moves_of(fight_of(THERION, {"He": rider}, field=row(*"ABCDEF")), "He") == set("BCDE")


@pytest.mark.parametrize(
    ("kind", "paces", "reached"),
    [("open", 0, "AB"), ("open", 9, "AB"), ("gap", 0, "A"), ("gap", 29, "ABC"), ("door", 99, "AB")],
)
def test_whom_he_can_reach_with_half_his_pace(kind, paces, reached):
    foes = {place: man(THERION, place) for place in "ABCD"}
    fight = fight_of(THERION, {"He": man(THERION, "A")}, foes, field=row(*"ABCD", kind=kind))
    assert [foe.name for foe in fight.foes(named(fight, "He"), paces)] == list(reached)


@pytest.mark.parametrize(
    ("comrades", "room", "onward"), [(0, None, ""), (1, None, "CD"), (1, 2, "")]
)
def test_he_passes_a_foe_only_with_numbers_and_never_in_a_narrow_place(comrades, room, onward):
    ours = {"He": man(THERION, "A")} | {f"Ally {n}": man(THERION, "B") for n in range(comrades)}
    field = row("A", ("B", {"room": room}), "C", "D")
    fight = fight_of(THERION, ours, {"Foe": man(THERION, "B")}, field=field)
    assert moves_of(fight, "He") == {"B"}
    Goes(1, "B", "A").apply(fight)
    assert moves_of(fight, "He") == {"A", *onward}


def test_leaving_a_foe_who_is_on_him_is_one_step_and_his_whole_action():
    foes = {"On him": man(THERION, "A", target=1), "Next door": man(THERION, "B")}
    fight = fight_of(THERION, {"He": man(THERION, "A", 4)}, foes, field=row("Y", "Z", "A", "B"))
    me = named(fight, "He")
    assert moves_of(fight, "He") == {"Z", "B"}
    assert [foe.name for foe in fight.foes(me)] == ["On him"]
    assert fight.ground.obstacle(me, named(fight, "Next door"), 0) == "A foe is on you"


@every_system
def test_the_hidden_change_nothing_in_a_players_prompt(system):
    def asked(lurkers):
        field = row("A", ("B", {"room": 1}), "C", ("D", {"hidden": True, "exit": True}))
        if not lurkers:
            field = row("A", ("B", {"room": 1}), "C")
        sides = {"He": man(system, "A")}, {"Foe": man(system, "C", pace=0)} | lurkers
        referee = referee_for(system, fight_of(system, *sides, field=field), SEATED)
        while not prompts_of(referee, "He"):
            referee.answer({p.id: {"action": "wait"} for p in referee.record.prompts})
        (prompt,) = prompts_of(referee, "He")
        return prompt.controls, prompt.default

    assert asked({p: man(system, p, hidden=True) for p in "ABD"}) == asked({})


SEATED = Seating(Answerer(), {1: Answerer(player=True)}, Random(1))


@every_system
@pytest.mark.parametrize("seed", range(3))
def test_seven_take_turns_at_one_who_holds_a_bridge(system, seed):
    field = row("Far", ("Bridge", {"room": 2}), "Bank", "Road")
    raiders = {f"Raider {n}": man(system, "Road") for n in range(7)}
    fight = fight_of(system, {"She": man(system, "Bridge")}, raiders, field=field)
    she, crowds = named(fight, "She"), []
    for _ in Watching(fight, seed).play(system, 20):
        crowds.append(len([f for f in fight.active() if f.place == "Bridge" and f.side]))
        assert she.place == "Bridge" or not she.active
    assert max(crowds) == 2


@every_system
def test_the_next_steps_up_when_the_front_rank_is_gone(system):
    field = row(("Door", {"room": 1}), "Hall")
    foes = {"First": man(system, "Door"), "Second": man(system, "Hall")}
    fight = fight_of(system, {"She": man(system, "Door")}, foes, field=field)
    assert not fight.foes(named(fight, "Second"))
    referee = referee_for(system, fight, SEATED)
    referee.correct(Corrected(2, {"presence": "removed"}))
    while referee.now().round < 3 and referee.record.prompts:
        given = {
            p.id: {"action": "wait"}
            if p.who == 1 and p.key.endswith(("turn#0", "declare#0"))
            else {}
            for p in referee.record.prompts
        }
        referee.answer(given)
    assert "Second charges She at Door." in log_of(referee)


@every_system
@pytest.mark.parametrize(("pace", "caught"), [(4, True), (2, False)])
def test_a_rider_catches_men_on_foot_and_a_runner_only_keeps_up(system, pace, caught):
    field = row(*"ABCDEFGHIJKLMN", ("Out", {"exit": True}))
    sides = {"Thief": man(system, "E", fleeing=True)}, {"Pursuer": man(system, "A", pace)}
    fight = fight_of(system, *sides, field=field)
    table = Watching(fight)
    for _ in table.play(system, 5):
        assert named(fight, "Thief").fleeing
    assert any(event.blow() for event in table.told) == caught
    if not caught:
        assert [fighter.place for fighter in fight.fighters.values()] == ["Out", "K"]
        list(table.play(system, 6))
        assert named(fight, "Thief").presence == "fled"


@simultaneous
def test_two_who_charge_each_other_meet(system):
    fight = fight_of(system, {"A": man(system, "A")}, {"B": man(system, "B")}, field=row("A", "B"))
    table = Watching(fight)
    list(table.play(system, 1))
    assert len({fighter.place for fighter in fight.fighters.values()}) == 1
    assert {event.blow()[0] for event in table.told if event.blow()} == {1, 2}


@simultaneous
def test_lots_decide_who_gets_the_last_room(system):
    def winner(seed):
        foes = {"One": man(system, "Hall"), "Two": man(system, "Hall")}
        field = row(("Door", {"room": 1}), "Hall")
        fight = fight_of(system, {"She": man(system, "Door")}, foes, field=field)
        table = Watching(fight, seed)
        list(table.play(system, 1))
        assert [event.kind for event in table.told].count("out_of_reach") == 1
        (inside,) = [name for name in foes if named(fight, name).place == "Door"]
        return inside

    assert {winner(seed) for seed in range(10)} == {"One", "Two"}


@simultaneous
def test_the_rounds_blows_meet_one_who_breaks_away(system):
    sides = {"He": man(system, "A")}, {"Foe": man(system, "A", target=1)}
    referee = referee_for(system, fight_of(system, *sides, field=row("A", "B")), SEATED)
    say(referee, "He", action="move", place="B")
    while referee.now().round == 1 and referee.record.prompts:
        referee.answer({prompt.id: {} for prompt in referee.record.prompts})
    events = [entry.told.event() for entry in referee.entries]
    blow = next(at for at, event in enumerate(events) if event.blow() == (2, 1))
    assert Goes(1, "B", "A", "breaks_away") in events[blow:]


def test_a_way_from_behind_counts_for_the_round_in_which_he_comes_by_it():
    sides = {"He": man(THERION, "A")}, {"Foe": man(THERION, "B", pace=0)}
    fight = fight_of(THERION, *sides, field=row("A", "B", behind=True))
    me, foe = fight.fighters.values()
    assert fight.relation(me, foe).from_behind
    list(Watching(fight).play(THERION, 1))
    assert (me.place, fight.relation(me, foe).from_behind) == ("B", False)


def test_a_hidden_place_is_found_when_someone_is_seen_in_it():
    sides = {"He": man(THERION, "A")}, {"Foe": man(THERION, "A")}
    fight = fight_of(THERION, *sides, field=row("A", ("Cellar", {"hidden": True})))
    referee = referee_for(THERION, fight, SEATED)
    assert referee.now().field.named["Cellar"].hidden
    referee.correct(Placed(1, "Cellar"))
    assert not referee.record.now.field.named["Cellar"].hidden


def test_a_wave_that_finds_its_place_full_waits_behind_it():
    foes = {
        "First": man(THERION, "Door"),
        "Late": man(THERION, "Door", presence="waiting", joins=2),
    }
    field = row(("Door", {"room": 1}), "Hall")
    fight = fight_of(THERION, {"She": man(THERION, "Door")}, foes, field=field)
    list(Watching(fight).play(THERION, 1))
    assert (named(fight, "Late").presence, named(fight, "Late").place) == ("present", "Hall")


@every_system
@pytest.mark.parametrize(("kind", "stalemate"), [("gap", True), ("door", False)])
def test_swordsmen_with_no_way_to_each_other_are_in_a_stalemate(system, kind, stalemate):
    sides = {"A": man(system, "A")}, {"B": man(system, "C")}
    assert system.is_stalemate(fight_of(system, *sides, field=row(*"ABC", kind=kind))) == stalemate


@every_system
def test_nobody_walks_in_circles_or_stands_about_or_overfills_a_place(system):
    for seed in range(30):
        chance = Random(seed)
        field = random_field(chance)
        field["ways"] = [
            way | {"kind": "open"} for way in row(*(p["name"] for p in field["places"]))["ways"]
        ]
        field["places"] = [place | {"hidden": False} for place in field["places"]]
        fight = random_fight(system, chance, field)
        for fighter in fight.fighters.values():
            fighter.hidden = fighter.out_of_melee = False
        fight.recount()
        table, blows_in = Watching(fight, seed), 1
        for _ in table.play(system, 15):
            for event in table.told:
                if event.blow() or event.kind == "leaves":
                    blows_in = fight.round
                if isinstance(event, Goes) and (room := fight.field.named[event.to].room):
                    side = fight.fighters[event.who].side
                    assert len([f for f in fight.in_sight(side) if f.place == event.to]) <= room
            table.told.clear()
            assert fight.round - blows_in <= 6 or fight.decided, seed
