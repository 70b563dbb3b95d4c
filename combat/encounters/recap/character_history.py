"""A character's wounds, in each fight and between them."""

from datetime import datetime

from django.db.models import QuerySet

from characters.campaigns.models import Member
from characters.roster.access import may_change
from characters.roster.models import Character, Incident
from combat.encounters.fight.steps import fights_for
from combat.encounters.models import Ordeal
from combat.encounters.recap.wound_histories import ACCOUNTS, Account


def ordeals_of(member: Member, character: Character) -> QuerySet[Ordeal]:
    """Those that the member may know of, the latest first."""
    ordeals = Ordeal.objects.filter(character=character, encounter__in=fights_for(member))
    if not may_change(member, character):
        ordeals = ordeals.filter(recognised=True)
    return ordeals.select_related("encounter").order_by("-encounter__started", "-pk")


def entries_of(member: Member, character: Character) -> list[Ordeal | Incident]:
    """The latest first."""
    incidents = character.incidents.order_by("-pk")
    entries: list[Ordeal | Incident] = [*incidents, *ordeals_of(member, character)]
    return sorted(entries, key=_when, reverse=True)


def _when(entry: Ordeal | Incident) -> datetime:
    if isinstance(entry, Incident):
        return entry.happened
    assert entry.encounter.started
    return entry.encounter.started


def account_for(member: Member, ordeal: Ordeal) -> Account:
    return ACCOUNTS.validate_python(ordeal.for_gms if member.is_gm else ordeal.for_players)
