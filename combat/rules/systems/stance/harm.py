"""Wounds, whatever deals them, and their mending."""

from combat.rules import Dice
from combat.rules.systems.stance.events import Fate, Mends, Struck
from combat.rules.systems.stance.fighter import Fighter, Table
from combat.rules.systems.stance.placing import TIER_TAKEN, fate_of
from combat.rules.systems.stance.tiers import DISABLING

LOCATION_ROLL = "Location roll"


def wound(table: Table, victim: Fighter, location: str, taken: int, cause: str) -> Struck:
    """What the tiers that get through do to a location. The caller tells it."""
    before = victim.body_state
    old, tier = before.tiers[location], 0
    fate: Fate = ""
    if taken > 0 and location not in before.lost:
        after = before.struck(location, taken)
        tier, fate = after.tiers[location], fate_of(before, after)
        if tier > taken:
            table.sum("Wound", victim, taken=taken, repeat_damage=tier - taken)
    place = before.body.names[location]
    return Struck(victim.id, location, place, tier, bool(old and tier), fate, 0, cause)


def pulled(table: Table, victim: Fighter, location: str, taken: int) -> int:
    """In a brawl, no more than disables. Repeat damage would take what is disabled past that."""
    if not table.fight.brawl:
        return taken
    most = DISABLING if victim.body_state.tiers[location] < DISABLING else 0
    if taken <= most:
        return taken
    return table.sum("Pulled blow", victim, taken=taken, pulled=most - taken)


def harm(
    table: Table,
    victim: Fighter,
    location: str,
    tier: int,
    cause: str,
    by: int = 0,
    *,
    armour: bool,
) -> Struck:
    """It is no blow, so he neither directs it nor spends Stance on it."""
    lessened = victim.sheet.body.armour[location] if armour else 0
    taken = table.sum(TIER_TAKEN, victim, dealt=tier, armour=-lessened)
    if by:
        taken = pulled(table, victim, location, taken)
    struck = wound(table, victim, location, taken, cause)
    struck.by, struck.weaponless = by, True
    return table.tell(struck)


def roll_location(table: Table, victim: Fighter) -> str:
    places = victim.body_state.remaining()
    if len(places) == 1:
        return places[0]
    return places[table.roll(victim, Dice(1, len(places)), LOCATION_ROLL) - 1]


def mend(table: Table, patient: Fighter, location: str, tier: int, cause: str, by: int = 0) -> None:
    place = patient.sheet.body.names[location]
    table.tell(Mends(patient.id, location, place, max(0, tier), cause, by))


def heal(table: Table, patient: Fighter, tiers: int, cause: str, by: int) -> None:
    """Tier by tier from whichever wound is then the worst, a vital one before its equals."""
    before, vitals = patient.wounds(), patient.sheet.body.vitals
    after = dict(before)
    for _ in range(min(tiers, sum(before.values()))):
        after[max(after, key=lambda key: (after[key], key in vitals))] -= 1
    for location, tier in after.items():
        if tier != before[location]:
            mend(table, patient, location, tier, cause, by)
