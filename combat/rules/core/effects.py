"""The clock of effects. Each counts its bearer's own turns, and lapses between two of them."""

from operator import attrgetter

from combat.rules.core.common_events import EffectEnds, EffectsWear
from combat.rules.core.fighter import AnyFighter, Effect
from combat.rules.core.table import AnyTable

UNDER_EFFECTS = attrgetter("effects")


def begin_turn(table: AnyTable, fighter: AnyFighter) -> None:
    """One that has had its turns ends now at the latest."""
    for effect in fighter.effects:
        if effect.turns == 0:
            table.tell(EffectEnds(fighter.id, effect))


def count_turn(table: AnyTable, fighter: AnyFighter) -> None:
    round_ = table.fight.round
    worn = [e for e in fighter.effects if e.turns and not _is_fresh(e, fighter, round_)]
    if worn:
        table.tell(EffectsWear(fighter.id, tuple(worn)))


def _is_fresh(effect: Effect, bearer: AnyFighter, round_: int) -> bool:
    """The turn that he spends laying it on himself is not one that it covers."""
    return effect.after == bearer.id and effect.ends == round_ + (effect.turns or 0)


def end_turn(table: AnyTable, actor: AnyFighter) -> None:
    fight = table.fight
    if actor.effects:
        count_turn(table, actor)
    for fighter in fight.those(UNDER_EFFECTS):
        for effect in fighter.effects:
            if effect.after == actor.id and effect.ends == fight.round:
                _lapse(table, fighter, effect)


def end_round(table: AnyTable) -> None:
    fight = table.fight
    for fighter in fight.those(UNDER_EFFECTS):
        for effect in fighter.effects:
            last = fight.round if effect.after else fight.round + 1
            if effect.ends and effect.ends <= last:
                _lapse(table, fighter, effect)


def _lapse(table: AnyTable, bearer: AnyFighter, effect: Effect) -> None:
    """Its time is up, unless it still owes a turn to one who will have it."""
    takes_turns = bearer.presence in ("present", "waiting") and not bearer.dead
    if not (effect.turns and takes_turns):
        table.tell(EffectEnds(bearer.id, effect))
