"""Using a power: paying for it, seeing whether it lands, and doing what it does."""

from collections.abc import Sequence

from combat.rules.core.attack import Outcome
from combat.rules.core.common_events import Arrives
from combat.rules.core.fighter import AnyFighter
from combat.rules.core.table import AnyTable
from combat.rules.field.making_room import make_room, reveal
from combat.rules.field.moving import fall_back
from combat.rules.powers.events import PowerAimed, Resists
from combat.rules.powers.power import Power
from combat.rules.powers.reach import next_wave, reached

MISS, LANDS = Outcome("miss"), Outcome("lands")
"""What lands and does no harm is no hit."""


def use(
    table: AnyTable, me: AnyFighter, power: Power, target: AnyFighter, only: int = 0
) -> dict[int, Outcome]:
    """How it went for each whom it reached. Odds follow `only` one of them."""
    caught = [f for f in reached(table.fight, me, power, target) if only in (0, f.id)]
    if me.hidden and power.is_hostile:
        reveal(table, me)
    power.announce(table, me)
    power.pay(table, me)
    landings = zip(caught, _landings(table, me, power, caught), strict=True)
    return {f.id: take_effect(table, me, power, f) if lands else MISS for f, lands in landings}


def lands_on(table: AnyTable, me: AnyFighter, power: Power, one: AnyFighter) -> Outcome:
    """What it would do to one, whatever it costs and wherever he stands."""
    return take_effect(table, me, power, one) if _landings(table, me, power, [one])[0] else MISS


def _landings(
    table: AnyTable, me: AnyFighter, power: Power, caught: Sequence[AnyFighter]
) -> list[bool]:
    """All at once, so that nobody waits for another's dice."""
    if power.is_hostile and power.lands != "always":
        return table.together(lambda table, one: _rolls_well(table, me, power, one), caught)
    return [True] * len(caught)


def _rolls_well(table: AnyTable, me: AnyFighter, power: Power, victim: AnyFighter) -> bool:
    if power.lands == "resisted":
        passed = table.as_one(me.system.check, victim, power.check, power.difficulty, me.id)
        return not table.tell(Resists(victim.id, me.id, power.name, passed)).passed
    hits = table.as_one(me.system.hits, me, victim, power.range)
    return table.tell(PowerAimed(me.id, victim.id, power.name, hits)).hits


def take_effect(table: AnyTable, me: AnyFighter, power: Power, one: AnyFighter) -> Outcome:
    if power.fails(table, me, one):
        return MISS
    outcome = LANDS
    match power.does:
        case "harm":
            outcome = me.system.harm(table, one, power.harm, power.meets, power.name, me.id)
        case "heal" if not one.dead:
            was_down = one.down
            me.system.heal(table, one, power.heal, power.name, me.id)
            if was_down:
                make_room(table, one)
        case "end":
            power.end(table, one)
        case "push":
            fall_back(table, one, away_from=me)
        case "wave":
            for newcomer in next_wave(table.fight, me):
                table.tell(Arrives.with_room(table.fight, newcomer))
    if power.lays and not outcome.drop and (outcome.wound or power.does != "harm"):
        power.lay(table, me, one)
    return outcome
