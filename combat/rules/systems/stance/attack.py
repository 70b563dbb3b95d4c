"""One attack, from its dice to its wound."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from typing import Self

from combat.rules import Attack, Outcome
from combat.rules.systems.stance.calculator import Attacker, Defender, placed
from combat.rules.systems.stance.events import Attacks, CallsOff, Struck, Wields
from combat.rules.systems.stance.fighter import Fight, Fighter, Table
from combat.rules.systems.stance.harm import pulled, wound
from combat.rules.systems.stance.items import Weapon
from combat.rules.systems.stance.placing import DAMAGE_TIER, TIER_TAKEN, Aim, Aimed, Defend
from combat.rules.systems.stance.pool import (
    BASE,
    DOUBLE,
    KEPT,
    POOL,
    ROLL,
    TICKS,
    can_lunge,
    dice_for,
    kinds_of,
    known_reasons,
    open_ticks,
    pool_size,
    read_throw,
)
from combat.rules.systems.stance.tactics import Choice, Defence, plain_attack, weapon_for
from combat.rules.systems.stance.tiers import tier_name


@dataclass
class Blow(Attack[Fighter]):
    positions = {
        "in_cover": "−1 die",
        "beset": "−1 die",
        "from_behind": "+1 die",
        "from_hiding": "+1 die",
    }
    sides = (Attacker, Defender)
    own_locations = ("state.wounds", "choices.direct_to")
    others_locations = ("choices.target",)
    ganging = (1.8,)

    weapon: Weapon
    choice: Choice
    declared: Attacks

    @classmethod
    def declare(cls, fight: Fight, attacker: Fighter, choice: Choice) -> Self:
        defender, weapon = fight.fighters[choice.target], attacker.sheet.weapons[choice.weapon]
        reasons = known_reasons(fight, attacker, defender, weapon.range)
        if choice.teammate or choice.hampered or choice.outclassed or choice.poor_footing:
            reasons.update(TICKS[t] for t in open_ticks(attacker, reasons) if getattr(choice, t))
        small_pool = attacker.house.small_pool
        dice, keep = dice_for(pool_size(reasons), choice.attack, choice.lunge, small_pool)
        declared = Attacks(attacker.id, weapon.name, weapon.edge, reasons, dice, keep)
        return cls(attacker, defender, weapon, choice, declared)

    @property
    def range(self) -> int:
        return self.weapon.range

    @property
    def weapon_name(self) -> str:
        return self.weapon.name

    def fault(self, fight: Fight) -> str:
        attacker, weapon, choice = self.attacker, self.weapon, self.choice
        kinds = kinds_of(attacker, weapon)
        if attacker.lacks_a_hand_for(weapon) and (weapon.range or choice.attack not in kinds):
            return f"attack: that needs both hands on the {weapon.name}"
        if weapon.range and choice.attack not in kinds:
            return f"attack: {weapon.name} makes only {kinds[0]} attacks"
        if choice.attack not in kinds:
            return f"attack: a heavy attack needs a heavy weapon, and {weapon.name} is not one"
        if choice.lunge and weapon.range:
            return "lunge: nobody can lunge with a missile"
        if choice.lunge and not can_lunge(attacker, weapon, self.declared.reasons):
            return "lunge: a lunge needs 1 Stance and a pool of two dice or more"
        return ""

    def draw(self, table: Table) -> None:
        if self.weapon is not self.attacker.weapon:
            table.tell(Wields(self.attacker.id, self.weapon.name))

    def prepare(self, table: Table) -> None:
        """Its declaration draws the weapon too."""
        self.declared = table.tell(self.declared)

    def is_possible(self, fight: Fight) -> bool:
        """Once it is declared its dice are fixed, and a lunge is paid for."""
        attacker = self.attacker
        in_hand = attacker.weapon.name == self.declared.weapon
        able = attacker.active and attacker.may_attack
        return able and in_hand and fight.can_target(attacker, self.defender, self.range)

    def call_off(self, table: Table) -> None:
        table.tell(CallsOff(self.attacker.id, self.declared.lunge))

    def resolve(self, table: Table) -> Struck:
        attacker, defender, attack = self.attacker, self.defender, self.declared
        table.show(POOL, {"base": BASE, **attack.reasons})
        throw = table.read_pool(attacker, attack.dice, ROLL, read_throw, attack.keep)
        table.show(KEPT, {attack.keep: throw.kept})
        tier = throw.tier
        if attacker.effects and attacker.modifier(DAMAGE_TIER):
            # As a plain number, since the defender must know it to choose.
            tier = int(table.sum(DAMAGE_TIER, attacker, from_the_kept_die=tier))
        else:
            table.show(DAMAGE_TIER, {"from the kept die": tier})

        aimed = ""
        if throw.alike >= DOUBLE:
            aimed = table.ask(Aim(attacker, defender, attack, throw, tier)).location
        question = Defend(defender, attacker, attack, throw, tier, aimed)
        defence = table.ask(question)
        location = aimed or defence.location
        spent = defence.spend and min(defence.spend, question.most_to_spend(location))

        armour = question.armour(location)
        taken = table.sum(TIER_TAKEN, defender, blow=tier, armour=-armour, Stance_spent=-spent)
        taken = pulled(table, defender, location, taken)
        struck = wound(table, defender, location, taken, attack.weapon)
        struck.by, struck.spent, struck.alike = attacker.id, spent, throw.alike
        struck.edge, struck.lunge = attack.edge, attack.lunge
        return table.tell(struck)

    def outcome(self, result: Struck) -> Outcome:
        return result.outcome()

    @classmethod
    def wording(cls, key: str) -> str:
        if key == "none":
            return tier_name(0)
        location, tier = key.split(":")
        return f"{tier_name(int(tier))} to the {location.replace('_', ' ')}"

    @classmethod
    def every(cls, attacker: Fighter, defender: Fighter) -> list[Self]:
        """At each range only his biggest dice, which can show whatever the others can."""
        usable = filter(attacker.can_wield, attacker.sheet.weapons.values())
        biggest = {each.range: each for each in sorted(usable, key=lambda weapon: weapon.heavy)}
        duel = Fight.between(attacker, defender)
        choices = (plain_attack(attacker, weapon, defender) for weapon in biggest.values())
        return [cls.declare(duel, attacker, choice) for choice in choices]

    @classmethod
    def likely(
        cls, fight: Fight, attacker: Fighter, defender: Fighter, *, first: bool
    ) -> Self | None:
        weapon = weapon_for(fight, attacker)
        if weapon is None or attacker.must_reload(weapon):
            return None
        if not fight.can_target(attacker, defender, weapon.range):
            return None
        choice = plain_attack(attacker, weapon, defender)
        choice.teammate = not first
        return cls.declare(fight, attacker, choice)

    @classmethod
    def from_question(
        cls, fight: Fight, attacker: Attacker, defender: Defender
    ) -> tuple[Self, Mapping[str, object]]:
        one, other = fight.fighters.values()
        chosen = attacker.choices.model_dump(exclude={"target"})
        if one.weapon.range and "attack" not in attacker.choices.model_fields_set:
            (chosen["attack"],) = kinds_of(one, one.weapon)
        blow = cls.declare(fight, one, Choice("attack", other.id, one.weapon.name, **chosen))
        return blow, placed(attacker.choices, defender.choices, other)

    def as_usual(self, fight: Fight) -> Self:
        return self.declare(fight, self.attacker, self.choice.but(teammate=True))

    def can_wound(self, fight: Fight) -> bool:
        """On the barest location, once the defender's Stance is gone."""
        armour = self.defender.sheet.body.armour
        answers = {
            Aim.key: Aimed(min(self.defender.body_state.remaining(), key=armour.__getitem__)),
            Defend.key: Defence(max(self.defender.body_state.guards(), key=armour.__getitem__)),
        }
        return self.chances(fight, answers=answers).wound > 0

    def likeness(self) -> Hashable:
        return self.declared.dice, self.declared.keep, self.attacker.effects
