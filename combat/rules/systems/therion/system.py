"""Therion, as the kernel sees it."""

from combat.rules import TurnSystem
from combat.rules.systems.therion import deeds, items
from combat.rules.systems.therion.attack import Blow
from combat.rules.systems.therion.fighter import Fight, Fighter, State, Table
from combat.rules.systems.therion.harm import D100, bleed, suffer_poison
from combat.rules.systems.therion.house_rules import House
from combat.rules.systems.therion.items import CATALOGUE
from combat.rules.systems.therion.reference import REFERENCE
from combat.rules.systems.therion.samples import SAMPLES
from combat.rules.systems.therion.sheet import Sheet
from combat.rules.systems.therion.studies import STUDIES
from combat.rules.systems.therion.turn import TakeTurn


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
    attack = Blow
    question = TakeTurn
    studies = STUDIES

    def initiative(self, table: Table, fighter: Fighter) -> int:
        # Effects on Initiative stay out of this sum, since they count only while they last.
        roll = table.roll(fighter, D100, "Initiative roll")
        return table.sum("Starting initiative", fighter, roll=roll, sheet=fighter.stats.initiative)

    def rank(self, fighter: Fighter) -> tuple[int, ...]:
        bonus = fighter.modifier("Initiative") if fighter.effects else 0
        return fighter.initiative + bonus, fighter.stats.psyche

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
        stats = fighter.stats
        dodge = 0 if fighter.paralysed else stats.dodge + fighter.modifier("Dodge")
        armour = stats.protection + fighter.modifier("Armour")
        ward = stats.mystic_armour + fighter.modifier("Mystic Armour")
        # One who is under a curse already cannot be made any softer by it.
        return dodge, armour, ward, len(fighter.effects)

    def can_hurt(self, attacker: Fighter, defender: Fighter) -> bool:
        """Once he has blessed himself and cursed his foe."""
        for spell in attacker.sheet.spells.values():
            if spell.does == "bless":
                attacker = _under(attacker, spell)
            elif spell.does == "curse":
                defender = _under(defender, spell)
        return super().can_hurt(attacker, defender)


def _under(fighter: Fighter, spell: items.Spell) -> Fighter:
    if any(effect.name == spell.name for effect in fighter.effects):
        return fighter
    return fighter.under(spell.name, spell.figure, spell.modifier)
