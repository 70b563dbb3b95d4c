"""Powers that nobody chooses: on a hit, as further attacks, each round and on falling.

They always end. Only an attack with a weapon sets off the first two kinds, and no power is such an
attack. A chain of falls goes on only while someone is raised, and each raising spends a use.
"""

from collections.abc import Iterable, Iterator, Mapping
from operator import attrgetter
from typing import Any

from combat.rules.core.attack import Outcome
from combat.rules.core.fight import AnyFight
from combat.rules.core.fighter import AnyFighter
from combat.rules.core.table import AnyTable
from combat.rules.powers.events import FallNoted, HoldsPower
from combat.rules.powers.power import ACTION, Power, power_named
from combat.rules.powers.reach import aims, is_in_reach, where
from combat.rules.powers.stunts import power_of
from combat.rules.powers.tactics import Plan, best_use, can_use, use_on
from combat.rules.powers.using import use

Outcomes = list[Outcome]


def after_attack(
    table: AnyTable, me: AnyFighter, wounded: Mapping[AnyFighter, bool], only: int = 0
) -> Outcomes:
    """`wounded` has all whom he attacked. It returns what befell the one that odds follow."""
    return _play(table, me, _follow_ups(table, me, wounded), only)


def _follow_ups(
    table: AnyTable, me: AnyFighter, wounded: Mapping[AnyFighter, bool]
) -> Iterator[Plan | None]:
    fight = table.fight
    for victim in [victim for victim, is_wounded in wounded.items() if is_wounded]:
        yield from _on_hit(fight, me, victim)
    for power in me.sheet.powers_at("further"):
        if can_use(fight, me, power):
            yield best_use(fight, me, power, next(iter(wounded)).id)


def after_wound(table: AnyTable, me: AnyFighter, victim: AnyFighter) -> None:
    """For odds: his powers on a hit alone, as they bear on the victim."""
    _play(table, me, _on_hit(table.fight, me, victim), victim.id)


def _on_hit(fight: AnyFight, me: AnyFighter, victim: AnyFighter) -> Iterator[Plan | None]:
    for power in me.sheet.powers_at("hit"):
        if not can_use(fight, me, power) or (power.whom == "foe" and not victim.active):
            continue
        if power.is_hostile and victim.active:
            yield use_on(fight, me, power, victim)
        else:
            yield best_use(fight, me, power)


def each_round(table: AnyTable, me: AnyFighter, only: int = 0) -> Outcomes:
    fight = table.fight
    plans = (
        best_use(fight, me, power)
        for power in me.sheet.powers_at("round")
        if me.active and not fight.seems_decided and can_use(fight, me, power)
        if not (me.hidden and (power.takes_target or power.does == "wave"))
    )
    return _play(table, me, plans, only)


def after_falls(table: AnyTable, only: AnyFighter | None = None) -> None:
    """One fall may bring on another. Odds follow what `only` one does for himself."""
    fight = table.fight
    owners = [f for f in fight.with_triggers if only in (None, f) and f.sheet.powers_at("fall")]
    while changed := [f for f in owners if f.down != f.fall_noted]:
        # Those who have risen come first, or a second fall would be taken for the same one.
        me = min(changed, key=attrgetter("down"))
        table.tell(FallNoted(me.id, me.down))
        if me.fall_noted and me.presence == "present":
            ready = (power for power in me.sheet.powers_at("fall") if power.is_ready(fight, me))
            _play(table, me, (best_use(fight, me, p) for p in ready), only.id if only else 0)


def close_round(table: AnyTable) -> None:
    after_falls(table)
    for me in list(table.fight.with_triggers):
        each_round(table, me)
    after_falls(table)


def has_powers(fight: AnyFight, answers: Iterable[Any]) -> bool:
    """Whether a simultaneous round may have any to play. Anyone can declare a stunt."""
    return bool(fight.with_powers) or any(answer.action.startswith(ACTION) for answer in answers)


def play_powers(
    table: AnyTable,
    declared: Mapping[Any, Any],
    blows: Iterable[tuple[AnyFighter, AnyFighter, bool]],
    only: AnyFighter | None = None,
) -> Outcomes:
    """All the powers of a simultaneous round, once its blows have landed.

    `declared` has each fighter's answer, and `blows` each attacker, defender and whether the attack
    wounded. It is all one moment, so one who has just fallen still does as he declared. It
    returns what befell the `only` one whom odds follow.
    """
    fight, followed, outcomes = table.fight, only.id if only else 0, []
    if not has_powers(fight, declared.values()):
        return []
    for me, answer in declared.items():
        power = power_of(me, power_named(answer.action))
        if power and me.presence == "present" and power.is_ready(fight, me):
            if target := declared_aim(fight, me, power, fight.fighters.get(answer.target, me)):
                outcomes += _play(table, me, [Plan(0, power, target)], followed)
            else:
                table.tell(HoldsPower(me.id, power.name))
    attacks: dict[AnyFighter, dict[AnyFighter, bool]] = {}
    for attacker, defender, wounded in blows:
        attacks.setdefault(attacker, {})[defender] = wounded
    for attacker, victims in attacks.items():
        if attacker.presence == "present":
            outcomes += after_attack(table, attacker, victims, followed)
    after_falls(table, only)
    return outcomes


def declared_aim(
    fight: AnyFight, me: AnyFighter, power: Power, target: AnyFighter
) -> AnyFighter | None:
    """If his target is down or gone, one for several still meets those who were beside him."""
    open_to = [f for f in aims(fight, me, power) if is_in_reach(fight, me, power, f)]
    if target not in open_to and not power.is_single:
        target = next((f for f in open_to if where(f) == where(target)), target)
    return target if target in open_to else None


def _play(table: AnyTable, me: AnyFighter, plans: Iterable[Plan | None], only: int) -> Outcomes:
    """Each is planned only once the one before has been played."""
    used = (use(table, me, plan.power, plan.target, only) for plan in plans if plan)
    return [outcomes[only] for outcomes in used if only in outcomes]
