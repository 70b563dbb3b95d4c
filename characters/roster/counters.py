"""Changing a character's counters between fights."""

from django.http import QueryDict

from characters.campaigns.models import Member
from characters.common.requests import number_in
from characters.roster.models import Character
from characters.roster.saving import change
from characters.roster.sheet_changes import SheetChange
from combat.rules.conditions.counters import MOST_COUNTED
from combat.rules.conditions.spending import adjustment
from combat.rules.core.errors import Refused


def amount_in(sent: QueryDict) -> int:
    """What a counter's buttons post."""
    amount = number_in(sent.get("by", "").strip() or "1")
    if not amount or amount > MOST_COUNTED:
        raise Refused(f"Give a whole number from 1 to {MOST_COUNTED:,}.")
    return -amount if sent.get("way") == "less" else amount


def count(member: Member, character: Character, name: str, amount: int) -> None:
    fighter = character.fighter()
    adjustment(fighter, name, amount).change(fighter)
    change(member, character, SheetChange(fighter.sheet_now()))
