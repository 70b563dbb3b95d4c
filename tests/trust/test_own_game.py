"""The secrets that only some settings of a home-made game have."""

import pytest

from tests.trust.test_twins import Watcher, assert_alike, lay  # noqa: F401 - a fixture


@pytest.fixture
def twins(lay):  # noqa: F811
    def twins(**house):
        tables = lay("own"), lay("own")
        for table in tables:
            table.campaign.adopt(table.campaign.rules.house_rules(**house))
            table.gm.member.campaign.refresh_from_db()
        return tables

    return twins


def test_a_choice_when_all_act_at_once(twins):
    tables, watchers = twins(order="simultaneous", attack="opposed", dice="2d6"), []
    for table, action in zip(tables, ["attack", "flee"], strict=True):
        table.foe("Thug", opened=True)
        watchers.append(Watcher(table))
        table.gm.answers("Thug", action=action)
    one, other = (watcher.glimpse("log.md") for watcher in watchers)
    assert "%" in one["odds for Mira"]
    assert_alike(one, other)
    for table in tables:
        table.go_on()
    assert ["Thug flees." in table.pat.log() for table in tables] == [False, True]


def test_the_hit_points_that_a_foe_rolls(twins):
    tables, watchers = twins(rolled_health=True), []
    for table, dice in zip(tables, ["2d6+20", "2d10+90"], strict=True):
        table.foe("Thug", {"hit_dice": dice})
        watchers.append(Watcher(table))
    low, high = (table.fighter("Thug").full for table in tables)
    assert 22 <= low <= 32 < 92 <= high
    assert_alike(*(watcher.glimpse("log.md") for watcher in watchers))
