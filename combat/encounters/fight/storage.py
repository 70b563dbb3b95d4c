"""A fight's record, log entries and sheets, to and from the database."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import get_args, get_type_hints

from django.db.models import QuerySet
from pydantic import BaseModel, TypeAdapter, ValidationError

from characters.common.precompiled import precompiled
from combat.encounters.fight.stored_record import StoredRecord
from combat.encounters.models import Encounter, Step, StoredSheet
from combat.rules.core.sheets import Sheet
from combat.rules.live.record import LogEntry, Record, Sheets, Snapshot, StoredEvent

RECORDS = TypeAdapter(Record)
STORED_RECORDS = TypeAdapter(StoredRecord)
ENTRIES = TypeAdapter(list[LogEntry])
OPENINGS = TypeAdapter(list[Snapshot])
FORMATS = get_args(get_type_hints(Record)["format"])
EMPTY = b"[]"


class NewerRelease(Exception):
    def __init__(self, sign: str) -> None:
        super().__init__(
            f"This data is from a newer release of Roundkeeper ({sign}). "
            "Nothing has been changed. Upgrade Roundkeeper to open it."
        )


class _Stamp(BaseModel):
    format: int


@dataclass(frozen=True)
class _BareEntry:
    told: StoredEvent
    round: int
    unseen: bool = False
    already_down: bool = False


BARE_ENTRIES = TypeAdapter(list[_BareEntry])


def packed(text: bytes, level: int = 3) -> bytes:
    return zlib.compress(text, level)


def packed_list(text: bytes, level: int = 3) -> bytes | None:
    """An empty one is stored as null, so that a query can pass over it."""
    return None if text == EMPTY else packed(text, level)


def unpacked(stored: bytes | memoryview | None) -> bytes:
    return zlib.decompress(stored) if stored else EMPTY


def check_format(record: bytes | memoryview) -> None:
    found = _Stamp.model_validate_json(unpacked(record)).format
    if found not in FORMATS:
        raise NewerRelease(f"a fight in format {found}")


def pack_record(record: Record) -> bytes:
    return packed(STORED_RECORDS.dump_json(StoredRecord.of(record)))


def record_of(step: Step) -> Record:
    try:
        return STORED_RECORDS.validate_json(unpacked(step.record)).whole()
    except ValidationError:
        check_format(step.record)
        raise


def pack_entries(entries: Sequence[LogEntry]) -> bytes | None:
    return packed_list(ENTRIES.dump_json(list(entries)), level=6)


def entries_of(step: Step) -> list[LogEntry]:
    return ENTRIES.validate_json(unpacked(step.entries))


def bare_entries_of(step: Step) -> list[LogEntry]:
    """Without their workings, which take most of the time to read."""
    bare = BARE_ENTRIES.validate_json(unpacked(step.entries))
    return [LogEntry(**vars(entry)) for entry in bare]


def pack_openings(openings: Sequence[Snapshot]) -> bytes | None:
    return packed_list(OPENINGS.dump_json(list(openings)))


def openings_of(step: Step) -> list[Snapshot]:
    return OPENINGS.validate_json(unpacked(step.openings))


def load_sheets(encounter: Encounter) -> Sheets:
    declared = encounter.campaign.rules.sheet
    return {row.digest: _sheet(declared, row.digest, row.json) for row in _stored(encounter.pk)}


@precompiled
def _stored(encounter_id: int) -> QuerySet[StoredSheet]:
    return StoredSheet.objects.filter(encounter_id=encounter_id)


def store_sheets(encounter: Encounter, sheets: Sheets) -> None:
    StoredSheet.objects.bulk_create(
        StoredSheet(encounter=encounter, digest=digest, json=sheet.model_dump_json())
        for digest, sheet in sheets.items()
    )


@lru_cache(1024)
def _sheet(declared: type[Sheet], digest: str, json: str) -> Sheet:
    sheet = declared.model_validate_json(json)
    # It keeps the name that it was stored under, even if a later release gives sheets more fields.
    vars(sheet)["digest"] = digest
    return sheet
