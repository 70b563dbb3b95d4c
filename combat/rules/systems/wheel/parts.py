"""Once the declarations are revealed: who strikes whom, and where each one's points can go."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from combat.rules.prompts.controls import Share
from combat.rules.systems.wheel.fighter import Fight, Fighter

MOST_BLOWS = 10
"""At one foe in one round."""

Points = dict[str, int]


@dataclass
class Declaration:
    action: str = "wait"
    target: int = 0
    weapon: str = ""
    guard: bool = False
    blows: int = 1
    further: Sequence[int] = ()
    first: bool = False
    repeat: bool = False
    no_defence: bool = False


@dataclass(slots=True)
class Blow:
    key: str
    target: int
    number: int
    """Among the blows aimed at this target. Only the first must be given points."""
    least: int
    strikes: Sequence["Part"]

    def share(self, *, defended: bool) -> Share:
        label = f"Blow {self.number} at" if self.number > 1 else "Attack"
        if not defended:
            label += " undefended"
        return Share(self.key, label, self.target, self.least, required=self.number == 1)


class Part:
    """One fighter's part in a round."""

    points: Points

    def __init__(self, fighter: Fighter, declared: Declaration) -> None:
        self.fighter = fighter
        self.declared = declared
        self.arm = fighter.arms.get(declared.weapon, fighter.arm)
        self.key = f"defence:{fighter.id}"
        """Names a defence against him."""
        self.penalty = fighter.state.first_penalty if declared.first else None
        """None unless he acts first."""
        self.totals: Points = {}
        """Once the dice are thrown: his attacks by blow, and his defences by attacker."""
        self.blows: list[Blow] = []
        self.attackers: list[Part] = []
        self.attacker_ids: tuple[int, ...] = ()
        self.defences: list[Part] = []
        """The attackers against whom he can give points."""

    def face(self, attacker: "Part") -> None:
        self.attackers.append(attacker)
        self.attacker_ids += (attacker.fighter.id,)
        ready = self.declared.guard if attacker.arm.range else self.parries
        if ready and not self.fighter.defenceless:
            self.defences.append(attacker)

    @property
    def parries(self) -> bool:
        return not (self.arm.range or self.declared.no_defence)

    def struck(self) -> list["Part"]:
        """Everyone whom his blows can strike."""
        return list(dict.fromkeys(foe for blow in self.blows for foe in blow.strikes))

    def parried(self) -> list[int]:
        """The melee attackers whom he defends against."""
        return [foe.fighter.id for foe in self.defences if not foe.arm.range]

    def ignore(self, attackers: Collection[int]) -> None:
        self.defences = [foe for foe in self.defences if foe.fighter.id not in attackers]

    def disengage(self) -> None:
        """Parts that still held on to each other would be left for the slow garbage collector."""
        self.attackers.clear()
        self.blows.clear()
        self.defences.clear()

    def shares(self) -> list[Share]:
        attacks = [blow.share(defended=self in blow.strikes[0].defences) for blow in self.blows]
        defences = [
            Share(foe.key, "Evade" if foe.arm.range else "Defend against", foe.fighter.id)
            for foe in self.defences
        ]
        return attacks + defences

    def divided(self, percent: int) -> Points:
        """All his points, with about this much on attack, spread evenly over blows and defences."""
        blows, defences, left = self.blows, self.defences, self.arm.points
        points: Points = {}
        if blows:
            attack = left * percent // 100 if defences else left
            if len(blows) == 1:
                points[blows[0].key] = attack = attack or 1
            else:
                points = _distribution(blows, attack)
                attack = sum(points.values())
            left -= attack
        places = len(defences)
        for attacker in defences:
            points[attacker.key] = given = -(-left // places)
            left, places = left - given, places - 1
        return points


def _distribution(blows: Sequence[Blow], attack: int) -> Points:
    """As evenly as each blow's least allows, even where those come to more than `attack`."""
    points = dict.fromkeys([blow.key for blow in blows], 0)
    for done, blow in enumerate(sorted(blows, key=lambda blow: -blow.least)):
        points[blow.key] = max(blow.least, attack // (len(blows) - done))
        attack -= points[blow.key]
    return points


def engage(fight: Fight, declarations: Iterable[tuple[Fighter, Declaration]]) -> dict[int, Part]:
    """Everyone's part, by fighter. Attacks that the GM has since made impossible are dropped."""
    parts = {f.id: Part(f, declared) for f, declared in declarations if f.active}
    aims = [(part, targets) for part in parts.values() if (targets := _targets(fight, part, parts))]
    sweeping = fight.house.sweeping_attacks
    for part, targets in aims:
        swept: Sequence[Part] = ()
        if sweeping and not part.arm.range:
            swept = [foe for foe, own in aims if part in own and not foe.arm.range]
        _aim(part, targets, swept)
    return parts


def _targets(fight: Fight, part: Part, parts: dict[int, Part]) -> list[Part]:
    declared, me = part.declared, part.fighter
    if declared.action != "attack" or me.state.helpless:
        return []
    melee, targets = not part.arm.range, []
    for named in (declared.target, *declared.further):
        foe = parts.get(named)
        if foe and foe not in targets and fight.can_target(me, foe.fighter, melee=melee):
            targets.append(foe)
    return targets


def _aim(part: Part, targets: Sequence[Part], swept: Sequence[Part]) -> None:
    """Give him as many of his declared blows as his points can pay for."""
    house, left = part.fighter.house, part.arm.points
    for number in range(1, part.declared.blows + 1):
        for target in targets:
            again = number > 1 or (swept and part.blows)
            least = house.further_blow if again else 1
            if least > left:
                return
            left -= least
            strikes = [target, *(foe for foe in swept if foe is not target)] if swept else [target]
            who = target.fighter.id
            part.blows.append(Blow(f"blow:{who}:{number}", who, number, least, strikes))
            for foe in strikes:
                if not foe.attackers or foe.attackers[-1] is not part:
                    foe.face(part)
