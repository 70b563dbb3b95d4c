"""A boss enters with those who are named for him."""

from django.db import transaction

from characters.campaigns.models import Member, folded
from characters.roster.retinues import retinue_of
from combat.encounters.preparation.entering import enter
from combat.rules.core.errors import Refused


@transaction.atomic
def enter_with_retinue(gm: Member, encounter_id: int, boss_id: int, side: int) -> None:
    """All of them, or none."""
    boss = enter(gm, encounter_id, boss_id, side).character
    for name, count in retinue_of(boss).items():
        follower = gm.campaign.characters.filter(is_foe=True, folded_name=folded(name)).first()
        if follower is None:
            raise Refused(f"The bestiary has no {name}. Add one, or edit {boss.name}’s retinue.")
        enter(gm, encounter_id, follower.pk, side, count)
