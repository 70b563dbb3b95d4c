"""Changes every id within a fight's record and log, so that a copy never points to its original.

It works on plain JSON, which is many times quicker to read and write than the rules' types.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from msgspec import Raw
from msgspec.json import decode, encode

from combat.encounters.fight.standing import Standing
from combat.rules.live.corrections import Corrected, Enters
from combat.transfer.files import BadFile

Json = dict[str, Any]
# Prompts and workings are most of a step, and their insides need not be read.
Unread = dict[str, Raw]

GONE = -1
"""The id of someone who was deleted for good. It is no row's, here or anywhere."""

CORRECTABLE = {*Standing.model_fields, "orders"}


@dataclass(frozen=True)
class Renumbering:
    character: Callable[[int], int]
    member: Callable[[int], int]
    sheet: Callable[[str], str] = str
    prompt: Callable[[], str] = str

    def record(self, text: bytes) -> bytes:
        record: Json = {
            key: decode(part, type=list[Unread] if key in ("prompts", "sealed") else Any)
            for key, part in decode(text, type=Unread).items()
        }
        self._snapshots([record["start"], record["now"]])
        told = [*record.get("exchange", {}).get("told", {}).values()]
        prompts = [*record.get("prompts", ()), *record.get("sealed", ())]
        if proposal := record.get("proposal"):
            told += [entry["told"] for entry in proposal["entries"]]
            prompts += proposal["throws"]
        for each in told:
            self._told(each)
        for prompt in prompts:
            prompt["id"] = self.prompt()
        return encode(record)

    def entries(self, text: bytes) -> bytes:
        entries = decode(text, type=list[Unread])
        return encode([entry | {"told": self._told(decode(entry["told"]))} for entry in entries])

    def openings(self, text: bytes) -> bytes:
        return encode(self._snapshots(decode(text)))

    def study(self, text: bytes | str) -> bytes:
        study = decode(text)
        self._snapshots([setup["start"] for setup in study.get("cases", {}).values()])
        return encode(study)

    def _snapshots(self, snapshots: list[Json]) -> list[Json]:
        for snapshot in snapshots:
            # Back in order, since a tool that sorts a file's keys puts 10 before 2.
            combatants = snapshot["combatants"]
            snapshot["combatants"] = {id_: combatants[id_] for id_ in sorted(combatants, key=int)}
            for combatant in combatants.values():
                self._fighter(combatant)
        return snapshots

    def _told(self, told: Json) -> Json:
        fields = told["fields"]
        if told["kind"] == Enters.kind:
            self._fighter(fields["combatant"])
        elif told["kind"] == Corrected.kind:
            particulars = fields.get("particulars", {})
            for key in particulars.keys() - CORRECTABLE:
                raise BadFile(f"A correction cannot change “{key[:60]}”.")
            self._fighter(particulars)
            self._fighter(fields)
        return told

    def _fighter(self, fields: Json) -> None:
        if character := fields.get("character"):
            fields["character"] = self.character(character)
        if player := fields.get("player"):
            fields["player"] = self.member(player)
        if sheet := fields.get("sheet"):
            fields["sheet"] = self.sheet(sheet)
