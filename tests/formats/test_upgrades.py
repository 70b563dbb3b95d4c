"""Each upgrade by itself, and the way that all of them are applied."""

import json

import pytest

from combat.formats import upgrades
from combat.formats.stamps import NewerRelease, stamped, unstamped


def upgraded(part, value):
    return json.loads(upgrades.upgraded(part, json.dumps(value).encode(), 1))


def luck(ends, after):
    return {"name": "Luck", "to": "", "modifier": 0, "ends": ends, "after": after}


def moment(effect, queue, acted=0):
    """Round 2 of a fight in which 1, 2, 3 and 4 go in that order, and 2 bears the effect."""
    fighters = {
        str(id_): {"id": id_, "initiative": 10 - id_, "lot": 1, "effects": []}
        for id_ in (1, 2, 3, 4)
    }
    fighters["2"]["effects"] = [effect]
    return {"round": 2, "queue": queue, "acted": acted, "combatants": fighters}


@pytest.mark.parametrize(
    ("effect", "queue", "acted", "rounds_with_a_turn"),
    [
        (luck(4, after=0), None, 0, [2, 3]),
        (luck(4, after=0), [2, 3, 4], 1, [2, 3]),
        (luck(4, after=0), [3, 4], 2, [3]),
        (luck(4, after=1), [2, 3, 4], 1, [2, 3]),
        (luck(4, after=2), [3, 4], 2, [3, 4]),
        (luck(4, after=3), [1, 2, 3, 4], 0, [2, 3, 4]),
        (luck(4, after=3), [], 4, [3, 4]),
        (luck(4, after=1), [], 4, [3]),
        (luck(2, after=4), [3, 4], 2, []),
    ],
)
def test_an_effect_of_format_1_covers_the_turns_that_it_would_have(
    effect, queue, acted, rounds_with_a_turn
):
    [then] = upgraded("openings", [moment(effect, queue, acted)])
    assert then["combatants"]["2"]["effects"] == [effect | {"turns": len(rounds_with_a_turn)}]


def test_an_effect_with_no_end_counts_nothing():
    [then] = upgraded("openings", [moment(luck(None, after=0), None)])
    assert then["combatants"]["2"]["effects"][0]["turns"] is None


def test_an_effect_lifted_in_the_open_exchange_is_the_one_that_is_borne():
    old, new = luck(4, after=0), luck(7, after=1)
    events = [
        {"kind": "effect_ends", "fields": {"who": 2, "effect": old}},
        {"kind": "effect_begins", "fields": {"who": 3, "effect": new, "rounds": 5}},
        {"kind": "effect_ends", "fields": {"who": 3, "effect": new}},
    ]
    record = {"start": moment(old, [2, 3, 4], 1), "exchange": {"told": dict(enumerate(events))}}
    told = upgraded("record", record)["exchange"]["told"]
    assert [event["fields"]["effect"]["turns"] for event in told.values()] == [2, 5, 5]


def test_an_upgrade_comes_after_those_before_it_and_finds_every_fighter(monkeypatch):
    def to_3(part, value):
        if part == "fighter":
            value["place"] = [effect["turns"] for effect in value["effects"]]

    monkeypatch.setitem(upgrades.UPGRADES, 3, to_3)
    monkeypatch.setattr(upgrades, "FORMAT", 3)
    start = moment(luck(4, after=0), None)
    study = upgraded("study", {"cases": {"Then": {"start": start, "sheets": {}}}})
    fighters = study["cases"]["Then"]["start"]["combatants"].values()
    assert [fighter["place"] for fighter in fighters] == [[], [2], [], []]
    enters = {"kind": "enters", "fields": {"who": 1, "combatant": start["combatants"]["1"]}}
    [entry] = upgraded("entries", [{"told": enters}])
    assert entry["told"]["fields"]["combatant"]["place"] == []


@pytest.mark.parametrize("part", ["record", "entries", "openings", "sheet", "study"])
def test_what_a_newer_release_stored_is_refused(part):
    stored = json.loads(stamped(b"[]"))
    assert unstamped(part, json.dumps(stored).encode()) == b"[]"
    stored["format"] += 1
    with pytest.raises(NewerRelease):
        unstamped(part, json.dumps(stored).encode())
