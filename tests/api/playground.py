"""What the API is fuzzed on, so that its requests get past 404."""

import json
from contextlib import contextmanager

import schemathesis
from django.db import transaction
from django.test import Client

from characters.campaigns.tokens import issue


class Playground:
    """A running fight and a prepared one, with the API's schema narrowed to them."""

    def __init__(self, table, system):
        gm = self.gm = table.gm
        prompt = table.prompt()
        study = gm.get("lab/studies")["items"][0]["key"]
        free, later = gm.post("party", name="Finn")["id"], gm.post(f"{table.encounter}/copy")
        item = gm.get("items")["items"][0]["id"]
        spare = table.player.post("party", name="Bryn")["id"]
        table.player.post(f"characters/{spare}/gear", item=item, to="carry")
        Client().post("/seat/", {"name": table.player.member.name})
        owner = gm.member.user
        owner.is_owner = True
        owner.save()
        issue(owner, "Spare")
        self.ids = {
            "token_id": gm.get("/tokens")["items"][0]["id"],
            "invitation_id": gm.post("/accounts/invitations")["id"],
            "study_key": study,
            "study_id": gm.post("lab/shared", study=study)["id"],
            "edit_id": gm.get("party/edits")["items"][0]["id"],
            "request_id": gm.get("seat-requests")["items"][0]["id"],
            "campaign_id": gm.member.campaign_id,
            "member_id": table.player.member.pk,
            "character_id": free,
            "item_id": item,
            "encounter_id": later["id"],
            "entrant_id": later["entrants"][-1]["id"],
            "field_id": gm.post("fields", name="Yard", field={"places": [{"name": "Yard"}]})["id"],
            "note_id": gm.post("journal/notes", text="Rain.")["id"],
            "kind": "note",
            "round_number": 1,
            "gift_id": 1,
            "which": "bestiary",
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
        described = gm.get(f"/systems/{system}")
        self.by_system = _narrow(shapes, described)
        real = {
            "character": {"enum": [free, table.thug]},
            "characters": {"const": [free]},
            "fighters": {"const": [2, 3]},
            "member": {"enum": [None, self.ids["member_id"]]},
            "answers": _object({prompt["id"]: answer}),
            "side": {"enum": [0, 1]},
            "foe": {"const": table.thug},
        }
        for name in (
            "NewEntrant",
            "Latecomers",
            "PartyDeed",
            "CommonCorrection",
            "Assignment",
            "Answers",
            "Boss",
            "CommonDeed",
            "FairQuestion",
            "QuickFight",
        ):
            for case in shapes[name].get("anyOf", [shapes[name]]):
                case["properties"] |= {k: v for k, v in real.items() if k in case["properties"]}
        shapes["GearMove"]["properties"] |= {
            "item": {"enum": [None, item]},
            "to": {"enum": ["weapon", "armour", "carry", "drop"]},
        }
        for name in ("Fights", "Playing", "FairQuestion", "PlayedComparison", "PlayedSweep"):
            shapes[name]["properties"]["fights"] = {"const": 1}
            shapes[name]["required"] = [*shapes[name].get("required", ()), "fights"]
        del shapes["Answers"]["properties"]["seen"]
        shapes["Roll"]["properties"]["dice"] = {"type": "string", "pattern": r"^[0-9]d[0-9]{1,3}$"}
        shapes["Condition"]["properties"]["to"] = {"enum": described["modifiable"]}
        for name in (name for name in shapes if name.endswith("Change")):
            shapes[name]["properties"].pop("revision", None)
        shapes["Draft"]["properties"]["values"] = answer

    def operations(self):
        return [
            each.ok() for each in schemathesis.openapi.from_dict(self.schema).get_all_operations()
        ]

    def send(self, operation, body="", query="", **ids):
        address = operation.path.format(**self.ids | ids)
        method, text = operation.method.upper(), body.encode(errors="surrogatepass")
        return self.gm.client.generic(method, address, text, "application/json", QUERY_STRING=query)

    def play_on(self, operation):
        """What was accepted must not break the fight that it went into."""
        if "/entrants" in operation.path:
            fight = self.gm.post(f"encounters/{self.ids['encounter_id']}/rehearse")["id"]
        elif "/fights/" in operation.path:
            fight = self.ids["fight_id"]
        else:
            return
        reply = self.gm.send("POST", f"fights/{fight}/answers", {"defaults": True, "run": True})
        assert reply.status_code in (200, 409)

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
        if sent and "deed" in shape.get("properties", ()):
            cases = [{"deed": {"const": key}, "values": values} for key, values in deeds.items()]
            shapes[name] = {
                "anyOf": [shape | {"properties": shape["properties"] | c} for c in cases]
            }
    return narrowed | {"Answers", "Draft", "Latecomers", "Condition", "GearMove"}
