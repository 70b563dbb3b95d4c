import pytest

from combat.rules.core.errors import FieldError
from combat.rules.systems.chimera.deeds import Cure, Heal, Mishap, NextDay, Rest, RestWound
from tests.rules.chimera.cast import CHIMERA, DWARF, HEALER, do, wounded
from tests.rules.playing import fight_of, named, sentences


def party(*wounds, healer=HEALER, **state):
    fight = fight_of(CHIMERA, {"Dwarf": wounded(DWARF, *wounds, **state), "Osk": healer})
    return fight, named(fight, "Dwarf").state


@pytest.mark.parametrize(("roll", "left"), [(9, 3), (10, 2), (13, 2), (14, 1), (20, 1)])
def test_heal_takes_1_or_2_with_a_boost_at_the_patients_whole_penalty(roll, left):
    fight, dwarf = party(1, 3)
    do(fight, Heal(healer=2, wound=2, roll=roll), "Dwarf")
    assert dwarf.wounds == [1, left]


@pytest.mark.parametrize(("roll", "wounds"), [(10, [2]), (11, [1])])
def test_the_healers_own_wounds_count_too(roll, wounds):
    fight, dwarf = party(2, healer=wounded(HEALER, 3))
    do(fight, Heal(healer=2, roll=roll), "Dwarf")
    assert dwarf.wounds == wounds


@pytest.mark.parametrize(("roll", "wounds"), [(8, [3]), (9, [2])])
def test_treating_himself_counts_the_penalty_once(roll, wounds):
    fight, _ = party(healer=wounded(HEALER, 3))
    do(fight, Heal(healer=2, roll=roll), "Osk")
    assert named(fight, "Osk").state.wounds == wounds


@pytest.mark.parametrize(("osk", "healer"), [(HEALER, 2), (wounded({}, 1), 1)])
def test_left_to_itself_it_takes_the_healer_with_the_best_chance(osk, healer):
    fight, _ = party(3, healer=osk)
    assert do(fight, Heal(), "Dwarf")[0].by == healer


def test_a_wound_at_0_is_gone_and_the_others_keep_their_tries():
    fight, dwarf = party(1, 2, 3, tried=[3])
    events = do(fight, Heal(wound=1, roll=20), "Dwarf")
    assert (dwarf.wounds, dwarf.tried) == ([2, 3], [2])
    assert sentences(fight, events) == ["Osk treats Dwarf’s wound, and it closes."]


def test_one_try_for_each_wound_each_day():
    fight, dwarf = party(2, 2)
    do(fight, Heal(wound=1, roll=1), "Dwarf")
    assert list(Heal.choices(fight, named(fight, "Dwarf"))["wound"]) == [0, 2]
    with pytest.raises(FieldError, match="its try today"):
        do(fight, Heal(wound=1, roll=20), "Dwarf")
    do(fight, NextDay(), "Dwarf")
    assert dwarf.wounds == [2, 2]
    do(fight, Heal(wound=1, roll=10), "Dwarf")
    assert dwarf.wounds == [1, 2]


@pytest.mark.parametrize(
    ("deed", "condition", "field"),
    [
        (Heal(healer=9), "up", "healer"),
        (Heal(healer=1), "unconscious", "healer"),
        (Heal(wound=2), "up", "wound"),
        (Cure(wound=2), "up", "wound"),
        (RestWound(wound=2), "up", "wound"),
        (Cure(), "dead", ""),
        (Mishap(), "dead", ""),
        (Rest(), "dying", ""),
        (NextDay(), "dying", ""),
    ],
)
def test_what_cannot_be_done_changes_nothing(deed, condition, field):
    fight, dwarf = party(3, condition=condition)
    with pytest.raises(FieldError) as refusal:
        do(fight, deed, "Dwarf")
    assert (refusal.value.field, dwarf.wounds, dwarf.condition) == (field, [3], condition)


@pytest.mark.parametrize(("roll", "fate"), [(5, "dead"), (6, "unconscious")])
def test_the_roll_for_the_dying_leaves_out_their_penalty(roll, fate):
    fight, dwarf = party(15, condition="dying")
    do(fight, Heal(roll=roll), "Dwarf")
    assert (dwarf.condition, dwarf.wounds) == (fate, [15])


@pytest.mark.parametrize(
    ("deed", "condition"),
    [(Heal(roll=12), "unconscious"), (Heal(roll=13), "up"), (NextDay(), "up"), (Rest(), "up")],
)
def test_the_unconscious_wake_when_treated_or_rested(deed, condition):
    fight, dwarf = party(7, condition="unconscious")
    do(fight, deed, "Dwarf")
    assert dwarf.condition == condition


@pytest.mark.parametrize(
    ("before", "deed", "after"),
    [
        ([3, 2], Rest(), [3, 1]),
        ([3, 2], Rest(weeks=3), [2]),
        ([3, 2], Rest(weeks=52), []),
        ([1, 8], Rest(weeks=2), [1, 6]),
        ([1, 8], Rest(weeks=3), [6]),
        ([], Rest(), []),
        ([3, 2], RestWound(wound=1), [2, 2]),
        ([3, 2], RestWound(wound=1, weeks=4), [1]),
    ],
)
def test_a_week_of_rest_takes_one_point_from_one_wound(before, deed, after):
    fight, dwarf = party(*before)
    do(fight, deed, "Dwarf")
    assert dwarf.wounds == after


def test_the_partys_rest_passes_over_the_dead():
    fight, dwarf = party(9, condition="dead")
    assert (do(fight, Rest(), "Dwarf"), dwarf.wounds) == ([], [9])


@pytest.mark.parametrize(
    ("deed", "wounds", "condition"),
    [
        (Mishap(amount=5), [], "up"),
        (Mishap(amount=10), [2], "up"),
        (Mishap(amount=5, counts_as="severity"), [5], "up"),
        (Mishap(amount=35, save=7), [7], "dying"),
        (Mishap(amount=35, save=8), [7], "unconscious"),
        (Mishap(amount=35, save=12), [7], "up"),
    ],
)
def test_a_mishap_between_fights(deed, wounds, condition):
    fight, dwarf = party()
    do(fight, deed, "Dwarf")
    assert (dwarf.wounds, dwarf.condition) == (wounds, condition)


def test_healing_by_hand_saves_the_dying_and_uses_no_try():
    fight, dwarf = party(2, 9, condition="dying")
    do(fight, Cure(wound=2, points=4, rouses=False), "Dwarf")
    assert (dwarf.wounds, dwarf.tried, dwarf.condition) == ([2, 5], [], "unconscious")
