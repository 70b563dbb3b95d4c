"""Rolling any dice, in a fight or between fights."""

from random import Random

from django.core.exceptions import PermissionDenied

from characters.campaigns.models import Member
from combat.rules.core.errors import FieldError
from combat.rules.core.notation import UnreadableRollError
from combat.rules.core.workings import Working
from combat.rules.live.tray import FreeRoll, roll_for


def roll_by(
    member: Member, dice: str, purpose: str, chance: Random, *, secret: bool
) -> tuple[FreeRoll, Working]:
    if secret and not member.is_gm:
        raise PermissionDenied("Only the GM rolls in secret.")
    try:
        return roll_for(member.name, dice, purpose, chance, secret=secret)
    except UnreadableRollError as error:
        raise FieldError("dice", str(error)) from error
