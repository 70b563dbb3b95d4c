"""One attack, from its dice to its wound."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from typing import Self

from combat.rules import Attack, Outcome
from combat.rules.systems.stance.calculator import Attacker, Defender, placed
from combat.rules.systems.stance.events import Attacks, CallsOff, Fate, Struck
from combat.rules.systems.stance.fighter import Fight, Fighter, Table
from combat.rules.systems.stance.placing import DAMAGE_TIER, TIER_TAKEN, Aim, Aimed, Defend, fate_of
from combat.rules.systems.stance.pool import (
    BASE,
    DOUBLE,
    KEPT,
    POOL,
    ROLL,
    TICKS,
    can_lunge,
    can_make,
    dice_for,
    known_reasons,
    open_ticks,
    pool_size,
    read_throw,
)
from combat.rules.systems.stance.tactics import Choice, Defence, plain_attack
from combat.rules.systems.stance.tiers import tier_name


@dataclass
class Blow(Attack[Fighter]):
    sides = (Attacker, Defender)
    own_locations = ("state.wounds", "choices.direct_to")
    others_locations = ("choices.target",)

    choice: Choice
    declared: Attacks

    @classmethod
    def declare(cls, fight: Fight, attacker: Fighter, choice: Choice) -> Self:
        defender = fight.fighters[choice.target]
        reasons = known_reasons(fight, attacker, defender)
        if choice.teammate or choice.hampered or choice.outclassed or choice.poor_footing:
            reasons.update(TICKS[t] for t in open_ticks(attacker, reasons) if getattr(choice, t))
        edge = attacker.sheet.weapons[choice.weapon].edge
        small_pool = attacker.house.small_pool
        dice, keep = dice_for(pool_size(reasons), choice.attack, choice.lunge, small_pool)
        declared = Attacks(attacker.id, choice.weapon, edge, reasons, dice, keep)
        return cls(attacker, defender, choice, declared)

    def fault(self, fight: Fight) -> str:
        weapon = self.attacker.sheet.weapons[self.choice.weapon]
        if not can_make(weapon, self.choice.attack):
            return f"attack: a heavy attack needs a heavy weapon, and {weapon.name} is not one"
        if self.choice.lunge and not can_lunge(self.attacker, self.declared.reasons):
            return "lunge: a lunge needs 1 Stance and a pool of two dice or more"
        return ""

    def prepare(self, table: Table) -> None:
        self.declared = table.tell(self.declared)

    def is_possible(self, fight: Fight) -> bool:
        """Once it is declared its dice are fixed, and a lunge is paid for."""
        attacker = self.attacker
        in_hand = attacker.weapon.name == self.declared.weapon
        return attacker.active and in_hand and fight.can_target(attacker, self.defender)

    def call_off(self, table: Table) -> None:
        table.tell(CallsOff(self.attacker.id, self.declared.lunge))

    def resolve(self, table: Table) -> Struck:
        attacker, defender, attack = self.attacker, self.defender, self.declared
        table.show(POOL, {"base": BASE, **attack.reasons})
        throw = table.read_pool(attacker, attack.dice, ROLL, read_throw, attack.keep)
        table.show(KEPT, {attack.keep: throw.kept})
        # Shown, where a sum would be his secret: the defender needs the tier to choose.
        bonus = attacker.modifier(DAMAGE_TIER) if attacker.effects else 0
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
        struck = wound(table, defender, location, taken, attack.weapon)
        struck.by, struck.spent, struck.alike = attacker.id, spent, throw.alike
        struck.edge, struck.lunge = attack.edge, attack.lunge
        return table.tell(struck)

    def outcome(self, result: Struck) -> Outcome:
        if not result.tier:
            return Outcome("none", hit=True)
        drop = result.fate in ("out", "dead")
        return Outcome(f"{result.location}:{result.tier}", hit=True, wound=True, drop=drop)

    @classmethod
    def wording(cls, key: str) -> str:
        if key == "none":
            return tier_name(0)
        location, tier = key.split(":")
        return f"{tier_name(int(tier))} to the {location.replace('_', ' ')}"

    @classmethod
    def every(cls, attacker: Fighter, defender: Fighter) -> list[Self]:
        """Only his biggest dice, which can show whatever the others can."""
        weapon = max(attacker.sheet.weapons.values(), key=lambda weapon: weapon.heavy)
        duel = Fight.between(attacker, defender)
        return [cls.declare(duel, attacker, plain_attack(weapon, defender))]

    @classmethod
    def likely(cls, fight: Fight, attacker: Fighter, defender: Fighter, *, first: bool) -> Self:
        choice = plain_attack(attacker.weapon, defender)
        choice.teammate = not first
        return cls.declare(fight, attacker, choice)

    @classmethod
    def from_question(
        cls, fight: Fight, attacker: Attacker, defender: Defender
    ) -> tuple[Self, Mapping[str, object]]:
        one, other = fight.fighters.values()
        chosen = attacker.choices.model_dump(exclude={"target"})
        blow = cls.declare(fight, one, Choice("attack", other.id, one.weapon.name, **chosen))
        return blow, placed(attacker.choices, defender.choices, other)

    def can_wound(self, fight: Fight) -> bool:
        """On the barest location, once the defender's Stance is gone."""
        armour = self.defender.sheet.body.armour
        answers = {
            Aim.key: Aimed(min(armour, key=armour.__getitem__)),
            Defend.key: Defence(max(self.defender.condition.guards(), key=armour.__getitem__)),
        }
        return self.chances(fight, answers=answers).wound > 0

    def likeness(self) -> Hashable:
        return self.declared.dice, self.declared.keep, self.attacker.effects


def wound(table: Table, victim: Fighter, location: str, taken: int, cause: str) -> Struck:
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
    return Struck(victim.id, location, place, tier, bool(old and tier), fate, 0, cause)
