"""No input causes a server error. Set FUZZ_EXAMPLES, to 100 say, for a longer search."""

import json
import os
import re
from datetime import timedelta
from urllib.parse import quote, urlencode

import httpx
import pytest
from hypothesis import HealthCheck, Phase, given, settings
from schemathesis import GenerationMode
from schemathesis.specs.openapi.checks import response_schema_conformance

from combat.lab.api import waiting
from combat.rules.registry import SYSTEMS
from tests.api.playground import Playground

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", "3"))
JUNK = [r'"\u0000"', r'"\ud800"', "9" * 30, "9" * 5000, "NaN", "[" * 17 + "]" * 17, "[" * 100_000]
NO_TIME = timedelta()


@pytest.fixture
def playground(table, system, monkeypatch):
    monkeypatch.setattr(waiting, "LONGEST_SECONDS", 0)
    monkeypatch.setattr(waiting, "LATER_SECONDS", 0)
    return Playground(table.start(), system)


def fuzz(playground, operation, mode):
    statuses = set()

    @settings(
        max_examples=EXAMPLES if operation.body or operation.query else 1,
        derandomize=True,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(operation.as_strategy(mode))
    def send(case):
        body = case.body if isinstance(case.body, dict | list | str | int | float) else None
        query = urlencode(case.query or {}, doseq=True, errors="surrogatepass")
        with playground.rolled_back():
            reply = playground.send(operation, "" if body is None else json.dumps(body), query)
            assert reply.status_code < 500, reply.text
            if reply.status_code < 300 and operation.body:
                playground.play_on(operation)
        statuses.add(reply.status_code)
        received = httpx.Response(
            reply.status_code, headers=dict(reply.headers), content=reply.content
        )
        received.request, received.elapsed = httpx.Request("GET", "http://testserver"), NO_TIME
        if "Content-Disposition" not in reply:
            case.validate_response(received, checks=[response_schema_conformance])

    send()
    return statuses


def test_schemathesis_finds_no_fault_in_any_operation(playground):
    never_found = set()
    for operation in playground.operations():
        if any(body.media_type != "application/json" for body in operation.body):
            continue  # Bad files have tests of their own.
        statuses = fuzz(playground, operation, GenerationMode.POSITIVE)
        if operation.body or operation.query:
            statuses |= fuzz(playground, operation, GenerationMode.NEGATIVE)
        if statuses == {404}:
            never_found.add(operation.path.rpartition("/")[2])
    assert never_found == {"restore", "{deleted_id}"}  # Nothing has been deleted.


@pytest.mark.parametrize("system", [key for key in SYSTEMS if key != "therion"])
def test_schemathesis_finds_no_fault_with_another_systems_schemas(playground):
    statuses = set()
    for operation in playground.operations():
        sent = json.dumps(operation.definition.raw.get("requestBody", {}))
        if playground.by_system & set(re.findall(r'schemas/(\w+)"', sent)):
            statuses |= fuzz(playground, operation, GenerationMode.POSITIVE)
    assert {200, 201} <= statuses


def test_junk_in_a_body_is_refused(playground):
    for operation in playground.operations():
        for junk in JUNK if operation.body else ():
            for body in (junk, f'{{"name": {junk}}}', f"{{{junk}: 1}}"):
                assert playground.send(operation, body).status_code == 422, (
                    operation.label,
                    junk[:20],
                )


def test_junk_in_an_address_finds_nothing(playground):
    words = [quote(junk, errors="surrogatepass") for junk in ("\0", "\ud800", "9" * 30, "9" * 5000)]
    for operation in playground.operations():
        for word in words:
            for name in re.findall(r"{(.+?)}", operation.path):
                reply = playground.send(operation, **{name: word})
                assert reply.status_code in (404, 409, 422), (operation.label, name)
                assert reply.json()["detail"]
            for parameter in operation.query:
                reply = playground.send(operation, query=f"{parameter.name}={word}")
                assert reply.status_code in (200, 409, 422), (operation.label, parameter.name)


@pytest.mark.parametrize(
    ("name", "words"),
    [(r'"\u0000"', "NUL"), (r'"\ud800"', "surrogate"), (f'"{"a" * 3_000_000}"', "2 MB")],
    ids=range(3),
)
def test_a_refusal_says_what_is_wrong(gwen, name, words):
    reply = gwen.send("POST", "party", f'{{"name": {name}}}')
    assert (reply.status_code, words in reply.json()["detail"]) == (422, True)


def test_an_id_past_64_bits_is_refused_in_words(playground):
    hero, fighter = playground.ids["character_id"], "fights/{fight_id}/fighters"
    for huge in (2**63, -(2**63) - 1, str(2**64)):
        for operation in playground.operations():
            for name in re.findall(r"{(.+?)}", operation.path):
                if isinstance(playground.ids[name], int):
                    reply = playground.send(operation, **{name: huge})
                    assert (reply.status_code, "detail" in reply.json()) == (404, True), name
        for method, path, body in [
            ("GET", "party", {"offset": huge}),
            ("GET", "fights/{fight_id}/log", {"before": huge}),
            ("PUT", "characters/{character_id}/player", {"member": huge}),
            ("POST", "characters/{character_id}/gear", {"item": huge, "to": "carry"}),
            ("PATCH", "characters/{character_id}", {"revision": huge}),
            ("POST", "encounters/{encounter_id}/entrants", {"character": huge}),
            ("PATCH", "encounters/{encounter_id}/entrants/{entrant_id}", {"side": huge}),
            ("POST", fighter, {"character": huge}),
            ("POST", fighter, {"character": hero, "side": huge}),
            ("PATCH", fighter, {"fighters": [huge], "standing": {"hidden": True}}),
            ("PATCH", f"{fighter}/2", {"standing": {"player": huge}}),
            ("PATCH", f"{fighter}/2", {"standing": {"target": huge}}),
            ("POST", "fights/{fight_id}/undo", {"seen": huge}),
        ]:
            reply = playground.gm.send(method, path.format(**playground.ids), body)
            assert (reply.status_code, "detail" in reply.json()) == (422, True), (path, body)
