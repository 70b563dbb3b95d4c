"""Powers, conditions and counters on a field, in a sealed round, and under the GM's corrections."""

import pytest

from combat.rules.field.battlefield import Battlefield
from combat.rules.live.corrections import Corrected, FieldChange
from combat.rules.live.seats import Answerer, Seating
from combat.rules.powers.using import use
from tests.rules.playing import FIVE, fight_of, log_of, named, referee_for, say, sentences
from tests.rules.powers.cast import SLOW_TO_DIE, power
from tests.rules.test_counters import armed
from tests.rules.test_field import THERION, Watching, every_system, man, moves_of, row, simultaneous

PLAYERS = Seating(Answerer(player=True))
GUST = power("Gust", does="push", range=10)
MEND = power("Mend", does="heal", whom="ally", heal=12)


def used(fight, name, on):
    me, table = named(fight, name), Watching(fight)
    use(table, me, *me.sheet.powers.values(), named(fight, on))
    return sentences(fight, table.told)


def with_power(system, place, given, **more):
    return man(system, place) | {"carried": [given], **more}


@every_system
def test_nobody_is_pushed_into_a_full_place_and_the_log_says_so(system):
    foes = {"Bo": man(system, "B"), "Cy": man(system, "C")}
    field = row("A", "B", ("C", {"room": 1}))
    fight = fight_of(system, {"Ann": with_power(system, "A", GUST)}, foes, field=field)
    assert used(fight, "Ann", "Bo") == ["Ann uses Gust.", "There is nowhere to push Bo."]
    assert named(fight, "Bo").place == "B"


def test_one_who_is_pushed_does_not_come_from_behind():
    sides = {"Ann": with_power(THERION, "A", GUST)}, {"Bo": man(THERION, "B")}
    fight = fight_of(THERION, *sides, field=row(*"ABC", behind=True))
    used(fight, "Ann", "Bo")
    assert (named(fight, "Bo").place, named(fight, "Bo").surprise) == ("C", "")


def test_one_who_is_raised_where_another_has_stepped_up_falls_back():
    fallen = man(THERION, "B") | {"state": {"lost": 12}, "fortitude": 3}
    party = {"Ann": with_power(THERION, "B", MEND), "Bo": fallen}
    field = row("A", ("B", {"room": 1}), "C")
    fight = fight_of(THERION, party, {"Cy": man(THERION, "A")}, field=field)
    assert named(fight, "Bo").down
    used(fight, "Ann", "Bo")
    assert (named(fight, "Bo").active, named(fight, "Bo").place) == (True, "C")


@every_system
def test_a_foe_who_cannot_attack_is_not_on_him(system):
    for conditions, open_to_him in (([], {"B"}), (["Terrified"], {"B", "C"})):
        foe = man(system, "A", target=1) | {"conditions": conditions}
        fight = fight_of(system, {"Ann": man(system, "A")}, {"Bo": foe}, field=row(*"ABC"))
        assert moves_of(fight, "Ann") == open_to_him


@pytest.mark.parametrize(("key", "condition"), [("therion", "Paralysed"), ("wheel", "Helpless")])
def test_nor_is_one_whom_the_games_own_rules_keep_from_acting(key, condition):
    system = FIVE[key]
    foe = man(system, "A", target=1) | {"conditions": [condition]}
    fight = fight_of(system, {"Ann": man(system, "A")}, {"Bo": foe}, field=row(*"ABC"))
    assert moves_of(fight, "Ann") == {"B", "C"}


@simultaneous
def test_one_who_is_seized_as_he_turns_to_run_does_not_get_away(system):
    grip = with_power(system, "", power("Grip", does="lay", condition="Held"))
    referee = referee_for(system, fight_of(system, {"Ann": man(system, "")}, {"Bo": grip}), PLAYERS)
    say(referee, "Ann", action="flee")
    say(referee, "Bo", action="power:Grip", target=1)
    assert named(referee.now(), "Ann").presence == "present"


def test_one_who_can_do_nothing_calls_in_no_wave():
    horn = power("Horn", when="round", does="wave")
    for conditions, presence in (([], "present"), (["Helpless"], "waiting")):
        foes = {
            "Bo": with_power(THERION, "A", horn, conditions=conditions),
            "Cy": man(THERION, "A", presence="waiting"),
        }
        fight = fight_of(THERION, {"Ann": man(THERION, "B")}, foes, field=row(*"AB", kind="gap"))
        list(Watching(fight).play(THERION, 1))
        assert named(fight, "Cy").presence == presence


def test_what_was_thrown_follows_its_place_to_a_new_name():
    ann = man(THERION, "A", thrown=(("Knives", "B"), ("Knives", "C")))
    fight = fight_of(THERION, {"Ann": ann}, {"Bo": man(THERION, "B")}, field=row(*"ABC"))
    referee = referee_for(THERION, fight)
    referee.correct(FieldChange(0, Battlefield.model_validate(row("A", "Z")), {"B": "Z"}))
    assert named(referee.now(), "Ann").thrown == (("Knives", "Z"), ("Knives", "A"))


def test_a_fall_by_corrected_figures_is_answered_before_the_fight_is_won():
    fade = with_power(THERION, "", SLOW_TO_DIE, fortitude=3)
    referee = referee_for(THERION, fight_of(THERION, {"Ann": man(THERION, "")}, {"Fade": fade}))
    referee.correct(Corrected(2, state={"lost": 12}))
    assert named(referee.now(), "Fade").active
    assert sum("Slow to die" in line for line in log_of(referee)) == 1


@every_system
def test_tactics_pick_up_the_last_one_thrown_unless_a_foe_is_on_him(system):
    for target, picks_up in ((0, True), (1, False)):
        fight = armed(system, 0, returns="picked_up")
        fight.fighters[1].thrown, fight.fighters[2].target = (("Shots", ""),), target
        referee = referee_for(system, fight, Seating(Answerer(player=True)))
        while not any(prompt.who == 1 for prompt in referee.record.prompts):
            say(referee, "Bo", action="wait")
        fight, questions = referee.open_questions()
        (hers,) = [q for q in questions.values() if q.fighter.id == 1]
        assert (hers.tactic(fight).action == "pick_up") == picks_up


@every_system
def test_tactics_walk_to_what_was_thrown_unless_a_foe_stands_over_it(system):
    for his_place, fetches in (("E", True), ("A", False)):
        ann = man(system, "B")
        ann["counters"] = [{"name": "Shots", "left": 0, "weapon": "Dart", "returns": "picked_up"}]
        fight = fight_of(system, {"Ann": ann}, {"Bo": man(system, his_place)}, field=row(*"ABCDE"))
        fight.fighters[1].thrown = (("Shots", "A"),)
        referee = referee_for(system, fight, PLAYERS)
        while not any(prompt.who == 1 for prompt in referee.record.prompts):
            say(referee, "Bo", action="wait")
        fight, questions = referee.open_questions()
        (hers,) = [q.tactic(fight) for q in questions.values() if q.fighter.id == 1]
        assert ((hers.action, hers.place) == ("move", "A")) == fetches


def test_a_jorune_weapon_is_picked_up_only_where_it_fell():
    jorune = FIVE["jorune"]
    for lies, offered in (("A", True), ("B", False)):
        ann = {"weapon": "Sword", "state": {"dropped": ["Sword"], "dropped_at": lies}}
        fight = fight_of(jorune, {"Ann": ann}, {"Bo": man(jorune, "A")}, field=row(*"AB"))
        fight, questions = referee_for(jorune, fight).open_questions()
        (hers,) = [q for q in questions.values() if q.fighter.id == 1]
        assert ("recover" in [action.key for action in hers.offered(fight)]) == offered
        assert (hers.tactic(fight).action == "recover") == offered
