"""The number that players see is given when they first see the fighter, and then stays."""

import pytest

from combat.encounters.fight.fighter_ids import fighter_ids
from combat.encounters.models import Entrant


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
        table.unseen = [c.id for c in table.loaded.record.now.combatants.values() if c.id > 100]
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
    assert seen(table) == {2: "Thug", table.unseen[1]: "Thug 2"}
    assert "Thug 2 comes out of hiding." in table.pat.log()
    assert "Thug 3" not in table.pat.sees() + table.pat.sees("replay/1/")


def test_a_wave_that_arrives_by_itself_takes_the_next_number(ambush):
    table = ambush({}, {"joins": None}, {"joins": 2})
    table.wait(2)
    assert seen(table) == {2: "Thug", table.unseen[1]: "Thug 2"}


def test_one_who_hides_again_keeps_his_number(ambush):
    table = ambush({"count": 2}, {"count": 2, "hidden": True})
    mark(table, "hide", 2)
    mark(table, "reveal", table.unseen[1])
    mark(table, "reveal", 2)
    assert seen(table) == {2: "Thug 1", 3: "Thug 2", table.unseen[1]: "Thug 3"}


def test_one_who_hides_stays_in_the_log_by_the_name_that_was_seen(ambush):
    table = ambush({"cover": "Stranger"}, {"cover": "Beggar"})
    table.gm.answers("Thug 1", action="attack")
    table.go_on()
    before = table.pat.log()
    assert any("Stranger" in line for line in before)
    mark(table, "hide", 2)
    mark(table, "unmask", 2)
    assert table.pat.log() == before


def test_a_name_that_the_gm_gives_stands(ambush):
    table = ambush({"count": 3, "hidden": True})
    table.gm.edits("Thug 3", "standing", name="Thug 13", hidden="")
    assert seen(table) == {table.unseen[2]: "Thug 13"}
    assert table.fighter("Thug 1").id == table.unseen[0]


def test_a_namesake_with_another_sheet_leaves_no_gap(ambush):
    table = ambush({}, {"hidden": True, "conditions": ["Mounted"]}, {"hidden": True})
    mark(table, "reveal", table.unseen[1])
    assert seen(table) == {2: "Thug", table.unseen[1]: "Thug 2"}


def test_a_number_that_is_part_of_a_foes_own_name_stands(sit_down):
    table = sit_down("jorune")
    table.hero("Mira")
    for name in ("Mark 2", "Mark 3"):
        table.foe(name, hidden=True)
    table.start()
    table.gm.marks("reveal", "Mark 3")
    assert [f.name for f in table.fighters.values() if not f.hidden] == ["Mira", "Mark 3"]


@pytest.mark.parametrize(("in_sight", "hidden"), [(3, 1), (3, 150), (150, 50)])
def test_ids_are_distinct_and_owe_nothing_to_who_is_hidden(in_sight, hidden):
    shown, lurkers = Entrant(count=in_sight), Entrant(count=hidden, hidden=True)
    ids = fighter_ids([shown, lurkers], None, set())
    assert ids[:in_sight] == fighter_ids([shown], None, set())
    assert len(set(ids) & set(range(1, 201))) == in_sight + hidden


def test_the_id_of_one_who_is_sprung_does_not_count_those_hidden_before_him():
    """In 300 fights the third of three has ids from all over the upper half, as a lone one has."""
    for place in (0, 2):
        lurkers = ([Entrant(encounter_id=n, hidden=True) for _ in range(3)] for n in range(300))
        ids = [fighter_ids(three, None, set())[place] for three in lurkers]
        assert {(id_ - 101) // 20 for id_ in ids} == {0, 1, 2, 3, 4}
