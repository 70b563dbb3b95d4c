"""Jorune, as the kernel sees it."""

from collections.abc import Sequence

from combat.rules import Condition, SimultaneousSystem, Slot, stock_conditions
from combat.rules.systems.jorune import deeds, items, powers
from combat.rules.systems.jorune.attack import Attack
from combat.rules.systems.jorune.choices import Aim, Chink, Pull
from combat.rules.systems.jorune.fate import settle_fate
from combat.rules.systems.jorune.fighter import Fight, Fighter, Table
from combat.rules.systems.jorune.house_rules import PRESETS, House
from combat.rules.systems.jorune.items import CATALOGUE
from combat.rules.systems.jorune.reference import REFERENCE
from combat.rules.systems.jorune.round import play_round
from combat.rules.systems.jorune.samples import SAMPLES
from combat.rules.systems.jorune.sheet import Sheet
from combat.rules.systems.jorune.stalemate import can_hurt, defences
from combat.rules.systems.jorune.state import State
from combat.rules.systems.jorune.studies import STUDIES


class Jorune(SimultaneousSystem[Fighter, House]):
    key = "jorune"
    name = "SkyRealms of Jorune"
    credit = "A fan’s fast combat variant of the published game"
    blurb = "Everyone at once: one d10 each, hit locations and graded wounds."

    fighter = Fighter
    sheet = Sheet
    state = State
    house_rules = House
    presets = PRESETS
    items = {
        "weapon": items.Weapon,
        "shield": items.Shield,
        "armour": items.Armour,
        "power": items.Power,
    }
    catalogue = CATALOGUE
    samples = SAMPLES
    deeds = (deeds.GiveWound, deeds.RollDamage, deeds.Heal, deeds.SettleFate, deeds.Rest)
    standing_orders = (Aim, Pull, Chink)
    modifiable = ("ATT", "DEF", "Damage", "Armour", "Check")
    conditions = stock_conditions(
        attack=("ATT", -2),
        defence=("DEF", -2),
        strength="Strength",
        agility="Agility",
        nerve="Nerve",
        mend=1,
        own=[
            Condition(name="Prone", sets="on_ground", phrase="on the ground"),
            # No check ends it: its first two wounds would put any roll out of reach.
            Condition(name="Burning", harm=2, rounds=2),
            Condition(name="Surprised", sets="surprised", sets_to=2),
        ],
    )
    reference = REFERENCE
    attack = Attack
    studies = STUDIES
    harm = staticmethod(powers.harm)
    heal = staticmethod(powers.heal)
    check = staticmethod(powers.check)
    hits = staticmethod(powers.hits)

    def slots(self, sheet: Sheet) -> Sequence[Slot]:
        if sheet.creature:
            return []
        return [
            Slot("weapon", "Weapon", "weapon"),
            Slot("shield", "Shield", "shield"),
            *(Slot(f"armour.{key}", label, "armour") for key, label in sheet.locations.items()),
            Slot("gauntlets", "Gauntlets", "armour"),
            Slot("boots", "Boots", "armour"),
        ]

    def round(self, table: Table) -> None:
        play_round(table)

    def unsettled(self, fighter: Fighter) -> str:
        return "in danger of dying" if fighter.in_danger else ""

    def plays_on(self, fight: Fight) -> bool:
        """Fates are settled in a lull too, or the wait for them would tell that more is to come."""
        return fight.seems_decided and bool(self.lingering(fight))

    def exchange(self, table: Table) -> None:
        if self.plays_on(table.fight):
            self._settle_fates(table)
        else:
            super().exchange(table)

    def end_of_round(self, table: Table) -> None:
        # Asked within the last round, so that the clock does not move on for it.
        if self.plays_on(table.fight):
            self._settle_fates(table)

    def _settle_fates(self, table: Table) -> None:
        table.together(settle_fate, self.lingering(table.fight))

    def can_hurt(self, attacker: Fighter, defender: Fighter) -> bool:
        return can_hurt(attacker, defender)

    def defences(self, fighter: Fighter) -> tuple[int, ...]:
        return defences(fighter)
