"""Wheel of Time, as the kernel sees it."""

from combat.rules import Condition, SimultaneousSystem, stock_conditions
from combat.rules.systems.wheel import powers
from combat.rules.systems.wheel.attack import Attack, least_defences
from combat.rules.systems.wheel.deeds import Damage, Heal, Rest
from combat.rules.systems.wheel.fighter import Fighter, State, Table
from combat.rules.systems.wheel.house_rules import PRESETS, House
from combat.rules.systems.wheel.items import CATALOGUE, Armour, Power, Weapon
from combat.rules.systems.wheel.reference import REFERENCE
from combat.rules.systems.wheel.round import play_round
from combat.rules.systems.wheel.samples import SAMPLES
from combat.rules.systems.wheel.sheet import Sheet
from combat.rules.systems.wheel.studies import STUDIES


class Wheel(SimultaneousSystem[Fighter, House]):
    key = "wheel"
    staged = True
    name = "Wheel of Time"
    credit = "A fan game from joki.com, set in Robert Jordan’s world"
    blurb = "All act at once, each splitting a skill in secret between attack and defence."

    fighter = Fighter
    sheet = Sheet
    state = State
    house_rules = House
    presets = PRESETS
    items = {"weapon": Weapon, "armour": Armour, "power": Power}
    catalogue = CATALOGUE
    samples = SAMPLES
    deeds = (Damage, Heal, Rest)
    modifiable = ("Attack", "Defence", "Damage", "Armour", "Check")
    conditions = stock_conditions(
        attack=("Attack", -3),
        defence=("Defence", -3),
        strength="Strength",
        agility="Agility",
        nerve="Will",
        burn=10,
        mend=10,
        own=[
            Condition(name="Helpless", sets="helpless"),
            Condition(name="Unaware", sets="unaware"),
            Condition(name="Surprised", sets="unaware", forbids="attacking", rounds=1),
        ],
    )
    reference = REFERENCE
    attack = Attack
    studies = STUDIES
    harm = staticmethod(powers.harm)
    heal = staticmethod(powers.heal)
    check = staticmethod(powers.check)
    hits = staticmethod(powers.hits)
    mortal = False

    def round(self, table: Table) -> None:
        play_round(table)

    def defences(self, fighter: Fighter) -> tuple[int, ...]:
        return least_defences(fighter)
