"""Whether a fight's players may ask the coach."""

from characters.campaigns.models import Member
from characters.campaigns.signals import announce_seats
from combat.encounters.fight.steps import locked


def allow_coach(gm: Member, encounter_id: int, *, allowed: bool) -> None:
    """It is no step of the fight, so undo leaves it alone."""
    with locked(gm, encounter_id) as loaded:
        loaded.encounter.coach = allowed
        loaded.encounter.save(update_fields=["coach"])
        announce_seats(gm.campaign_id)
