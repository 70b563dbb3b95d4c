"""An attack: when it is allowed, its two totals, and the damage that it does."""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Self

from combat.rules import Attack as BaseAttack
from combat.rules import Dice, Distribution, ExactTable, Losses, Outcome
from combat.rules.systems.wheel.blows import FIRST_BLOW, Blow, armour_of, margin_of
from combat.rules.systems.wheel.calculator import Attacker, Attacks, Defender
from combat.rules.systems.wheel.events import Damaged, Misses, force_of
from combat.rules.systems.wheel.fighter import Fight, Fighter, Table
from combat.rules.systems.wheel.house_rules import House
from combat.rules.systems.wheel.sheet import Arm, Sheet
from combat.rules.systems.wheel.volleys import Volley, margins

FIVE_DICE = Dice(5, 6)
COVER = 10


def why_unable(me: Fighter, arm: Arm) -> str:
    """What stops him attacking anyone with this weapon, if anything does."""
    if me.state.helpless:
        return "helpless: a helpless attacker strikes no blow"
    if not arm.points:
        return f"attacks: the attacker has no points in the skill for {arm.name}"
    if me.sheet.counters and not me.can_use(arm.name):
        return f"weapon: the attacker has nothing left to use {arm.name} with"
    return ""


@dataclass
class Attack(BaseAttack[Fighter]):
    """All the blows of one fighter that strike another in a round. They meet one defence total.

    A round throws everyone's dice before any blow lands, so it takes the steps of `resolve` apart.
    """

    positions = {
        "in_cover": f"+{COVER} to defence",
        "beset": f"−{COVER}",
        "from_behind": "no defence",
        "from_hiding": "no defence",
    }
    sides = (Attacker, Defender)
    ganging = 1.3, 1.4

    arm: Arm
    defenders_arm: Arm
    first: bool = False
    blows: list[Blow] = field(default_factory=list)
    defence: int = 0
    """The points that the defender gives against it."""
    defence_total: int = 0
    """Once its dice are thrown."""
    in_cover: bool = False
    beset: bool = False
    unforeseen: bool = False
    wounded: bool = False
    """Once its blows have landed."""

    @property
    def melee(self) -> bool:
        return self.arm.melee

    @property
    def range(self) -> int:
        return self.arm.range or 0

    @property
    def weapon_name(self) -> str:
        return self.arm.name

    def take_ground(self, fight: Fight) -> Self:
        """Let the field bear on it."""
        relation = self.relation(fight)
        self.in_cover, self.beset = relation.in_cover, relation.beset
        self.unforeseen = relation.unforeseen
        return self

    @property
    def can_be_met(self) -> bool:
        """With points of defence. A missile weapon does not parry."""
        return self.defenders_arm.melee or not self.arm.melee

    def fault(self, fight: Fight) -> str:
        arm, held = self.arm, self.defenders_arm
        if unable := why_unable(self.attacker, arm):
            return unable
        if self.first and not self.attacker.may_act_first:
            return "first: acting first needs a first_penalty in the attacker’s state"
        spent = 0
        for blow in self.blows:
            number, points, least = blow.number, blow.points, blow.least
            if points < least:
                return f"attacks: blow {number} has {points} points, and needs at least {least}"
            spent += points
        if spent > arm.points:
            return f"attacks: {spent} points is more than the skill of {arm.points}"
        if self.defence and not self.can_be_met:
            return f"defence: {held.name} is a missile weapon, and does not parry"
        if self.defence > held.points:
            return f"defence: {self.defence} points is more than the skill of {held.points}"
        return ""

    def resolve(self, table: Table) -> Outcome:
        health = self.defender.health
        totals = [self.roll_attack(table, blow) for blow in self.blows if blow.points]
        defence = self.roll_defence(table)
        dealt = [self.strike(table, total, defence) for total in totals]
        hits = [damage for damage in dealt if damage is not None]
        return _outcome(health, (bool(hits), sum(hits)))

    def roll_attack(self, table: Table, blow: Blow) -> int:
        me, modifier = self.attacker, self.arm.attack
        roll = table.roll(me, FIVE_DICE, "Attack roll", blow.target)
        terms = {"points": blow.points, "weapon": modifier, "roll": roll}
        if self.first:
            terms["acting first"] = -(me.state.first_penalty or 0)
        if self.beset:
            terms["foe on the shooter"] = -COVER
        return table.sum("Attack", me, terms)

    def roll_defence(self, table: Table) -> int:
        defender, cover = self.defender, COVER if self.in_cover else 0
        if defender.defenceless or self.unforeseen:
            return cover and table.sum("Cover", defender, cover=cover)
        roll = table.roll(defender, FIVE_DICE, "Defence roll", self.attacker.id)
        modifier = self.defenders_arm.defence if self.arm.melee else 0
        terms = {"points": self.defence, "weapon": modifier, "roll": roll, "cover": cover}
        return table.sum("Defence", defender, terms)

    def strike(self, table: Table, attack: int, defence: int) -> int | None:
        """One blow, from its total and the defence's."""
        me, victim, arm = self.attacker, self.defender, self.arm
        damage = self.damage(table, margin_of(table, victim, attack, defence))
        if damage is None:
            table.tell(Misses(me.id, victim.id, arm.name, not arm.melee))
        else:
            table.tell(Damaged(victim.id, damage, arm.name, me.id, force_of(victim, damage)))
        return damage

    def damage(self, table: Table, margin: int) -> int | None:
        """What gets through his armour, or None for a miss."""
        if margin <= 0:
            return None
        me, figure, armour = self.attacker, self.arm.damage, armour_of(table, self.defender)
        if me.house.damage == "modifier":
            return max(0, table.sum("Damage", me, margin=margin, weapon=figure, Armour=-armour))
        force = table.product("Margin × multiplier", me, margin=margin, multiplier=figure)
        return max(0, table.sum("Damage", me, force=force, Armour=-armour))

    @classmethod
    def wording(cls, key: str) -> str:
        return "No damage" if key == "0" else f"{key} damage"

    def totals(self, fight: Fight, blow: Blow) -> Distribution:
        if blow.total is not None:
            return Distribution.certain(blow.total)
        return ExactTable(fight, {}).distribution(self.roll_attack, blow)

    def volley(self, fight: Fight) -> Volley:
        """The odds of each step of `resolve`. Ten blows have too many paths to run it over all."""
        table = ExactTable(fight, {})
        attacks = Counter(self.totals(fight, blow) for blow in self.blows if blow.points)
        defence = table.distribution(self.roll_defence)
        possible = {m for attack in attacks for m, _ in margins(attack, defence).outcomes}
        damages = ((margin, self.damage(table, margin)) for margin in sorted(possible))
        hits = tuple((margin, damage) for margin, damage in damages if damage is not None)
        return Volley(tuple(sorted(attacks.items())), defence, hits)

    def outcomes(self, fight: Fight, answers: Mapping[str, object] | None = None) -> Distribution:
        return self.volley(fight).results().mapped(partial(_outcome, self.defender.health))

    def wound(self, outcome: Outcome) -> Hashable:
        return (Damaged, self.defender.id, int(outcome.key), "") if outcome.wound else None

    def losses(self, fight: Fight) -> Losses:
        """Against a third of his points, or as many as leave the attacker some chance."""
        usual = min(self.defenders_arm.points // 3, self.arm.points // 2)
        met = replace(self, defence=usual if self.can_be_met else 0)
        results, health = met.volley(fight).results(), self.defender.full_health
        return [(min(1, damage / health), n / results.ways) for (_, damage), n in results.outcomes]

    def can_wound(self, fight: Fight) -> bool:
        return self.resolve(_Lucky(fight, self.attacker)).wound

    @classmethod
    def every(cls, attacker: Fighter, defender: Fighter) -> Iterator[Self]:
        """With each weapon, one blow of all his points."""
        for arm in attacker.arms.values():
            yield cls(attacker, defender, arm, defender.arm, blows=_blows(defender, [arm.points]))

    @classmethod
    def from_question(
        cls, fight: Fight, attacker: Attacker, defender: Defender
    ) -> tuple[Self, Mapping[str, object]]:
        me, foe = fight.fighters.values()
        blows = _blows(foe, attacker.choices.attacks or [me.arm.points])
        first, defence = attacker.choices.first, defender.choices.defence
        return cls(me, foe, me.arm, foe.arm, first, blows, defence).take_ground(fight), {}

    @classmethod
    def effort(cls, house: House, sheet: Sheet, choices: Attacks | None = None) -> int:
        blows = len(choices.attacks) if choices and choices.attacks else 1
        return 1 + blows**3 // 3


def _outcome(health: int, result: tuple[bool, int]) -> Outcome:
    hit, damage = result
    return Outcome(str(damage), hit, damage > 0, damage >= health)


def _blows(target: Fighter, points: Sequence[int]) -> list[Blow]:
    further = target.house.further_blow
    return [
        Blow("", target.id, number, further if number > 1 else FIRST_BLOW, given)
        for number, given in enumerate(points, 1)
    ]


def least_defences(fighter: Fighter) -> tuple[int, ...]:
    """His lowest defence totals in melee and against missiles, and his armour."""
    table = _Lucky(Fight(fighter.house, {}), None)
    arms = (Arm("", 0, 0, 0, 0, None, melee) for melee in (True, False))
    totals = [Attack(fighter, fighter, arm, fighter.arm).roll_defence(table) for arm in arms]
    return *totals, armour_of(table, fighter)


class _Lucky(ExactTable[Fighter, House]):
    """One fighter throws the highest that he can, and all others the lowest."""

    def __init__(self, fight: Fight, lucky: Fighter | None) -> None:
        super().__init__(fight, {})
        self._lucky = lucky

    def roll(self, who: Fighter, dice: Dice, what: str, against: int = 0) -> int:
        return dice.number * dice.sides if who is self._lucky else dice.number
