"""Where each kind of entry is kept, and which of them a member may read."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import Count, F, Min, QuerySet, Sum

from characters.campaigns.models import Member
from characters.roster.edits.undoing import edits_of
from characters.roster.edits.wording import in_words
from characters.roster.models import Incident, SheetEdit
from combat.encounters.fight.steps import fights_for
from combat.encounters.models import Encounter, Loot, Status
from combat.encounters.recap.character_history import account_for, known_wound_histories
from combat.journal import entries, notes
from combat.journal.models import Note


@dataclass(frozen=True)
class Source:
    label: str
    rows: Callable[[Member], QuerySet[Any]]
    """One for each entry that he may read, with its time as `at` and a number as `key`."""
    read: Callable[[Member, Sequence[int]], Mapping[int, entries.JournalEntry]]
    """The entries for some of those keys, in a fixed number of queries."""
    for_players: bool = True


def _fights(member: Member) -> QuerySet[Encounter]:
    return fights_for(member).filter(rehearsal=False).annotate(at=F("started"), key=F("pk"))


def _read_fights(member: Member, keys: Sequence[int]) -> dict[int, entries.FightEntry]:
    party, loot = defaultdict(list), defaultdict(list)
    histories = known_wound_histories(member).filter(encounter__in=keys, character__deleted=None)
    for each in histories.annotate(name=F("character__name")).order_by("character__sort_key"):
        state = account_for(member, each).state
        party[each.encounter_id].append(entries.Veteran(each.character_id, each.name, state))
    gifts = Loot.objects.filter(encounter__in=keys).values("encounter", "item", "character__name")
    shares = gifts.annotate(items=Count("pk"), counted=Sum("amount"), first=Min("pk"))
    for gift in shares.order_by("first"):
        count = gift["counted"] or gift["items"]
        loot[gift["encounter"]].append(
            entries.LootShare(gift["item"], count, gift["character__name"])
        )
    fights = _fights(member).filter(pk__in=keys).values_list("pk", "started", "name", "status")
    return {
        pk: entries.FightEntry(at, pk, name, status == Status.ENDED, party[pk], loot[pk])
        for pk, at, name, status in fights
        if at
    }


def _incidents(member: Member) -> QuerySet[Incident]:
    return Incident.objects.filter(character__campaign=member.campaign, character__deleted=None)


def _deeds(member: Member) -> QuerySet[Any]:
    """What is done to several at once happens to each of them at the same instant."""
    return _incidents(member).values("label", at=F("happened")).annotate(key=Min("pk"))


def _read_deeds(member: Member, keys: Sequence[int]) -> dict[int, entries.DeedEntry]:
    instants = Incident.objects.filter(pk__in=keys).values("happened")
    found = _incidents(member).filter(happened__in=instants).annotate(name=F("character__name"))
    together = defaultdict(list)
    for incident in found.order_by("pk"):
        together[incident.happened, incident.label].append(incident)
    return {
        group[0].pk: entries.DeedEntry(at, label, [_patient(each, each.name) for each in group])
        for (at, label), group in together.items()
    }


def _patient(incident: Incident, name: str) -> entries.Patient:
    lines = [line["text"] for line in incident.lines]
    return entries.Patient(incident.character_id, name, incident.outcome, lines)


def _notes(member: Member) -> QuerySet[Note]:
    written = member.campaign.journal_notes.annotate(at=F("written"), key=F("pk"))
    return written if member.is_gm else written.filter(shown=True)


def note_entry(note: Note) -> entries.NoteEntry:
    revision = notes.revision(note)
    return entries.NoteEntry(
        note.written, note.pk, note.by, note.text, note.shown, revision, note.rolled
    )


def _read_notes(member: Member, keys: Sequence[int]) -> dict[int, entries.NoteEntry]:
    return {note.pk: note_entry(note) for note in _notes(member).filter(pk__in=keys)}


def _edits(gm: Member) -> QuerySet[SheetEdit]:
    return edits_of(gm).annotate(at=F("made"), key=F("pk"))


def _read_edits(gm: Member, keys: Sequence[int]) -> dict[int, entries.EditEntry]:
    return {
        e.pk: entries.EditEntry(
            e.made, e.pk, e.by, e.character_id, e.character.name, in_words(e), e.taken_back
        )
        for e in edits_of(gm).filter(pk__in=keys)
    }


SOURCES = {
    "note": Source("Notes", _notes, _read_notes),
    "fight": Source("Fights", _fights, _read_fights),
    "deed": Source("Between fights", _deeds, _read_deeds),
    "edit": Source("Changes", _edits, _read_edits, for_players=False),
}


def sources_for(member: Member) -> dict[str, Source]:
    return {kind: each for kind, each in SOURCES.items() if member.is_gm or each.for_players}
