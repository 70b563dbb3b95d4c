"""What a declaration may deal, and what it risks from every foe who is on the declarer."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import partial
from math import prod
from operator import attrgetter
from typing import NamedTuple

from combat.rules import (
    Action,
    BranchingTable,
    Chances,
    Distribution,
    ExactTable,
    Risk,
    SealedMoves,
)
from combat.rules.systems.jorune.attack import Attack, Result
from combat.rules.systems.jorune.charts import D10
from combat.rules.systems.jorune.choices import chances_of, standing_answers
from combat.rules.systems.jorune.fighter import Fight, Fighter
from combat.rules.systems.jorune.reach import can_attack
from combat.rules.systems.jorune.round_state import ATTACKING, DECLARE, Declaration
from combat.rules.systems.jorune.squaring_up import reveal, square_up, wear_off

ROLLS = range(1, D10.sides + 1)
NOTHING = Fraction(), Fraction(), Fraction()
Threat = list[tuple[Fraction, Fraction, Fraction]]
"""One attack's chances of a hit, a wound and a fall, for each face of the defender's d10."""


class _Round(NamedTuple):
    """As it stands when the dice are about to be thrown."""

    fight: Fight
    left: Declaration
    """What he is left to do, once everyone has moved."""
    assailants: list[Fighter]
    attacks: dict[int, Attack]
    """By attacker."""


class Prospects:
    """One fighter's, as the round begins. Attacks that are alike are worked out once."""

    def __init__(self, fight: Fight, me: Fighter, actions: Mapping[str, Action]) -> None:
        self._fight, self._me, self._actions = fight, me, actions
        self._answers = standing_answers(fight)
        self._rounds: dict[str, _Round] = {}
        self._results: dict[int, list[Distribution]] = {}
        self._outcomes: dict[Hashable, Distribution] = {}
        self._threats: dict[Hashable, Threat] = {}

    def chances(self, declared: Declaration) -> list[Chances]:
        me, (_, _, assailants, attacks) = self._me, self._expected_round(declared)
        pairs = [(foe, me) for foe in assailants]
        if declared.action in ATTACKING and (target := self._fight.fighters.get(declared.target)):
            pairs.insert(0, (me, target))
        return [self._chances(one, other, attacks.get(one.id)) for one, other in pairs]

    def risk(self, declared: Declaration) -> Risk | None:
        _, _, assailants, attacks = self._expected_round(declared)
        if not assailants:
            return None
        made = [attacks[foe.id] for foe in assailants if foe.id in attacks]
        blows = Counter(self._work_out(attack) for attack in made if attack.purpose == "wound")
        # His one d10 meets every foe, so their blows are independent only once it is known.
        threats = [(self._threats[key], foes) for key, foes in blows.items()]
        hit, wound, drop = _means(_any_of(threats, face) for face in range(D10.sides))
        return Risk(tuple(foe.id for foe in assailants), hit, wound, drop)

    def after_the_blows(self, declared: Declaration) -> tuple[Fight, Declaration]:
        """The fight as his power will find it if they all miss, and what he has left to do."""
        fight, left, _, _ = self._expected_round(declared)
        table = BranchingTable(fight, [one for one in fight.fighters.values() if one.shaken])
        wear_off(table)
        return table.fight, left

    def _expected_round(self, declared: Declaration) -> _Round:
        """If all others declare as they did last."""
        key = repr(declared)
        if key not in self._rounds:
            on_me = [] if declared.action == "yield" else self._foes_on(self._me, declared.target)
            others = {foe: _as_before(foe, aim) for foe, aim in self._aims(declared, on_me).items()}
            self._rounds[key] = self._rehearse({**others, self._me: declared}, on_me)
        return self._rounds[key]

    def _aims(self, declared: Declaration, on_me: list[Fighter]) -> dict[Fighter, int]:
        """All who bear on his attack or on his foes' attacks, each with his target."""
        target = self._fight.fighters.get(declared.target)
        lowers, field = self._me.house.outnumbered_lowers_attack, self._fight.field
        pressed = [foe for foe in on_me if lowers or (field and foe.range)]
        aims = {ally: foe.id for foe in pressed for ally in self._foes_on(foe)}
        if target and declared.action in ATTACKING:
            aims |= dict.fromkeys(self._foes_on(target), target.id)
            aims.setdefault(target, 0)
        return aims | dict.fromkeys(on_me, self._me.id)

    def _rehearse(self, declarations: dict[Fighter, Declaration], on_me: list[Fighter]) -> _Round:
        """Play the round up to its dice, with copies of those who declare."""
        table = BranchingTable(self._fight, declarations)
        fight = table.fight
        in_order = sorted(declarations, key=attrgetter("id"))
        copies = {fight.fighters[one.id]: declarations[one] for one in in_order}
        states = reveal(table, copies, self._actions, SealedMoves(table, self._actions))
        # On a table that lets events pass, since the round holds them back from here on.
        attacks = square_up(ExactTable(fight, {}), states)
        me, by_id = fight.fighters[self._me.id], {one.id: own for one, own in attacks.items()}
        if fight.field:
            on_me = [foe for foe in on_me if foe.id in by_id]
        return _Round(fight, states[me].declared if me in states else Declaration(), on_me, by_id)

    def _foes_on(self, fighter: Fighter, target: int = 0) -> list[Fighter]:
        fight = self._fight
        return [foe for foe in fight.foes_on(fighter, target) if can_attack(fight, foe, fighter)]

    def _chances(self, attacker: Fighter, defender: Fighter, attack: Attack | None) -> Chances:
        foe = defender if attacker is self._me else attacker
        how = "declares as before" if DECLARE in foe.last else "makes a plain attack"
        hit, wound, drop = _means(self._threats[self._work_out(attack)] if attack else [NOTHING])
        deed = attack.deed if attack else ""
        who, wounds = (attacker.id, defender.id), partial(self._wounds, attack) if attack else None
        return Chances(*who, hit, wound, drop, f"if the foe {how}", deed, wounds=wounds)

    def _wounds(self, attack: Attack) -> Distribution:
        kind, margin = self._work_out(attack)
        faces = Distribution(tuple((face, 1) for face in range(D10.sides)), D10.sides)
        results = faces.then(self._results[margin].__getitem__)
        return results.then(lambda result: self._outcomes[kind, result]).mapped(attack.wound)

    def _work_out(self, attack: Attack) -> tuple[Hashable, int]:
        """The key of its Threat, which attacks that are alike share."""
        fight = self._fight
        margin, kind = attack.margin(ExactTable(fight, {}), 0, 0), attack.likeness()

        def outcomes_of(result: Result) -> Distribution:
            if (kind, result) not in self._outcomes:
                self._outcomes[kind, result] = attack.outcomes_of(fight, result, self._answers)
            return self._outcomes[kind, result]

        if margin not in self._results:
            self._results[margin] = [attack.results(fight, roll) for roll in ROLLS]
        if (kind, margin) not in self._threats:
            by_roll = (results.then(outcomes_of) for results in self._results[margin])
            self._threats[kind, margin] = [chances_of(outcomes) for outcomes in by_roll]
        return kind, margin


def _as_before(fighter: Fighter, target: int) -> Declaration:
    """His last revealed weapon, stance and heavy hit, so far as he can still use them."""
    last = Declaration(**fighter.last.get(DECLARE, {}))
    if last.action != "attack" or last.weapon not in fighter.arsenal.profiles:
        return Declaration("attack", target)
    heavy_hit = last.heavy_hit if fighter.house.heavy_hitting else 0
    return Declaration("attack", target, last.weapon, "strike", last.stance, heavy_hit)


def _means(by_roll: Iterable[Sequence[Fraction]]) -> list[Fraction]:
    return [sum(column, Fraction()) / len(column) for column in zip(*by_roll, strict=True)]


def _any_of(threats: list[tuple[Threat, int]], face: int) -> list[Fraction]:
    return [
        1 - prod(((1 - threat[face][what]) ** foes for threat, foes in threats), start=Fraction(1))
        for what in range(len(NOTHING))
    ]
