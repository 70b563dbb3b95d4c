"""A fight's record, log entries and sheets, to and from the database."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from django.db.models import QuerySet
from pydantic import TypeAdapter

from characters.common.precompiled import precompiled
from combat.encounters.fight.stored_record import StoredRecord
from combat.encounters.models import Encounter, Step, StoredSheet
from combat.formats.stamps import stamped, unstamped
from combat.formats.upgrades import Part
from combat.rules.core.sheets import Sheet
from combat.rules.live.record import LogEntry, Record, Sheets, Snapshot, StoredEvent

RECORDS = TypeAdapter(StoredRecord)
ENTRIES = TypeAdapter(list[LogEntry])
OPENINGS = TypeAdapter(list[Snapshot])


@dataclass(frozen=True)
class _BareEntry:
    told: StoredEvent
    round: int
    unseen: bool = False
    already_down: bool = False


BARE_ENTRIES = TypeAdapter(list[_BareEntry])


def packed(text: bytes, level: int = 3) -> bytes:
    return zlib.compress(stamped(text), level)


def unpacked(part: Part, stored: bytes | memoryview | None) -> bytes:
    """An empty list is stored as null, so that a query can pass over it."""
    return unstamped(part, zlib.decompress(stored)) if stored else b"[]"


def pack_record(record: Record) -> bytes:
    return packed(RECORDS.dump_json(StoredRecord.of(record)))


def stored_record_of(step: Step) -> StoredRecord:
    return RECORDS.validate_json(unpacked("record", step.record))


def record_of(step: Step) -> Record:
    return stored_record_of(step).whole()


def pack_entries(entries: Sequence[LogEntry]) -> bytes | None:
    return packed(ENTRIES.dump_json(list(entries)), level=6) if entries else None


def entries_of(step: Step) -> list[LogEntry]:
    return ENTRIES.validate_json(unpacked("entries", step.entries))


def bare_entries_of(step: Step) -> list[LogEntry]:
    """Without their workings, which take most of the time to read."""
    bare = BARE_ENTRIES.validate_json(unpacked("entries", step.entries))
    return [LogEntry(**vars(entry)) for entry in bare]


def pack_openings(openings: Sequence[Snapshot]) -> bytes | None:
    return packed(OPENINGS.dump_json(list(openings))) if openings else None


def openings_of(step: Step) -> list[Snapshot]:
    return OPENINGS.validate_json(unpacked("openings", step.openings))


def load_sheets(encounter: Encounter) -> Sheets:
    campaign = encounter.campaign
    return {
        row.digest: _sheet(campaign.pk, campaign.rules.sheet, row.digest, row.json)
        for row in _stored(encounter.pk)
    }


@precompiled
def _stored(encounter_id: int) -> QuerySet[StoredSheet]:
    return StoredSheet.objects.filter(encounter_id=encounter_id)


def store_sheets(encounter: Encounter, sheets: Sheets) -> None:
    texts = {digest: stamped(sheet.model_dump_json().encode()) for digest, sheet in sheets.items()}
    StoredSheet.objects.bulk_create(
        StoredSheet(encounter=encounter, digest=digest, json=text.decode())
        for digest, text in texts.items()
    )


@lru_cache(1024)
def _sheet(_campaign_id: int, declared: type[Sheet], digest: str, stored: str) -> Sheet:
    """A sheet remembers what is worked out from it, so no two campaigns may share one."""
    sheet = declared.model_validate_json(unstamped("sheet", stored.encode()))
    # It keeps the name that it was stored under, even if a later release gives sheets more fields.
    vars(sheet)["digest"] = digest
    return sheet
