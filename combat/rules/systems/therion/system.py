"""Therion, as the kernel sees it."""

from collections.abc import Sequence

from combat.rules.core.dice import D100
from combat.rules.core.fighter import modifier
from combat.rules.core.sheets import Slot
from combat.rules.core.system import TurnSystem
from combat.rules.systems.therion import deeds, items
from combat.rules.systems.therion.fighter import Fight, Fighter, State, Table
from combat.rules.systems.therion.harm import bleed, suffer_poison
from combat.rules.systems.therion.house_rules import House
from combat.rules.systems.therion.items import CATALOGUE
from combat.rules.systems.therion.odds import ODDS, can_hurt
from combat.rules.systems.therion.reference import REFERENCE
from combat.rules.systems.therion.samples import SAMPLES
from combat.rules.systems.therion.sheet import Sheet
from combat.rules.systems.therion.studies import STUDIES
from combat.rules.systems.therion.turn import take_turn


class Therion(TurnSystem[Fighter, House]):
    key = "therion"
    name = "TherionRPG"
    credit = "The Therion Project"
    blurb = "Turns, percentile dice, hit points and poison."

    fighter = Fighter
    sheet = Sheet
    state = State
    house_rules = House
    presets = {"Standard": {}, "Deadly": {"damage_carries": True}}
    items = {
        "weapon": items.Weapon,
        "armour": items.Armour,
        "companion": items.Companion,
        "charm": items.Charm,
        "spell": items.Spell,
        "remedy": items.Remedy,
    }
    catalogue = CATALOGUE
    samples = SAMPLES
    deeds = (deeds.Damage, deeds.Heal, deeds.GivePoison, deeds.Treat, deeds.Rest)
    modifiable = ("Chance to hit", "Damage", "Dodge", "Armour", "Mystic Armour", "Initiative")
    reference = REFERENCE
    odds = ODDS
    studies = STUDIES

    def slots(self, sheet: Sheet) -> Sequence[Slot]:
        return [
            Slot("weapon", "Weapon", "weapon"),
            Slot("armour", "Armour", "armour"),
            Slot("companion", "Companion", "companion"),
        ]

    def initiative(self, table: Table, fighter: Fighter) -> int:
        # Effects on Initiative stay out of this sum, since they count only while they last.
        roll = table.roll(fighter, D100, "Initiative roll")
        return table.sum("Starting initiative", fighter, roll=roll, sheet=fighter.stats.initiative)

    def rank(self, fighter: Fighter) -> tuple[int, ...]:
        bonus = modifier(fighter.effects, "Initiative") if fighter.effects else 0
        return fighter.initiative + bonus, fighter.stats.psyche

    def turn(self, table: Table, fighter: Fighter) -> None:
        take_turn(table, fighter)

    def end_of_round(self, table: Table) -> None:
        for fighter in self.lingering(table.fight):
            if fighter.bleeding:
                bleed(table, fighter)
            if fighter.state.doses and not fighter.dead:
                suffer_poison(table, fighter)

    def unsettled(self, fighter: Fighter) -> str:
        if fighter.bleeding:
            return "bleeding"
        return "poisoned" if fighter.state.doses and not fighter.dead else ""

    def plays_on(self, fight: Fight) -> bool:
        return any(not fighter.hidden for fighter in self.lingering(fight))

    def defences(self, fighter: Fighter) -> tuple[int, ...]:
        stats, effects = fighter.stats, fighter.effects
        dodge = 0 if fighter.paralysed else stats.dodge + modifier(effects, "Dodge")
        armour = stats.protection + modifier(effects, "Armour")
        ward = stats.mystic_armour + modifier(effects, "Mystic Armour")
        # One who is under a curse already cannot be made any softer by it.
        return dodge, armour, ward, len(effects)

    def can_hurt(self, attacker: Fighter, defender: Fighter) -> bool:
        return can_hurt(attacker, defender)
