"""A character's wounds, fight by fight."""

from django.db.models import QuerySet

from characters.campaigns.models import Member
from characters.roster.access import may_change
from characters.roster.models import Character
from combat.encounters.afterwards.ordeals import ACCOUNTS, Account
from combat.encounters.models import Ordeal
from combat.encounters.steps import fights_for


def ordeals_of(member: Member, character: Character) -> QuerySet[Ordeal]:
    """Those that the member may know of, the latest first."""
    ordeals = Ordeal.objects.filter(character=character, encounter__in=fights_for(member))
    if not may_change(member, character):
        ordeals = ordeals.filter(recognised=True)
    return ordeals.select_related("encounter").order_by("-encounter__started", "-pk")


def account_for(member: Member, ordeal: Ordeal) -> Account:
    return ACCOUNTS.validate_python(ordeal.for_gms if member.is_gm else ordeal.for_players)
