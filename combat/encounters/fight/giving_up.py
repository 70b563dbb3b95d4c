"""The GM has fighters flee or yield. Pages and the API both call these."""

from collections.abc import Sequence

from characters.campaigns.models import Member
from combat.encounters.fight.directing import correcting, each_fighter_in
from combat.encounters.fight.sides import foes_of_the_party
from combat.rules.core.errors import Refused
from combat.rules.core.morale import GivingUp, TakesFlight, giving_up, has_to_run
from combat.rules.live.corrections import Corrected


def rout(gm: Member, encounter_id: int, how: GivingUp) -> None:
    with correcting(gm, encounter_id) as (loaded, referee):
        fight = loaded.fight
        if not (foes := [f for f in foes_of_the_party(fight) if not (f.fleeing and how == "flee")]):
            raise Refused("No foe in sight is still fighting.")
        referee.correct(*(giving_up(fight, foe, how) for foe in foes))


def put_to_flight(gm: Member, encounter_id: int, fighter_ids: Sequence[int]) -> None:
    """Each runs for an exit if he has a way to one, and is otherwise gone at once."""
    with correcting(gm, encounter_id) as (loaded, referee):
        fight = loaded.fight
        referee.correct(
            *(
                TakesFlight(f.id)
                if has_to_run(fight, f) and not f.fleeing and fight.ground.way_out(f)
                else Corrected(f.id, {"presence": "fled"})
                for f in each_fighter_in(loaded, fighter_ids)
            )
        )
