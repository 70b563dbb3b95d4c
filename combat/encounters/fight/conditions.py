"""Laying and ending conditions by hand, and changing a fighter's counters."""

from collections.abc import Sequence

from django.core.exceptions import PermissionDenied

from characters.campaigns.models import Member
from combat.encounters.fight.directing import correcting, each_fighter_in, fighter_in
from combat.encounters.fight.loading import LoadedFight
from combat.encounters.fight.standing import OneOff
from combat.encounters.fight.steps import locked, stepping
from combat.encounters.models import Move
from combat.rules.conditions.condition import MOST_EFFECTS
from combat.rules.conditions.laid import Effect
from combat.rules.conditions.spending import adjustment
from combat.rules.core.common_events import EffectBegins, EffectEnds
from combat.rules.core.errors import FieldError, Refused
from combat.rules.core.fighter import AnyFighter

ENDED = "That condition has already ended."


def lay(
    gm: Member,
    encounter_id: int,
    fighter_ids: Sequence[int],
    name: str,
    *,
    rounds: int | None = None,
    source: int = 0,
) -> None:
    """One of the campaign's list, as it is defined now. `rounds` overrides its own."""
    with correcting(gm, encounter_id) as (loaded, referee):
        if (condition := gm.campaign.conditions.get(name.casefold())) is None:
            raise FieldError("name", "The campaign has no condition of that name.")
        if source and source not in loaded.fight.fighters:
            raise FieldError("source", "There is no such fighter.")
        effect = Effect.of(condition, loaded.fight.round, _last_to_roll(loaded), rounds, source)
        referee.correct(*(_begins(f, effect) for f in each_fighter_in(loaded, fighter_ids)))


def lay_one_off(gm: Member, encounter_id: int, fighter_id: int, given: OneOff) -> None:
    with correcting(gm, encounter_id) as (loaded, referee):
        sums, after = loaded.system.modifiable, _last_to_roll(loaded)
        if given.to and given.to not in sums:
            raise FieldError("to", f"A condition can modify: {', '.join(sums)}.")
        effect = loaded.fight.effect(given.name, given.to, given.modifier, given.rounds, after)
        referee.correct(_begins(fighter_in(loaded, fighter_id), effect))


def _begins(fighter: AnyFighter, effect: Effect) -> EffectBegins:
    if not fighter.has_room_for(effect):
        raise Refused(f"A fighter can be under at most {MOST_EFFECTS} conditions.")
    return EffectBegins(fighter.id, effect, effect.turns)


def _last_to_roll(loaded: LoadedFight) -> int:
    """The turn in hand is worked out again with a new effect, unless its dice are fixed."""
    queue, told = loaded.fight.queue, loaded.record.exchange.told.values()
    if queue and any(stored.event().fixes_dice for stored in told):
        return queue[0]
    return loaded.fight.acted


def lift(
    gm: Member, encounter_id: int, fighter_ids: Sequence[int], name: str, to: str | None = None
) -> None:
    """Two effects can share a name only if they modify different sums, which `to` tells apart."""
    with correcting(gm, encounter_id) as (loaded, referee):
        endings = []
        for fighter in each_fighter_in(loaded, fighter_ids):
            named = [e for e in fighter.effects if e.is_called(name) and to in (None, e.to)]
            endings += [EffectEnds(fighter.id, effect) for effect in named[:1]]
        if not endings:
            raise Refused(ENDED)
        referee.correct(*endings)


def count(member: Member, encounter_id: int, fighter_id: int, name: str, amount: int) -> None:
    """Add to a counter, or take from it. A player may, for his own fighter."""
    with locked(member, encounter_id) as loaded:
        if fighter_id not in loaded.fight.fighters or not loaded.may_answer(member, fighter_id):
            raise PermissionDenied("That is not your character.")
        with stepping(loaded, member, Move.CORRECTION) as referee:
            referee.correct(adjustment(loaded.fight.fighters[fighter_id], name, amount))
