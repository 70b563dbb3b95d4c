"""Conditions and counters in a fight."""

from pydantic import Field

from characters.campaigns.api.callers import GMS, MEMBERS, MemberRequest
from characters.common.api_routes import Routes
from characters.common.api_shapes import Id
from characters.roster.api.counters import Recount
from combat.encounters.api.fight_shapes import Fight, Fighters, fight_for
from combat.encounters.api.play import FIGHT, FIGHTER
from combat.encounters.fight import conditions
from combat.encounters.fight.standing import OneOff
from combat.rules.conditions.condition import Rounds
from combat.rules.core.strict import Name

routes = Routes("Directing a fight")


class Bearers(Fighters):
    name: Name = Field(description="One of the campaign’s conditions.")


class Laying(Bearers):
    rounds: Rounds | None = Field(default=None, description="In place of its own.")
    source: Id | None = Field(default=None, description="The fighter who caused it.")


@routes.serve(f"POST {FIGHT}/conditions", GMS, status=201)
def lay_condition(request: MemberRequest, campaign_id: int, fight_id: int, body: Laying) -> Fight:
    """Lay one of the campaign’s conditions on one fighter or many."""
    gm, source = request.auth, body.source or 0
    conditions.lay(gm, fight_id, body.fighters, body.name, rounds=body.rounds, source=source)
    return fight_for(gm, fight_id)


@routes.serve(f"POST {FIGHT}/conditions/end", GMS)
def end_condition(request: MemberRequest, campaign_id: int, fight_id: int, body: Bearers) -> Fight:
    """End a condition for one fighter or many."""
    conditions.lift(request.auth, fight_id, body.fighters, body.name)
    return fight_for(request.auth, fight_id)


@routes.serve(f"POST {FIGHTER}/effects", GMS, status=201)
def lay_effect(
    request: MemberRequest, campaign_id: int, fight_id: int, fighter_id: int, body: OneOff
) -> Fight:
    """Lay a condition that is not on the campaign’s list.

    `to` is one of the system’s `modifiable` sums.
    """
    conditions.lay_one_off(request.auth, fight_id, fighter_id, body)
    return fight_for(request.auth, fight_id)


@routes.serve(f"DELETE {FIGHTER}/effects", GMS)
def lift_effect(
    request: MemberRequest,
    campaign_id: int,
    fight_id: int,
    fighter_id: int,
    name: Name,
    to: str | None = None,
) -> Fight:
    """End one fighter’s condition.

    Where two have one name, `to` is the sum that it modifies.
    """
    conditions.lift(request.auth, fight_id, [fighter_id], name, to)
    return fight_for(request.auth, fight_id)


@routes.serve(f"POST {FIGHTER}/counters", MEMBERS)
def change_counter(
    request: MemberRequest, campaign_id: int, fight_id: int, fighter_id: int, body: Recount
) -> Fight:
    """Add to a counter, or take from it.

    A player changes only his own fighter’s.
    """
    conditions.count(request.auth, fight_id, fighter_id, body.name, body.by)
    return fight_for(request.auth, fight_id)
