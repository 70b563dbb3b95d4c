"""No input causes a server error. Set FUZZ_EXAMPLES, to 100 say, for a longer search."""

import json
import os
import re
from contextlib import contextmanager
from datetime import timedelta
from urllib.parse import quote, urlencode

import httpx
import pytest
import schemathesis
from django.db import transaction
from hypothesis import HealthCheck, Phase, given, settings
from schemathesis import GenerationMode
from schemathesis.specs.openapi.checks import response_schema_conformance

from combat.rules.registry import SYSTEMS

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", "4"))
JUNK = [r'"\u0000"', r'"\ud800"', "9" * 30, "9" * 5000, "NaN", "[" * 17 + "]" * 17, "[" * 100_000]
NO_TIME = timedelta()


class Playground:
    """A running fight and a prepared one, with the API's schema narrowed to them."""

    def __init__(self, table, system):
        gm = self.gm = table.gm
        self.fight, prompt = table.fight, table.prompt()
        free, later = gm.post("party", name="Finn")["id"], gm.post(f"{table.encounter}/copy")
        item = gm.get("items")["items"][0]["id"]
        self.ids = {
            "campaign_id": gm.member.campaign_id,
            "member_id": table.player.member.pk,
            "character_id": free,
            "item_id": item,
            "encounter_id": later["id"],
            "entrant_id": later["entrants"][-1]["id"],
            "side": 1,
            "fight_id": table.id,
            "fighter_id": 2,
            "prompt_id": prompt["id"],
            "step": 1,
            "place": 0,
            "key": system,
            "role": "player",
            "deleted_id": gm.member.campaign_id,
        }
        answer = _object({control["name"]: {} for control in prompt["controls"]})
        self.schema = gm.get("/openapi.json")
        shapes = self.schema["components"]["schemas"]
        self.by_system = _narrow(shapes, gm.get(f"/systems/{system}"))
        real = {
            "character": {"enum": [free, table.thug]},
            "characters": {"const": [free]},
            "fighters": {"const": [2, 3]},
            "member": {"enum": [None, self.ids["member_id"]]},
            "answers": _object({prompt["id"]: answer}),
            "side": {"enum": [0, 1]},
        }
        for name in (
            "NewEntrant",
            "Latecomers",
            "PartyDeed",
            "CommonCorrection",
            "Assignment",
            "Answers",
        ):
            for case in shapes[name].get("anyOf", [shapes[name]]):
                case["properties"] |= {k: v for k, v in real.items() if k in case["properties"]}
        shapes["GearMove"]["properties"] |= {"item": {"enum": [None, item]}}
        shapes["Draft"]["properties"]["values"] = answer

    def operations(self):
        return [
            each.ok() for each in schemathesis.openapi.from_dict(self.schema).get_all_operations()
        ]

    def send(self, operation, body="", query="", **ids):
        address = operation.path.format(**self.ids | ids)
        method, text = operation.method.upper(), body.encode(errors="surrogatepass")
        return self.gm.client.generic(method, address, text, "application/json", QUERY_STRING=query)

    @contextmanager
    def rolled_back(self):
        with transaction.atomic():
            yield
            transaction.set_rollback(True)


def _object(properties):
    return {"type": "object", "properties": properties, "additionalProperties": False}


def _narrow(shapes, system):
    """Puts the system's own schemas into the requests that leave them open. Returns their names."""

    def adopted(schema):
        moved = json.loads(json.dumps(schema).replace("#/$defs/", "#/components/schemas/Own"))
        shapes.update({f"Own{name}": part for name, part in moved.pop("$defs", {}).items()})
        return moved

    own = {part: adopted(system[part]) for part in ("sheet", "state", "house_rules")}
    own["items"] = {"anyOf": [adopted(kind) for kind in system["items"].values()]}
    deeds = {key: adopted(deed["values"]) for key, deed in system["deeds"].items()}
    narrowed = set()
    for name, shape in shapes.items():
        sent = shape.get("additionalProperties") is False
        for field, schema in shape.get("properties", {}).items() if sent else ():
            if part := schema.get("x-system-schema"):
                narrowed.add(name)
                shape["properties"][field] = own.get(part, schema)
                shape["required"] = sorted({*shape.get("required", ()), field})
        if "deed" in shape.get("properties", ()):
            cases = [{"deed": {"const": key}, "values": values} for key, values in deeds.items()]
            shapes[name] = {
                "anyOf": [shape | {"properties": shape["properties"] | c} for c in cases]
            }
    return narrowed | {"Answers", "Draft", "Latecomers"}


@pytest.fixture
def playground(table, system):
    return Playground(table.start(), system)


def fuzz(playground, operation, mode):
    statuses = set()

    @settings(
        max_examples=EXAMPLES,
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
            if reply.status_code < 300 and "/fights/" in operation.path:
                going_on = playground.gm.send(
                    "POST", f"{playground.fight}/answers", {"defaults": True}
                )
                assert going_on.status_code in (200, 409)
        statuses.add(reply.status_code)
        received = httpx.Response(
            reply.status_code, headers=dict(reply.headers), content=reply.content
        )
        received.request, received.elapsed = httpx.Request("GET", "/"), NO_TIME
        case.validate_response(received, checks=[response_schema_conformance])

    send()
    return statuses


def test_schemathesis_finds_no_fault_in_any_operation(playground):
    never_found = set()
    for operation in playground.operations():
        statuses = fuzz(playground, operation, GenerationMode.POSITIVE)
        if operation.body or operation.query:
            statuses |= fuzz(playground, operation, GenerationMode.NEGATIVE)
        if statuses == {404}:
            never_found.add(operation.path.rpartition("/")[2])
    assert never_found == {"restore"}  # Nothing has been deleted.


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
