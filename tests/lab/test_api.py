"""The API's odds and forecasts, which run in real worker processes."""

import json

import pytest

from combat.lab import workers as bounds
from combat.rules.queries.answers import answer_forecasts

# 30%, and 5 for each point of a +2 modifier, less as much again for the defender's Dodge.
PUNCH = {"system": "therion"}
PUNCHED = {"outcomes": {"hit:3": "3/10", "miss": "7/10"}}
BRAWL = {"system": "therion", "fights": 150, "sides": {"Us": [{}], "Them": [{"count": 2}]}}


def ask(client, path, question):
    return client.post(f"/api/{path}", question, content_type="application/json")


def test_any_signed_in_user_gets_odds(player_client):
    assert ask(player_client, "odds", PUNCH).json() == PUNCHED
    assert ask(player_client, "odds", [PUNCH, PUNCH]).json() == [PUNCHED, PUNCHED]


def test_a_forecast_is_the_commands_own(gm_client):
    assert ask(gm_client, "forecast", BRAWL).json() == answer_forecasts(json.dumps(BRAWL).encode())


@pytest.mark.parametrize(
    ("path", "question", "named"),
    [
        ("odds", PUNCH | {"attacker": {"sheet": {"weapon": "Spork"}}}, "Spork"),
        ("odds", "{", "not JSON"),
        ("odds", " " * 2_200_000, "2 MB"),
        ("odds", " " * 3_000_000, "2 MB"),
        ("forecast", BRAWL | {"fihgts": 1}, "fihgts"),
        ("forecast", BRAWL | {"fights": 200_000}, "400,000"),
    ],
    ids=range(6),
)
def test_a_fault_is_named(gm_client, path, question, named):
    response = ask(gm_client, path, question)
    assert response.status_code == 422
    assert named in response.json()["detail"]


def test_a_question_past_the_bounds_is_turned_away(gm_client, monkeypatch):
    monkeypatch.setattr(bounds, "MOST_AT_ONCE", 0)
    assert ask(gm_client, "odds", PUNCH).status_code == 429


def test_a_forecast_that_overruns_is_stopped_and_the_next_is_answered(gm_client, monkeypatch):
    with monkeypatch.context() as briefly:
        briefly.setattr(bounds, "LONGEST_SECONDS", 0)
        assert ask(gm_client, "forecast", BRAWL | {"fights": 100_000}).status_code == 503
    assert ask(gm_client, "odds", PUNCH).json() == PUNCHED


def references(part):
    if isinstance(part, dict) and "$ref" in part:
        yield part["$ref"]
    elif isinstance(part, dict | list):
        for each in part.values() if isinstance(part, dict) else part:
            yield from references(each)


def test_every_reference_in_the_schema_leads_somewhere(client):
    schema = client.get("/api/openapi.json").json()
    found = set(references(schema))
    assert any(reference.endswith("/ForecastQuestion") for reference in found)
    for reference in found:
        part = schema
        for step in reference.split("/")[1:]:
            part = part[step.replace("~1", "/")]
        assert "type" in part or "title" in part


def test_the_manual_describes_requests_and_objects_without_a_script(client):
    page = client.get("/api/docs").text
    assert "/api/forecast" in page
    assert 'id="ForecastQuestion"' in page
    assert "<script" not in page
