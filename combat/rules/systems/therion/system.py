"""Therion, as the kernel sees it."""

from typing import get_args

from combat.rules import Condition, Deed, Effect, Outcome, TurnSystem, stock_conditions
from combat.rules.systems.therion import deeds, harm, items, magic
from combat.rules.systems.therion.attack import Blow
from combat.rules.systems.therion.fighter import Fight, Fighter, State, Table
from combat.rules.systems.therion.house_rules import House
from combat.rules.systems.therion.items import CATALOGUE
from combat.rules.systems.therion.poison import Stat
from combat.rules.systems.therion.reference import REFERENCE
from combat.rules.systems.therion.samples import SAMPLES
from combat.rules.systems.therion.sheet import Sheet
from combat.rules.systems.therion.studies import STUDIES
from combat.rules.systems.therion.turn import TakeTurn

CHECK_BASE, CHECK_PER_POINT, CHECK_PER_STEP = 40, 5, 20


def _initiative_from(effect: Effect) -> int:
    return sum(by for to, by in effect.modifiers if to == "Initiative")


class Therion(TurnSystem[Fighter, House]):
    key = "therion"
    name = "TherionRPG"
    credit = "The Therion Project"
    blurb = "Turns, percentile dice, hit points and poison."

    fighter = Fighter
    sheet = Sheet
    state = State
    house_rules = House
    presets = {
        "Standard": {"linked_beasts": True},
        "Deadly": {"linked_beasts": True, "damage_carries": True},
    }
    items = {
        "weapon": items.Weapon,
        "armour": items.Armour,
        "companion": items.Companion,
        "charm": items.Charm,
        "spell": magic.Spell,
        "remedy": magic.Remedy,
        "power": magic.Power,
    }
    catalogue = CATALOGUE
    samples = SAMPLES
    deeds = (deeds.Damage, deeds.Heal, deeds.GivePoison, deeds.Treat, deeds.Rest)
    modifiable = (
        "Chance to hit",
        "Damage",
        "Dodge",
        "Armour",
        "Mystic Armour",
        "Initiative",
        "Check",
    )
    conditions = stock_conditions(
        attack=("Chance to hit", -10),
        defence=("Dodge", -10),
        strength="Strength",
        agility="Agility",
        nerve="Psyche",
        burn=2,
        mend=2,
        own=[Condition(name="Paralysed", sets="paralysis", sets_to=2)],
    )
    reference = REFERENCE
    attack = Blow
    question = TakeTurn
    studies = STUDIES

    def harm(
        self, table: Table, victim: Fighter, amount: int, meets: str, cause: str, by: int = 0
    ) -> Outcome:
        if meets == "mystic_armour" and by and victim.house.wards_by_chance:
            meets = "nothing"  # It has had its chance to turn the spell aside.
        return harm.outcome_of(harm.harm(table, victim, amount, meets, cause, by))

    def heal(self, table: Table, patient: Fighter, amount: int, cause: str, by: int = 0) -> None:
        if patient.state.lost:
            harm.heal(table, patient, amount, cause, by)

    def check(
        self, table: Table, fighter: Fighter, test: str, difficulty: int = 0, against: int = 0
    ) -> bool:
        stat = {stat.title(): stat for stat in get_args(Stat)}[test]
        terms = {test: CHECK_PER_POINT * fighter.stats.modifier(stat)}
        terms["difficulty"] = -CHECK_PER_STEP * difficulty
        chance = table.sum("Check", fighter, {"base": CHECK_BASE, **terms})
        return table.rolls_under(fighter, magic.D100, f"{test} roll", chance)

    def hits(self, table: Table, attacker: Fighter, defender: Fighter, paces: int) -> bool:
        """With the best of his skills in the weapons that he has."""
        return harm.hits(table, attacker, defender, attacker.stats.best_chance(paces), paces)

    def initiative(self, table: Table, fighter: Fighter) -> int:
        # Effects on Initiative stay out of this sum, since they count only while they last.
        roll = table.roll(fighter, magic.D100, "Initiative roll")
        return table.sum("Starting initiative", fighter, roll=roll, sheet=fighter.stats.initiative)

    def rank(self, fighter: Fighter) -> tuple[int, ...]:
        score = fighter.initiative
        for effect in fighter.effects:
            # One that has covered all its turns lingers until its caster's, but moves no more.
            score += 0 if effect.turns == 0 else _initiative_from(effect)
        return score, fighter.stats.psyche

    def follow_effect(self, fight: Fight, effect: Effect) -> None:
        """Those who are yet to act take their new places, behind the one whose turn it is."""
        if fight.queue and _initiative_from(effect):
            to_act = [fight.fighters[id_] for id_ in fight.queue]
            kept = 1 + next((n for n, fighter in enumerate(to_act) if not fighter.hidden), 0)
            fight.queue[kept:] = [fighter.id for fighter in self.in_order(to_act[kept:])]

    def end_of_round(self, table: Table) -> None:
        for fighter in self.lingering(table.fight):
            if fighter.bleeding:
                harm.bleed(table, fighter)
            if fighter.state.doses and not fighter.dead:
                harm.suffer_poison(table, fighter)

    def unsettled(self, fighter: Fighter) -> str:
        if fighter.bleeding:
            return "bleeding"
        return "poisoned" if fighter.state.doses and not fighter.dead else ""

    def cut_short(self) -> Deed:
        return deeds.Treat()

    def plays_on(self, fight: Fight) -> bool:
        return any(not fighter.hidden for fighter in self.lingering(fight))

    def defences(self, fighter: Fighter) -> tuple[int, ...]:
        stats = fighter.stats
        dodge = 0 if fighter.paralysed else stats.dodge + fighter.modifier("Dodge")
        armour = stats.protection + fighter.modifier("Armour")
        ward = stats.mystic_armour + fighter.modifier("Mystic Armour")
        # One who is under a curse already cannot be made any softer by it.
        return dodge, armour, ward, len(fighter.effects)
