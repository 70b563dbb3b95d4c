"""The number that players see is given when they first see the fighter, and then stays."""

import pytest

FIRST, SECOND, THIRD = 101, 102, 103


@pytest.fixture
def ambush(sit_down):
    def lay(*groups):
        table = sit_down("jorune")
        table.pat = table.seat("Pat")
        table.hero("Mira", table.pat)
        thug = table.character("Thug", is_foe=True)
        for entrance in groups:
            table.enter(thug, **entrance)
        table.start()
        return table

    return lay


def mark(table, how, *ids):
    table.gm.does("mark/", mark=how, fighters=" ".join(map(str, ids)))


def seen(table):
    sides = table.pat.get(f"/api/campaigns/{table.campaign.pk}/fights/{table.encounter.pk}")
    return {each["id"]: each["name"] for each in sides.json()["sides"][1]["fighters"]}


@pytest.mark.parametrize(
    ("unseen", "how", "name"),
    [
        ({"hidden": True}, "reveal", "Thug"),
        ({"joins": None}, "bring_in", "Thug"),
        ({"cover": "Stranger"}, "unmask", "Thug"),
        ({"hidden": True, "cover": "Stranger"}, "reveal", "Stranger"),
    ],
)
def test_numbers_go_in_the_order_of_being_seen(ambush, unseen, how, name):
    table = ambush({"count": 3, "opened": True, **unseen})
    ids = sorted(table.loaded.record.now.combatants)[1:]
    for id_, number in zip(reversed(ids), ["", " 2", " 3"], strict=True):
        mark(table, how, id_)
        assert seen(table)[id_] == name + number
        assert len(table.fighters) == 4
    assert sum("corrects" in line for line in table.pat.log()) == 3 * (how == "unmask")


def test_one_who_strikes_from_hiding_takes_the_next_number(ambush):
    table = ambush({}, {"count": 2, "hidden": True})
    table.gm.answers("Thug 2", action="wait")
    table.gm.answers("Thug 3", action="attack")
    table.go_on()
    assert seen(table) == {2: "Thug", SECOND: "Thug 2"}
    assert "Thug 2 comes out of hiding." in table.pat.log()
    assert "Thug 3" not in table.pat.sees() + table.pat.sees("replay/1/")


def test_a_wave_that_arrives_by_itself_takes_the_next_number(ambush):
    table = ambush({}, {"joins": None}, {"joins": 2})
    table.wait(2)
    assert seen(table) == {2: "Thug", SECOND: "Thug 2"}


def test_one_who_hides_again_keeps_his_number(ambush):
    table = ambush({"count": 2}, {"count": 2, "hidden": True})
    mark(table, "hide", 2)
    mark(table, "reveal", SECOND)
    mark(table, "reveal", 2)
    assert seen(table) == {2: "Thug 1", 3: "Thug 2", SECOND: "Thug 3"}


def test_a_name_that_the_gm_gives_stands(ambush):
    table = ambush({"count": 3, "hidden": True})
    table.gm.edits("Thug 3", "standing", name="Thug 13", hidden="")
    assert seen(table) == {THIRD: "Thug 13"}
    assert table.fighter("Thug 1").id == FIRST
