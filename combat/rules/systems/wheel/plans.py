"""Once the declarations are revealed: who strikes whom, and where each one's points can go."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import ceil

from combat.rules import ActionChoice, Share
from combat.rules.systems.wheel.attack import Attack
from combat.rules.systems.wheel.blows import FIRST_BLOW, Blow
from combat.rules.systems.wheel.fighter import Fight, Fighter

Points = dict[str, int]
"""By the key of each blow and each defence."""


@dataclass
class Declaration(ActionChoice):
    weapon: str = ""
    guard: bool = False
    blows: int = 1
    further: Sequence[int] = ()
    first: bool = False
    repeat: bool = False
    no_defence: bool = False


class Plan:
    """All that one fighter deals and meets in a round."""

    def __init__(self, fighter: Fighter, declared: Declaration) -> None:
        self.fighter = fighter
        self.declared = declared
        self.arm = fighter.arms.get(declared.weapon, fighter.arm)
        self.first = declared.first and fighter.may_act_first
        self.blows: list[Blow] = []
        self.strikes: list[tuple[Blow, Attack]] = []
        """Each blow with each attack that it is part of, in the order in which they land."""
        self.aimed: dict[int, Attack] = {}
        """His attack on each of his targets. A sweep may strike others too."""
        self.incoming: dict[int, Attack] = {}
        """By attacker."""
        self.defences: dict[str, Attack] = {}
        """Those of them against which he can give points, by the key of each defence."""

    def attack_on(self, fight: Fight, foe: "Plan") -> Attack:
        attack = Attack(self.fighter, foe.fighter, self.arm, foe.arm, self.first)
        return attack.take_ground(fight) if fight.field else attack

    def reaches(self, fight: Fight, foe: "Plan") -> bool:
        return fight.reaches(self.fighter, foe.fighter, self.arm.range or 0)

    def shots(self) -> int | None:
        """How many he has left, if he counts what his weapon spends."""
        me = self.fighter
        return min((me.left(c.name) for c in me.sheet.ammunition_for(self.arm.name)), default=None)

    def attacks(self) -> dict[int, Attack]:
        """By each foe whom his blows strike."""
        return {attack.defender.id: attack for _, attack in self.strikes}

    def face(self, attack: Attack) -> None:
        declared = self.declared
        self.incoming[attack.attacker.id] = attack
        willing = not declared.no_defence if attack.arm.melee else declared.guard
        if willing and attack.can_be_met and not (self.fighter.defenceless or attack.unforeseen):
            self.defences[_defence(attack.attacker.id)] = attack

    def parried(self) -> list[int]:
        """The melee attackers whom he defends against."""
        return [attack.attacker.id for attack in self.defences.values() if attack.melee]

    def ignore(self, attackers: Collection[int]) -> None:
        for attacker in attackers:
            self.defences.pop(_defence(attacker), None)

    def shares(self, plans: "Plans") -> list[Share]:
        shares = []
        for blow in self.blows:
            label = f"Blow {blow.number} at" if blow.number > 1 else "Attack"
            if _defence(self.fighter.id) not in plans[blow.target].defences:
                label += " undefended"
            shares.append(Share(blow.key, label, blow.target, blow.least, blow.number == 1))
        for key, attack in self.defences.items():
            label = "Defend against" if attack.melee else "Evade"
            shares.append(Share(key, label, attack.attacker.id))
        return shares

    def divided(self, percent: int) -> Points:
        """All his points, with about this much on attack, spread evenly over blows and defences."""
        blows, left = self.blows, self.arm.points
        points: Points = {}
        if blows:
            on_attack = left * percent // 100 if self.defences else left
            if len(blows) == 1:
                points[blows[0].key] = on_attack = on_attack or FIRST_BLOW
            else:
                points = _spread(blows, on_attack)
                on_attack = sum(points.values())
            left -= on_attack
        places = len(self.defences)
        for key in self.defences:
            points[key] = given = ceil(left / places)
            left, places = left - given, places - 1
        return points

    def allot(self, points: Points) -> None:
        for blow in self.blows:
            blow.points = points[blow.key]
        for key, attack in self.defences.items():
            attack.defence = points[key]


Plans = Mapping[int, Plan]
"""By fighter."""


def _defence(attacker: int) -> str:
    return f"defence:{attacker}"


def _spread(blows: Sequence[Blow], on_attack: int) -> Points:
    """As evenly as each blow's least allows, even where those come to more than `on_attack`."""
    points = dict.fromkeys([blow.key for blow in blows], 0)
    for done, blow in enumerate(sorted(blows, key=lambda blow: -blow.least)):
        points[blow.key] = max(blow.least, on_attack // (len(blows) - done))
        on_attack -= points[blow.key]
    return points


def engage(fight: Fight, declarations: Iterable[tuple[Fighter, Declaration]]) -> Plans:
    """Once all have moved. Attacks that are out of reach or no longer possible are dropped."""
    plans = {f.id: Plan(f, declared) for f, declared in declarations if f.active}
    attackers = [plan for plan in plans.values() if plan.declared.action == "attack"]
    for plan in attackers:
        for target in (plan.declared.target, *plan.declared.further):
            foe = plans.get(target)
            if foe is None or (fight.field and not plan.reaches(fight, foe)):
                continue
            if (attack := plan.attack_on(fight, foe)).is_possible(fight):
                plan.aimed[target] = attack
    sweeping = fight.house.sweeping_attacks
    for plan in attackers:
        swept: Sequence[Attack] = ()
        if sweeping and plan.arm.melee:
            on_him = (foe for foe in attackers if plan.fighter.id in foe.aimed and foe.arm.melee)
            swept = [plan.aimed.get(foe.fighter.id) or plan.attack_on(fight, foe) for foe in on_him]
        _buy_blows(plan, swept)
        for blow, attack in plan.strikes:
            attack.blows.append(blow)
            plans[attack.defender.id].face(attack)
    return plans


def _buy_blows(plan: Plan, swept: Sequence[Attack]) -> None:
    """Give him as many of his declared blows as his points and his arrows can pay for."""
    house, left = plan.fighter.house, plan.arm.points
    shots = plan.shots() if plan.fighter.sheet.counters else None
    for number in range(1, plan.declared.blows + 1):
        for target, attack in plan.aimed.items():
            least = house.further_blow if number > 1 or (swept and plan.blows) else FIRST_BLOW
            if least > left or len(plan.blows) == shots:
                return
            left -= least
            blow = Blow(f"blow:{target}:{number}", target, number, least)
            plan.blows.append(blow)
            plan.strikes.append((blow, attack))
            if swept:
                plan.strikes += [(blow, other) for other in swept if other is not attack]
