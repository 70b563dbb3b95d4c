"""Fields in encounters and in forecast questions."""

import json

import pytest

from combat.rules.queries.answers import answer_forecasts, asked
from combat.rules.queries.json_input import BadQuestionError

PLACES = [{"name": "Bank"}, {"name": "Bridge", "room": 1}, {"name": "Ridge", "cover": True}]
WAYS = [{"between": ["Bank", "Bridge"]}, {"between": ["Bank", "Ridge"], "kind": "gap"}]
FIELD = {"paces": 10, "places": PLACES, "ways": WAYS}
BAD = [
    ({"ways": [*WAYS, {"between": ["Bank", "Moon"]}]}, "ways.2.between", r"ways\[2\].between"),
    ({"places": [*PLACES, {"name": "bank"}]}, "places.3.name", r"places\[3\].name"),
    ({"places": [{"name": str(n)} for n in range(17)], "ways": []}, "places", "places: .*16"),
]


def places(encounter):
    return [entrant["place"] for entrant in encounter["entrants"]]


def question(field=FIELD, **foes):
    sides = {"Party": [{"sheet": {"weapon": "Axe"}}], "Foes": [foes]}
    return {"system": "therion", "fights": 3, "field": field, "sides": sides}


def test_an_encounter_takes_a_field_and_its_entrants_a_place(table, gwen):
    assert gwen.refusal("POST", f"{table.encounter}/entrants", character=table.thug, place="Bank")
    assert places(gwen.patch(table.encounter, field=FIELD)) == ["Bank", "Bank"]
    assert table.enter(place="Bridge")["place"] == "Bridge"
    assert places(gwen.patch(table.encounter, starts=["Ridge", "Bank"])) == ["Ridge", *["Bank"] * 2]
    assert places(gwen.patch(table.encounter, field=None)) == [""] * 3
    assert places(gwen.post("encounters", field=FIELD)) == ["Bank"]


def test_a_bad_field_or_place_is_refused_at_its_fault(table, gwen):
    before, entrants = gwen.patch(table.encounter, field=FIELD), f"{table.encounter}/entrants"
    cramped = {"places": [{"name": "Bank", "room": 1}], "ways": []}
    for change, at, _ in [*BAD, (cramped, "places.0.room", "")]:
        refusal = gwen.refusal("PATCH", table.encounter, name="Lost", field=FIELD | change)
        assert refusal == (422, f"field.{at}")
    assert gwen.refusal("PATCH", table.encounter, starts=["Bank", "Moon"]) == (422, "starts.1")
    for wrong in ({"place": "Moon"}, {"place": "Bridge", "count": 2}):
        assert gwen.refusal("POST", entrants, character=table.thug, **wrong) == (422, "place")
    assert gwen.get(table.encounter) == before


def test_ready_and_saved_fields_are_listed_and_used(table, gwen):
    assert "doorway" in [each["key"] for each in gwen.get("/ready-fields")["items"]]
    use = f"{table.encounter}/field"
    assert places(gwen.do("PUT", use, ready="doorway")) == ["Chamber", "Hall"]
    saved = gwen.post("fields", name="Ford", field=FIELD, starts=["Bridge", "Ridge"])
    assert gwen.refusal("POST", "fields", name="FORD", field=FIELD) == (422, "name")
    assert gwen.get("fields")["items"] == [saved]
    assert places(gwen.do("PUT", use, saved=saved["id"])) == ["Bridge", "Ridge"]
    gwen.do("DELETE", f"fields/{saved['id']}")
    assert gwen.refusal("PUT", use, saved=saved["id"]) == (422, "saved")


def test_a_question_puts_each_entry_in_its_place():
    assert [c.place for c in asked(question(place="Ridge")).setup.fighters] == ["Bank", "Ridge"]
    # Nobody can cross the gap, and nobody has a missile.
    assert answer_forecasts(json.dumps(question(place="Ridge")).encode())["draws"] == 1
    assert answer_forecasts(json.dumps(question(place="Bridge")).encode())["draws"] == 0


@pytest.mark.parametrize(
    ("given", "fault"),
    [
        *((question(FIELD | change), rf"^field\.{at}") for change, _, at in BAD),
        (question(place="Moon"), r"^sides.Foes\[0\].place: there is no place called “Moon”"),
        (question(place="Bridge", count=2), r"^sides.Foes\[0\].place: .* room for 1 of each side"),
        (question(None, place="Bank"), r"^sides.Foes\[0\].place: there is no field"),
    ],
)
def test_a_bad_question_is_refused_at_its_fault(given, fault):
    with pytest.raises(BadQuestionError, match=fault):
        asked(given)
