"""Preparing encounters."""

import pytest


def test_an_ambush_starts_as_it_was_prepared(table, gwen):
    gwen.post(f"{table.encounter}/sides", name="Watch")
    wave = table.enter(side=2, joins=3, cover="Shadow", state={"lost": 1})
    changed = gwen.patch(f"{table.encounter}/entrants/{wave['id']}", count=3)
    assert changed == wave | {"count": 3}
    sides = gwen.post(f"{table.encounter}/start")["sides"]
    heads = [(side["name"], len(side["fighters"])) for side in sides]
    assert heads == [("Party", 1), ("Foes", 2), ("Watch", 3)]
    held = gwen.get(f"{table.fight}/fighters/{table.ids_on(2)[-1]}")["particulars"]
    assert (held["standing"]["joins"], held["state"]["lost"]) == (3, 1)
    assert gwen.refusal("PATCH", table.encounter, name="Late") == 409
    assert gwen.refusal("POST", f"{table.encounter}/rehearse") == 409


def test_a_second_group_leaves_the_first_as_it_was(table, gwen):
    table.enter(hidden=True)
    groups = [(e["count"], e["hidden"]) for e in gwen.get(table.encounter)["entrants"][1:]]
    assert groups == [(2, False), (1, True)]


@pytest.mark.parametrize(
    ("wrong", "field"),
    [
        ({"side": 2}, "side"),
        ({"count": 0}, "count"),
        ({"character": 999_999}, "character"),
        ({"state": {"lost": -1}}, "state.lost"),
        ({"state": {"weapon": "Axe"}}, "state.weapon"),
    ],
)
def test_a_refused_entrant_leaves_nothing_behind(table, gwen, wrong, field):
    before, body = gwen.get(table.encounter), {"character": table.thug} | wrong
    assert gwen.refusal("POST", f"{table.encounter}/entrants", **body) == (422, field)
    assert gwen.get(table.encounter) == before


def test_players_know_nothing_of_what_is_prepared_or_rehearsed(table, gwen, pat):
    rehearsal = gwen.post(f"{table.encounter}/rehearse")
    assert rehearsal["console"]["rehearsal"]
    assert (gwen.get("fights")["count"], pat.get("fights")["count"]) == (1, 0)
    assert pat.refusal("GET", f"fights/{rehearsal['id']}") == pat.refusal("GET", table.fight) == 404
    assert gwen.get(table.encounter)["status"] == "prepared"


def test_encounters_are_copied_moved_archived_deleted_and_restored(table, gwen):
    def names(**query):
        return [each["name"] for each in gwen.get("encounters", **query)["items"]]

    copy = gwen.post(f"{table.encounter}/copy")
    gwen.post(f"encounters/{copy['id']}/move", by=-1)
    assert names() == ["Brawl (copy)", "Brawl"]
    gwen.patch(table.encounter, archived=True)
    assert (names(), names(archived=True)) == (["Brawl (copy)"], ["Brawl"])
    gwen.do("DELETE", table.encounter)
    assert names(archived=True) == []
    assert gwen.post(f"{table.encounter}/restore")["name"] == "Brawl"
