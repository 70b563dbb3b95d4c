"""Where a fighter left to himself waits, and when he leaves a foe."""

import pytest

from combat.rules.field.tactics import use_ground
from combat.rules.systems.therion.tactics import Choice
from tests.rules.playing import fight_of, named
from tests.rules.test_field import THERION, man, row


def archer(place):
    return man(THERION, place) | {"weapon": "Bow"}


def place_chosen(fight, name, choice):
    choice = use_ground(fight, named(fight, name), choice, THERION.question.actions, sealed=False)
    return choice.action, choice.place


@pytest.mark.parametrize(
    ("start", "room", "expected"),
    [("Bank", 1, ("wait", "")), ("Trees", 1, ("approach", "")), ("Trees", 2, ("approach", ""))],
)
def test_he_queues_where_he_can_step_in_at_once_even_under_missiles(start, room, expected):
    field = row(("Trees", {"cover": True}), "Bank", ("Bridge", {"room": room}), "Far")
    party = {"First": man(THERION, "Bridge"), "Second": man(THERION, start)}
    behind = archer("Far")
    fight = fight_of(THERION, party, {"Guard": man(THERION, "Bridge"), "Rear": behind}, field=field)
    assert place_chosen(fight, "Second", Choice()) == expected


@pytest.mark.parametrize(("pace", "expected"), [(0, ("move", "A")), (1, ("attack", ""))])
def test_an_archer_breaks_away_only_from_one_who_cannot_follow(pace, expected):
    foes = {"Foe": man(THERION, "B", pace=pace)}
    fight = fight_of(THERION, {"She": archer("B")}, foes, field=row("A", "B"))
    foe = named(fight, "Foe")
    foe.target = named(fight, "She").id
    assert place_chosen(fight, "She", Choice("attack", foe.id, "Bow")) == expected
