"""A character's wounds, in each fight and between them."""

from datetime import datetime

from django.db.models import QuerySet

from characters.campaigns.models import Member
from characters.roster.access import may_change
from characters.roster.models import Character, Incident
from combat.encounters.fight.steps import fights_for
from combat.encounters.models import WoundHistory
from combat.encounters.recap.wound_histories import ACCOUNTS, Account


def wound_histories_of(member: Member, character: Character) -> QuerySet[WoundHistory]:
    """Those that the member may know of, the latest first."""
    wound_histories = WoundHistory.objects.filter(
        character=character, encounter__in=fights_for(member)
    )
    if not may_change(member, character):
        wound_histories = wound_histories.filter(recognised=True)
    return wound_histories.select_related("encounter").order_by("-encounter__started", "-pk")


def entries_of(member: Member, character: Character) -> list[WoundHistory | Incident]:
    """The latest first."""
    incidents = character.incidents.order_by("-pk")
    entries: list[WoundHistory | Incident] = [*incidents, *wound_histories_of(member, character)]
    return sorted(entries, key=_when, reverse=True)


def _when(entry: WoundHistory | Incident) -> datetime:
    if isinstance(entry, Incident):
        return entry.happened
    assert entry.encounter.started
    return entry.encounter.started


def account_for(member: Member, wound_history: WoundHistory) -> Account:
    return ACCOUNTS.validate_python(
        wound_history.for_gms if member.is_gm else wound_history.for_players
    )
