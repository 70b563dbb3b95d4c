"""A character's wounds, in each fight and between them."""

from datetime import datetime

from django.db.models import Q, QuerySet

from characters.campaigns.models import Member
from characters.roster.models import Character, Incident
from combat.encounters.fight.steps import fights_for
from combat.encounters.models import WoundHistory
from combat.encounters.recap.wound_histories import ACCOUNTS, Account


def known_wound_histories(member: Member) -> QuerySet[WoundHistory]:
    known = WoundHistory.objects.filter(encounter__in=fights_for(member))
    return known if member.is_gm else known.filter(Q(recognised=True) | Q(character__player=member))


def wound_histories_of(member: Member, character: Character) -> QuerySet[WoundHistory]:
    """Those that the member may know of, the latest first."""
    his = known_wound_histories(member).filter(character=character)
    return his.select_related("encounter").order_by("-encounter__started", "-pk")


def entries_of(member: Member, character: Character) -> list[WoundHistory | Incident]:
    """The latest first."""
    incidents = character.incidents.order_by("-pk")
    entries: list[WoundHistory | Incident] = [*incidents, *wound_histories_of(member, character)]
    return sorted(entries, key=when, reverse=True)


def when(entry: WoundHistory | Incident) -> datetime:
    if isinstance(entry, Incident):
        return entry.happened
    assert entry.encounter.started
    return entry.encounter.started


def account_for(member: Member, wound_history: WoundHistory) -> Account:
    return ACCOUNTS.validate_python(
        wound_history.for_gms if member.is_gm else wound_history.for_players
    )
