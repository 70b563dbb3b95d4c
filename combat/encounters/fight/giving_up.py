"""The GM has fighters flee or yield. Pages and the API both call these."""

from collections.abc import Sequence

from characters.campaigns.models import Member
from combat.encounters.fight.directing import correcting, each_fighter_in
from combat.encounters.fight.sides import foes_of_the_party
from combat.rules.core.errors import Refused
from combat.rules.core.events import Event
from combat.rules.core.fight import AnyFight
from combat.rules.core.fighter import AnyFighter
from combat.rules.core.morale import GivingUp, TakesFlight, giving_up
from combat.rules.live.corrections import Corrected


def rout(gm: Member, encounter_id: int, how: GivingUp) -> None:
    with correcting(gm, encounter_id) as (loaded, referee):
        fight = loaded.fight
        if not (foes := [f for f in foes_of_the_party(fight) if not (f.fleeing and how == "flee")]):
            raise Refused("No foe in sight is still fighting.")
        referee.correct(*(giving_up(fight, foe, how) for foe in foes))


def put_to_flight(gm: Member, encounter_id: int, fighter_ids: Sequence[int]) -> None:
    """Each runs for an exit if he can, and is otherwise gone at once."""
    with correcting(gm, encounter_id) as (loaded, referee):
        fighters = each_fighter_in(loaded, fighter_ids)
        referee.correct(*(_flight(loaded.fight, fighter) for fighter in fighters))


def _flight(fight: AnyFight, fighter: AnyFighter) -> Event:
    unforced = giving_up(fight, fighter, "flee")
    runs = isinstance(unforced, TakesFlight) and fighter.active and not fighter.fleeing
    return unforced if runs else Corrected(fighter.id, {"presence": "fled"})
