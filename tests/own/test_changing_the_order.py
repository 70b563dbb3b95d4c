"""A GM changes between turns and all at once while a fight runs."""

import pytest

from combat.rules.systems.own.system import OwnGame


def set_order(table, order):
    table.campaign.house_rules = {"order": order}
    table.campaign.save()


@pytest.fixture
def duel(sit_down):
    table = sit_down(OwnGame.key)
    set_order(table, "figure")
    table.hero("Mira", sheet={"initiative": 9})
    table.foe("Thug")
    table.start()
    return table


def test_it_waits_for_a_new_round_so_that_nobody_acts_twice(duel):
    assert duel.wait() == ["Mira"]
    set_order(duel, "simultaneous")
    steps = duel.steps
    assert "some would act twice" in duel.gm.post("house-rules/").text
    assert duel.steps == steps
    assert duel.wait() == ["Thug"]
    duel.gm.does("house-rules/")
    assert (duel.round, duel.awaited) == (2, ["Mira", "Thug"])
