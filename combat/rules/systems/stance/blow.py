"""One attack, from its dice to its wound."""

from combat.rules.core.fighter import modifier
from combat.rules.systems.stance.events import Attacks, Fate, Struck
from combat.rules.systems.stance.fighter import Fight, Fighter, Table
from combat.rules.systems.stance.placing import DAMAGE_TIER, TIER_TAKEN, Aim, Defend, fate_of
from combat.rules.systems.stance.pool import (
    BASE,
    DOUBLE,
    KEPT,
    POOL,
    TICKS,
    dice_for,
    known_reasons,
    open_ticks,
    pool_size,
    throw_dice,
)
from combat.rules.systems.stance.tactics import Action


def declare(fight: Fight, attacker: Fighter, defender: Fighter, choice: Action) -> Attacks:
    reasons = known_reasons(fight, attacker, defender)
    if choice.teammate or choice.hampered or choice.outclassed or choice.poor_footing:
        reasons.update(TICKS[t] for t in open_ticks(attacker, reasons) if getattr(choice, t))
    weapon = attacker.sheet.weapons[choice.weapon]
    small_pool = attacker.house.small_pool
    dice, keep = dice_for(pool_size(reasons), choice.attack, choice.lunge, small_pool)
    return Attacks(attacker.id, weapon.name, weapon.edge, reasons, dice, keep)


def strike(table: Table, attacker: Fighter, defender: Fighter, attack: Attacks) -> Struck:
    table.show(POOL, {"base": BASE, **attack.reasons})
    throw = throw_dice(table, attacker, attack.dice, attack.keep)
    table.show(KEPT, {attack.keep: throw.kept})
    bonus = modifier(attacker.effects, DAMAGE_TIER) if attacker.effects else 0
    table.show(DAMAGE_TIER, {"from the kept die": throw.tier, "effects": bonus})
    tier = throw.tier + bonus

    aimed = ""
    if throw.alike >= DOUBLE:
        aimed = table.ask(Aim(attacker, defender, attack, throw, tier)).location
    question = Defend(defender, attacker, attack, throw, tier, aimed)
    defence = table.ask(question)
    location = aimed or defence.location
    spent = defence.spend and min(defence.spend, question.most_to_spend(location))

    armour = question.armour(location)
    taken = table.sum(TIER_TAKEN, defender, blow=tier, armour=-armour, Stance_spent=-spent)
    blow = wound(table, defender, location, taken, spent, attack.weapon)
    blow.by, blow.edge, blow.lunge, blow.alike = attacker.id, attack.edge, attack.lunge, throw.alike
    return table.tell(blow)


def wound(
    table: Table, victim: Fighter, location: str, taken: int, spent: int, cause: str
) -> Struck:
    """What the tiers that get through do to a location. The caller tells it."""
    before = victim.condition
    old, tier = before.tiers[location], 0
    fate: Fate = ""
    if taken > 0:
        after = before.struck(location, taken)
        tier, fate = after.tiers[location], fate_of(before, after)
        if tier > taken:
            table.sum("Wound", victim, taken=taken, repeat_damage=tier - taken)
    place = before.body.names[location]
    return Struck(victim.id, location, place, tier, bool(old and tier), fate, spent, cause)
