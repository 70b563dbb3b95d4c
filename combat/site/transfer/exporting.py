"""Writes a whole campaign. Rows are numbered from 1, so the file says nothing of the site."""

import gzip
from collections import defaultdict
from collections.abc import Iterable
from typing import Any, TypeVar

import msgspec
from django.db import connection, models, transaction

from characters.campaigns.models import Campaign
from characters.roster.models import Character
from combat.encounters.models import Encounter, Entrant, Spoil, Step
from combat.encounters.storage import ENTRIES, OPENINGS, RECORDS, entries_of, openings_of, record_of
from combat.site.transfer import documents
from combat.site.transfer.files import MB, Download
from combat.site.transfer.renumbering import GONE, Renumbering, prompts_in
from combat.site.transfer.studies import content_of, study_in

PartT = TypeVar("PartT", bound=documents.Part)

GZIPPED_FROM = 20 * MB


def export_campaign(campaign: Campaign) -> Download:
    rows = _Rows(campaign)
    text = msgspec.json.encode(rows.document())
    if len(text) < GZIPPED_FROM:
        return Download(campaign.name, ".json", text)
    return Download(campaign.name, ".json.gz", gzip.compress(text, 6, mtime=0))


class _Rows:
    def __init__(self, campaign: Campaign) -> None:
        """Reads everything at one moment. The slow work comes after, and holds up no fight."""
        is_outermost = not connection.in_atomic_block
        with transaction.atomic():
            if is_outermost and connection.vendor == "postgresql":
                connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
            self.campaign = Campaign.with_deleted.get(pk=campaign.pk)
            self.seats = list(campaign.members.order_by("pk"))
            self.items = list(campaign.items.order_by("pk"))
            characters = Character.with_deleted.filter(campaign=campaign).order_by("pk")
            self.characters = list(characters.prefetch_related("gear"))
            encounters = Encounter.with_deleted.filter(campaign=campaign).order_by("pk")
            self.encounters = list(encounters.prefetch_related("sheets"))
            self.studies = list(campaign.shared_studies.order_by("pk"))
            own = {"encounter__campaign": campaign}
            self.entrants = _by_encounter(Entrant.with_deleted.filter(**own).order_by("pk"))
            self.steps = _by_encounter(Step.objects.filter(**own).order_by("number"))
            self.spoils = _by_encounter(Spoil.objects.filter(**own).order_by("pk"))
        self.seat_ids, self.item_ids = _numbers(self.seats), _numbers(self.items)
        self.character_ids, self.encounter_ids = (
            _numbers(self.characters),
            _numbers(self.encounters),
        )
        self.renumbering = Renumbering(
            lambda pk: self.character_ids.get(pk, GONE), lambda pk: self.seat_ids.get(pk, GONE), str
        )

    def document(self) -> documents.CampaignFile:
        return _part(
            documents.CampaignFile,
            self.campaign,
            format=documents.FORMAT,
            kind="campaign",
            seats=[_part(documents.Seat, seat, id=self.seat_ids[seat.pk]) for seat in self.seats],
            items=[_part(documents.Item, item, id=self.item_ids[item.pk]) for item in self.items],
            characters=list(map(self._character, self.characters)),
            encounters=list(map(self._encounter, self.encounters)),
            studies=[self._study(msgspec.Raw(study.content)) for study in self.studies],
        )

    def _study(self, content: msgspec.Raw) -> msgspec.Raw:
        return msgspec.Raw(content_of(study_in(content, self.renumbering)))

    def _character(self, character: Character) -> documents.Character:
        gear = character.gear.all()
        return _part(
            documents.Character,
            character,
            id=self.character_ids[character.pk],
            player=self.seat_ids.get(character.player_id),
            gear=[_part(documents.Gear, each, item=self.item_ids[each.item_id]) for each in gear],
            held_by=self.encounter_ids.get(character.held_by),
        )

    def _encounter(self, encounter: Encounter) -> documents.Encounter:
        renumbered = self.renumbering.character
        revisions = {renumbered(int(pk)): n for pk, n in encounter.revisions.items()}
        sheets = {sheet.digest: msgspec.Raw(sheet.json) for sheet in encounter.sheets.all()}
        return _part(
            documents.Encounter,
            encounter,
            id=self.encounter_ids[encounter.pk],
            revisions=dict(sorted(revisions.items())),
            entrants=[
                _part(documents.Entrant, entrant, character=renumbered(entrant.character_id))
                for entrant in self.entrants[encounter.pk]
            ],
            sheets=dict(sorted(sheets.items())),
            steps=list(map(self._step, self.steps.pop(encounter.pk, []))),
            spoils=[
                _part(documents.Spoil, spoil, character=self.character_ids.get(spoil.character_id))
                for spoil in self.spoils[encounter.pk]
            ],
        )

    def _step(self, step: Step) -> documents.Step:
        record = self.renumbering.record(record_of(step))
        for prompt in prompts_in(record):
            prompt.id = ""
        return _part(
            documents.Step,
            step,
            member=self.seat_ids.get(step.member_id),
            record=msgspec.Raw(RECORDS.dump_json(record)),
            entries=msgspec.Raw(ENTRIES.dump_json(self.renumbering.entries(entries_of(step)))),
            openings=msgspec.Raw(OPENINGS.dump_json(self.renumbering.snapshots(openings_of(step)))),
        )


def _part(shape: type[PartT], row: models.Model, **given: Any) -> PartT:
    """Every field that is not given is the row's own."""
    own = {key: getattr(row, key) for key in shape.__struct_fields__ if key not in given}
    return shape(**own, **given)


def _numbers(rows: Iterable[models.Model]) -> dict[int | None, int]:
    return {row.pk: number for number, row in enumerate(rows, 1)}


def _by_encounter(rows: Iterable[Any]) -> dict[int, list[Any]]:
    grouped = defaultdict(list)
    for row in rows:
        grouped[row.encounter_id].append(row)
    return grouped
