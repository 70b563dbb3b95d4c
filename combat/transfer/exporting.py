"""Writes a whole campaign. Rows are numbered from 1, so the file says nothing of the site."""

import gzip
import io
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

import msgspec
from django.db import models

from characters.campaigns.models import Campaign
from characters.pictures.storing import in_use
from characters.roster.models import Character
from combat.backups.moment import at_one_moment
from combat.encounters.fight import storage
from combat.encounters.models import Encounter, Entrant, Loot, SavedField, Step
from combat.formats.stamps import unstamped
from combat.formats.upgrades import FORMAT
from combat.journal.models import Note
from combat.lab.sharing import STUDIES, study_from
from combat.transfer import documents
from combat.transfer.files import MB, Download
from combat.transfer.renumbering import GONE, Renumbering

PartT = TypeVar("PartT", bound=documents.Part)

GZIPPED_FROM = 20 * MB
STEPS_AT_ONCE = 100
GAP = b"\0"
"""Marks where a long list goes. No JSON holds it."""


def export_campaign(campaign: Campaign) -> Download:
    """The history is read and packed as it goes, so little more than the file is ever held."""
    with at_one_moment():
        text, file = _Rows(campaign).text(), io.BytesIO()
        for piece in text:
            file.write(piece)
            if file.tell() >= GZIPPED_FROM:
                return Download(campaign.name, ".json.gz", _gzipped(file.getvalue(), text))
    return Download(campaign.name, ".json", file.getvalue())


def _gzipped(start: bytes, rest: Iterable[bytes]) -> bytes:
    with gzip.GzipFile(fileobj=(file := io.BytesIO()), mode="wb", compresslevel=6, mtime=0) as out:
        out.write(start)
        out.writelines(rest)
    return file.getvalue()


class _Rows:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = Campaign.with_deleted.get(pk=campaign.pk)
        self.seats = list(campaign.members.order_by("pk"))
        self.items = list(campaign.items.order_by("pk"))
        characters = Character.with_deleted.filter(campaign=campaign).order_by("pk")
        self.characters = list(characters.prefetch_related("gear", "edits", "incidents"))
        self.encounters = list(Encounter.with_deleted.filter(campaign=campaign).order_by("pk"))
        own = {"encounter__campaign": campaign}
        self.entrants = _by_encounter(Entrant.with_deleted.filter(**own).order_by("pk"))
        self.gifts = _by_encounter(Loot.objects.filter(**own).order_by("pk"))
        self.pictures = list(in_use(campaign).order_by("made", "pk"))
        self.picture_ids = _numbers(self.pictures)
        self.seat_ids = _numbers(self.seats)
        self.item_ids = _numbers(self.items)
        self.character_ids = _numbers(self.characters)
        self.encounter_ids = _numbers(self.encounters)
        self.renumbering = Renumbering(
            lambda pk: self.character_ids.get(pk, GONE), lambda pk: self.seat_ids.get(pk, GONE)
        )

    def text(self) -> Iterator[bytes]:
        shared = self.campaign.shared_studies.order_by("pk")
        studies = [self.renumbering.study(study_from(row.content)) for row in shared]
        notes = Note.with_deleted.filter(campaign=self.campaign).order_by("pk")
        document = _part(
            documents.CampaignFile,
            self.campaign,
            format=FORMAT,
            kind="campaign",
            seats=[_part(documents.Seat, seat, id=self.seat_ids[seat.pk]) for seat in self.seats],
            items=[_part(documents.Item, item, id=self.item_ids[item.pk]) for item in self.items],
            characters=list(map(self._character, self.characters)),
            encounters=[msgspec.Raw(GAP)],
            fields=[
                _part(documents.SavedField, saved, id=n, map=self.picture_ids.get(saved.map_id))
                for n, saved in enumerate(SavedField.with_deleted.filter(campaign=self.campaign), 1)
            ],
            pictures=[
                documents.Picture(id=self.picture_ids[each.pk], content=bytes(each.content))
                for each in self.pictures
            ],
            studies=[msgspec.Raw(STUDIES.dump_json(study)) for study in studies],
            notes=[_part(documents.Note, note) for note in notes],
        )
        return _filled(document, map(self._encounter, self.encounters))

    def _character(self, character: Character) -> documents.Character:
        gear = character.gear.all()
        return _part(
            documents.Character,
            character,
            id=self.character_ids[character.pk],
            player=self.seat_ids.get(character.player_id),
            portrait=self.picture_ids.get(character.portrait_id),
            gear=[_part(documents.Gear, each, item=self.item_ids[each.item_id]) for each in gear],
            held_by=self.encounter_ids.get(character.held_by),
            edits=[_part(documents.SheetEdit, each) for each in _in_order(character.edits)],
            incidents=[_part(documents.Incident, each) for each in _in_order(character.incidents)],
        )

    def _encounter(self, encounter: Encounter) -> Iterator[bytes]:
        renumbered = self.renumbering.character
        revisions = {renumbered(int(pk)): n for pk, n in encounter.revisions.items()}
        origins = {
            int(fighter): self.character_ids[face["character"]]
            for fighter, face in encounter.faces.items()
            if face["character"] in self.character_ids
        }
        sheets = {
            row.digest: msgspec.Raw(unstamped("sheet", row.json.encode()))
            for row in encounter.sheets.all()
        }
        part = _part(
            documents.Encounter,
            encounter,
            id=self.encounter_ids[encounter.pk],
            map=self.picture_ids.get(encounter.map_id),
            revisions=dict(sorted(revisions.items())),
            origins=dict(sorted(origins.items())),
            entrants=[
                _part(documents.Entrant, entrant, character=renumbered(entrant.character_id))
                for entrant in self.entrants[encounter.pk]
            ],
            sheets=dict(sorted(sheets.items())),
            steps=[msgspec.Raw(GAP)],
            spoils=[
                _part(documents.Loot, gift, character=self.character_ids.get(gift.character_id))
                for gift in self.gifts[encounter.pk]
            ],
        )
        steps = encounter.steps.order_by("number").iterator(STEPS_AT_ONCE)
        return _filled(part, ([msgspec.json.encode(self._step(step))] for step in steps))

    def _step(self, step: Step) -> documents.Step:
        record = self.renumbering.record(storage.stored_record_of(step))
        entries = self.renumbering.entries(storage.entries_of(step))
        openings = self.renumbering.openings(storage.openings_of(step))
        return _part(
            documents.Step,
            step,
            member=self.seat_ids.get(step.member_id),
            record=msgspec.Raw(storage.RECORDS.dump_json(record)),
            entries=msgspec.Raw(storage.ENTRIES.dump_json(entries)),
            openings=msgspec.Raw(storage.OPENINGS.dump_json(openings)),
        )


def _filled(part: documents.Part, members: Iterable[Iterable[bytes]]) -> Iterator[bytes]:
    """The part's text, with the text of each member of a list in its gap."""
    before, after = msgspec.json.encode(part).split(GAP)
    yield before
    for place, member in enumerate(members):
        yield b"," if place else b""
        yield from member
    yield after


def _part(shape: type[PartT], row: models.Model, **given: Any) -> PartT:
    """Every field that is not given is the row's own."""
    own = {key: getattr(row, key) for key in shape.__struct_fields__ if key not in given}
    return shape(**own, **given)


def _in_order(related: Any) -> list[models.Model]:
    return sorted(related.all(), key=lambda row: row.pk)


def _numbers(rows: Iterable[models.Model]) -> dict[object, int]:
    return {row.pk: number for number, row in enumerate(rows, 1)}


def _by_encounter(rows: Iterable[Any]) -> dict[int, list[Any]]:
    grouped = defaultdict(list)
    for row in rows:
        grouped[row.encounter_id].append(row)
    return grouped
