"""What a declaration may deal, and what it risks from every foe who is on the declarer."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property, partial
from math import prod

from combat.rules import (
    BranchingTable,
    Chances,
    Distribution,
    ExactTable,
    Lots,
    Outcome,
    Risk,
    RoundOdds,
    SealedChoice,
    SealedMoves,
    TooLargeError,
    Wounds,
    chances_of,
)
from combat.rules.systems.jorune.attack import Attack, Result
from combat.rules.systems.jorune.charts import D10
from combat.rules.systems.jorune.choices import standing_answers
from combat.rules.systems.jorune.fighter import Fight, Fighter
from combat.rules.systems.jorune.reach import can_attack
from combat.rules.systems.jorune.round_state import ATTACKING, DECLARE, Declaration
from combat.rules.systems.jorune.squaring_up import reveal, square_up, wear_off

ROLLS = range(1, D10.sides + 1)
FACES = Distribution(tuple((face, 1) for face in range(D10.sides)), D10.sides)
NOTHING = Fraction(), Fraction(), Fraction()
MOST_CASES = 500
"""Of the wounds that he may have once all the blows have landed."""
Threat = list[tuple[Fraction, Fraction, Fraction]]
"""One attack's chances of a hit, a wound and a fall, for each face of the defender's d10."""
Kind = tuple[Hashable, int]
"""An attack's likeness and its margin."""


def expected(
    fight: Fight, asked: SealedChoice[Declaration], declared: Declaration
) -> dict[int, Declaration]:
    """Of those who bear on his attack or on his foes' attacks, each declares as he did last."""
    me, given = fight.fighters[asked.fighter.id], asked.supposed

    def foes_on(fighter: Fighter, target: int = 0) -> list[Fighter]:
        known = (fight.fighters[id_] for id_, own in given.items() if own.target == fighter.id)
        guessed = (foe for foe in fight.foes_on(fighter, target) if foe.id not in given)
        return [*known, *(foe for foe in guessed if can_attack(fight, foe, fighter))]

    on_me = [] if declared.action == "yield" else foes_on(me, declared.target)
    lowers, target = me.house.outnumbered_lowers_attack, fight.fighters.get(declared.target)
    pressed = [foe for foe in on_me if lowers or (fight.field and foe.range)]
    aims = {ally: foe.id for foe in pressed for ally in foes_on(foe)}
    if target and declared.action in ATTACKING:
        aims |= dict.fromkeys(foes_on(target), target.id)
        aims.setdefault(target, 0)
    for foe in asked.foes_with_powers(fight):
        # What he does to another may catch this one too.
        if foe.id in given:
            other = fight.fighters.get(given[foe.id].target, foe)
        elif foe in on_me or (other := fight.choose_foe(foe, foe.range)) is me:
            continue
        if other and (foe.id in given or foe.sheet.powers_at("further")):
            aims[foe] = other.id
            aims.setdefault(other, 0)
    aims |= dict.fromkeys(on_me, me.id)
    others = {one.id: given.get(one.id) or _as_before(one, aim) for one, aim in aims.items()}
    return others | {me.id: declared}


class Blows:
    """Attacks that are alike are worked out once, for all that he might declare."""

    def __init__(self, fight: Fight) -> None:
        self._fight, self._answers = fight, standing_answers(fight)
        self._results: dict[int, list[Distribution]] = {}
        self._outcomes: dict[Hashable, Distribution] = {}
        self.threats: dict[Kind, Threat] = {}

    def work_out(self, attack: Attack) -> Kind:
        fight = self._fight
        margin, likeness = attack.margin(ExactTable(fight, {}), 0, 0), attack.likeness()

        def outcomes_of(result: Result) -> Distribution:
            if (likeness, result) not in self._outcomes:
                self._outcomes[likeness, result] = attack.outcomes_of(fight, result, self._answers)
            return self._outcomes[likeness, result]

        if margin not in self._results:
            self._results[margin] = [attack.results(fight, roll) for roll in ROLLS]
        if (likeness, margin) not in self.threats:
            by_roll = (results.then(outcomes_of) for results in self._results[margin])
            self.threats[likeness, margin] = [chances_of(outcomes) for outcomes in by_roll]
        return likeness, margin

    def outcomes(self, kind: Kind, face: int) -> Distribution:
        """Once the defender's d10 is known."""
        likeness, margin = kind
        return self._results[margin][face].then(lambda result: self._outcomes[likeness, result])


class Prospects(RoundOdds):
    """The round is played up to its dice, with copies of those who declare."""

    def __init__(
        self,
        fight: Fight,
        asked: SealedChoice[Declaration],
        declared: Mapping[int, Declaration],
        lots: Lots,
        blows: Blows,
    ) -> None:
        me, actions = asked.fighter.id, asked.actions
        table = BranchingTable(fight, [fight.fighters[id_] for id_ in declared])
        copies = {table.fight.fighters[id_]: declared[id_] for id_ in sorted(declared)}
        states = reveal(table, copies, actions, SealedMoves(table, actions, lots))
        left = {one.id: state.declared for one, state in states.items()}
        super().__init__(table.fight, me, left, asked.strangers)
        # On a table that lets events pass, since the round holds them back from here on.
        attacks = square_up(ExactTable(table.fight, {}), states)
        self._attacks = {one.id: attack for one, attack in attacks.items()}
        self._blows, self._own = blows, declared[me]
        self._supposed = asked.supposed
        self._assailants = [
            id_
            for id_, own in declared.items()
            if id_ != me and own.target == me and own.action in ATTACKING
            if id_ in self._attacks or not fight.field
        ]

    def blows(self) -> list[Chances]:
        me = self.me.id
        pairs = [(foe, me) for foe in self._assailants]
        if self._own.action in ATTACKING and self._own.target in self.fight.fighters:
            pairs.insert(0, (me, self._own.target))
        return [self._chances(one, other) for one, other in pairs]

    def risk_of_blows(self) -> Risk | None:
        if not self._assailants:
            return None
        kinds = Counter(map(self._blows.work_out, self._at_him()))
        # His one d10 meets every foe, so their blows are independent only once it is known.
        threats = [(self._blows.threats[kind], foes) for kind, foes in kinds.items()]
        hit, wound, drop = _means(_any_of(threats, face) for face in range(D10.sides))
        return Risk(tuple(self._assailants), hit, wound, drop)

    def wounds(self, asked_about: Collection[int]) -> Distribution:
        kinds = [(attack, self._blows.work_out(attack)) for attack in self._at_him()]

        def wounds_of(attack: Attack, outcome: Outcome) -> Wounds:
            by = frozenset([attack.attacker.id]).intersection(asked_about)
            return Wounds((attack.wound(outcome),), by) if outcome.wound else Wounds()

        def against(face: int) -> Distribution:
            total = Distribution.certain(Wounds())
            for attack, kind in kinds:
                blow = self._blows.outcomes(kind, face).mapped(partial(wounds_of, attack))
                total = total.then(partial(_added, blow))
                if len(total.outcomes) > MOST_CASES:
                    raise TooLargeError
            return total

        return FACES.then(against)

    def victims(self, attacker: int) -> list[int]:
        attack = self._attacks.get(attacker)
        return [attack.defender.id] if attack and attack.purpose == "wound" else []

    @cached_property
    def after_the_blows(self) -> Fight:
        shaken = [one for one in self.fight.fighters.values() if one.shaken]
        table = BranchingTable(self.fight, shaken)
        wear_off(table)
        return table.fight

    def _at_him(self) -> list[Attack]:
        return [self._attacks[foe] for foe in self._assailants if self.victims(foe)]

    def _chances(self, attacker: int, defender: int) -> Chances:
        foe = self.fight.fighters[defender if attacker == self.me.id else attacker]
        guess = "declares as before" if DECLARE in foe.last else "makes a plain attack"
        assumed = f"if the foe {'does as filled in here' if foe.id in self._supposed else guess}"
        if (attack := self._attacks.get(attacker)) is None:
            return Chances(attacker, defender, *NOTHING, assumed)
        kind = self._blows.work_out(attack)
        hit, wound, drop = _means(self._blows.threats[kind])

        def wounds() -> Distribution:
            return FACES.then(partial(self._blows.outcomes, kind)).mapped(attack.wound)

        return Chances(attacker, defender, hit, wound, drop, assumed, attack.deed, wounds=wounds)


def _added(blow: Distribution, so_far: Wounds) -> Distribution:
    return blow.mapped(
        lambda new: Wounds(tuple(sorted(so_far.events + new.events)), so_far.by | new.by)
    )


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
