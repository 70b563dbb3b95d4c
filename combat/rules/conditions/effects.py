"""Conditions in play. Each counts its bearer's own turns, and lapses between two of them."""

from collections.abc import Iterable
from dataclasses import replace
from operator import attrgetter

from combat.rules.conditions.condition import Condition
from combat.rules.conditions.laid import Effect
from combat.rules.core.common_events import (
    EffectBegins,
    EffectEnds,
    EffectHolds,
    EffectsWear,
    StateEnds,
)
from combat.rules.core.display import Appearance
from combat.rules.core.fighter import AnyFighter
from combat.rules.core.table import AnyTable

UNDER_EFFECTS = attrgetter("effects")


def appearance_of(fighter: AnyFighter) -> Appearance:
    """Less any sign for a state that one of his conditions stands for, which would show twice."""
    appearance = fighter.appearance()
    if not fighter.effects:
        return appearance
    phrases = {effect.phrase for effect in fighter.effects}
    return replace(appearance, signs=[sign for sign in appearance.signs if sign not in phrases])


def lay(
    table: AnyTable,
    bearer: AnyFighter,
    condition: str | Condition,
    by: int = 0,
    rounds: int | None = None,
    *,
    by_hand: bool = False,
) -> None:
    """A name is looked up in the fight's list. The turn or round in hand is not one it covers."""
    fight = table.fight
    if isinstance(condition, str):
        condition = bearer.system.condition(bearer.house, condition)
    after = fight.queue[0] if fight.queue else bearer.id
    effect = Effect.of(condition, fight.round, after, rounds, by)
    if by_hand and condition.forbids_moving and condition.ends_with_source:
        effect = replace(effect, grip=True)
    if bearer.has_room_for(effect):
        table.tell(EffectBegins(bearer.id, effect, effect.turns))


def suffers(bearer: AnyFighter, name: str) -> bool:
    """He is under it, or the game's own rules have put him in the state that it stands for."""
    if bearer.is_under(name):
        return True
    rules = bearer.system.conditions_of(bearer.house).get(name.casefold())
    return bool(rules and rules.sets and getattr(bearer.state, rules.sets, False))


def lift(table: AnyTable, bearer: AnyFighter, name: str) -> None:
    if suffers(bearer, name) and not bearer.is_under(name):
        rules = bearer.system.condition(bearer.house, name)
        table.tell(StateEnds(bearer.id, Effect.of(rules, 0, 0)))
    for effect in bearer.effects:
        if effect.is_called(name):
            table.tell(EffectEnds(bearer.id, effect))


def rest(table: AnyTable, fighter: AnyFighter) -> None:
    for effect in fighter.effects:
        if effect.condition and effect.condition.lasts == "rest":
            table.tell(EffectEnds(fighter.id, effect))


def take_toll(table: AnyTable, bearers: Iterable[AnyFighter]) -> None:
    """As a round ends, each harms or heals its bearer, who then tries to shake it off."""
    for fighter in bearers:
        for effect in fighter.effects:
            if effect.condition and not _has_lost_its_source(table, fighter, effect):
                _take_toll(table, fighter, effect, effect.condition)


def _take_toll(table: AnyTable, bearer: AnyFighter, effect: Effect, rules: Condition) -> None:
    system = bearer.system
    if rules.harm and bearer.active:
        system.harm(table, bearer, rules.harm, "nothing", rules.name)
    if rules.heal and bearer.active:
        system.heal(table, bearer, rules.heal, rules.name)
    if rules.check and bearer.active and effect.since < table.fight.round:
        if system.check(table, bearer, rules.check, rules.difficulty):
            table.tell(EffectEnds(bearer.id, effect))
        else:
            table.tell(EffectHolds(bearer.id, effect.phrase))


def _has_lost_its_source(table: AnyTable, bearer: AnyFighter, effect: Effect) -> bool:
    if not (effect.source and effect.condition and effect.condition.ends_with_source):
        return False
    source = table.fight.fighters.get(effect.source)
    return source is None or not source.active or (effect.grip and source.place != bearer.place)


def begin_turn(table: AnyTable, fighter: AnyFighter) -> None:
    """One that has had its turns ends now at the latest."""
    for effect in fighter.effects:
        if effect.turns == 0 or _has_lost_its_source(table, fighter, effect):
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
            if _has_lost_its_source(table, fighter, effect):
                table.tell(EffectEnds(fighter.id, effect))
            elif effect.after == actor.id and effect.ends == fight.round:
                _lapse(table, fighter, effect)


def end_round(table: AnyTable) -> None:
    fight = table.fight
    for fighter in fight.those(UNDER_EFFECTS):
        for effect in fighter.effects:
            last = fight.round if effect.after else fight.round + 1
            if _has_lost_its_source(table, fighter, effect):
                table.tell(EffectEnds(fighter.id, effect))
            elif effect.ends and effect.ends <= last:
                _lapse(table, fighter, effect)


def _lapse(table: AnyTable, bearer: AnyFighter, effect: Effect) -> None:
    """Its time is up, unless it still owes a turn to one who will have it."""
    takes_turns = bearer.presence in ("present", "waiting") and not bearer.dead
    if not (effect.turns and takes_turns):
        table.tell(EffectEnds(bearer.id, effect))
