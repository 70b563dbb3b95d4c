"""The declaration of a simultaneous round, whose odds rest on a guess at everyone else's."""

from abc import abstractmethod
from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from combat.rules.core.choosing import ChooseAction
from combat.rules.core.fight import AnyFight
from combat.rules.field.lots import draws
from combat.rules.field.moving import Lots
from combat.rules.powers.odds import known_foes_with_powers
from combat.rules.powers.power import is_power
from combat.rules.powers.round_odds import RoundOdds
from combat.rules.powers.tactics import action_planned
from combat.rules.prompts.questions import AnswerT, Chances, Risk

OddsT = TypeVar("OddsT", Chances, Risk)
SOME_LOTS = "over a few of the ways that the lots can fall"


class _Rounds(NamedTuple):
    cases: list[tuple[RoundOdds, Fraction]]
    is_sample: bool


@dataclass
class SealedChoice(ChooseAction[AnswerT]):
    sealed = True

    supposed: Mapping[int, AnswerT] = field(default_factory=dict, kw_only=True)

    @abstractmethod
    def expected(self, fight: AnyFight, answer: AnswerT) -> dict[int, AnswerT]:
        """His answer, and a guess at that of each who bears on his odds, leaving powers aside."""

    @abstractmethod
    def rehearse(self, fight: AnyFight, declared: Mapping[int, AnswerT], lots: Lots) -> RoundOdds:
        """Play the round up to its dice, on copies."""

    def suppose(self, answers: Mapping[int, AnswerT]) -> None:
        self.supposed = answers
        self._rehearsed.clear()

    def foes_with_powers(self, fight: AnyFight) -> list[Any]:
        return known_foes_with_powers(fight, self.fighter, self.strangers)

    def chances(self, fight: AnyFight, answer: Any) -> Sequence[Chances]:
        alike: dict[Hashable, list[tuple[Chances, Fraction]]] = defaultdict(list)
        rounds = self._rounds(fight, answer)
        for odds, chance in rounds.cases:
            lines, left = odds.chances(), odds.declared.get(self.fighter.id)
            if left and is_power(left.action):
                lines = [*self.power_chances(odds.after_the_blows, left), *lines]
            seen = Counter[Hashable]()
            for line in lines:
                kind = line.attacker, line.defender, line.assumed
                seen[kind] += 1
                alike[kind, seen[kind]].append((line, chance))
        lines = [
            replace(_mean(cases), deed=max(line.deed for line, _ in cases), wounds=None)
            for cases in alike.values()
        ]
        if rounds.is_sample:
            lines = [line.assuming(SOME_LOTS) for line in lines]
        return sorted(lines, key=lambda line: line.attacker != self.fighter.id)

    def risk(self, fight: AnyFight, answer: AnswerT) -> Risk | None:
        rounds = self._rounds(fight, answer)
        cases = [(risk, chance) for odds, chance in rounds.cases if (risk := odds.risk())]
        if not cases:
            return None
        attackers = dict.fromkeys(id_ for risk, _ in cases for id_ in risk.attackers)
        return replace(
            _mean(cases),
            attackers=tuple(attackers),
            has_drop=all(risk.has_drop for risk, _ in cases),
        )

    def _rounds(self, fight: AnyFight, answer: AnswerT) -> _Rounds:
        """For each way that the lots can fall."""
        key = repr(answer)
        if key not in self._rehearsed:
            declared = self.expected(fight, answer)
            if fight.with_powers:
                declared |= self._powers_planned(fight, declared)
            orders, is_sample = draws(fight, declared, self.actions)
            cases = [(self.rehearse(fight, declared, lots), chance) for lots, chance in orders]
            self._rehearsed[key] = _Rounds(cases, is_sample)
        return self._rehearsed[key]

    @cached_property
    def _rehearsed(self) -> dict[str, _Rounds]:
        return {}

    def _powers_planned(self, fight: AnyFight, declared: Mapping[int, Any]) -> dict[int, Any]:
        """A foe who would use a power makes no blow."""
        planned = {}
        for foe in self.foes_with_powers(fight):
            usual = declared.get(foe.id) or self.answer()
            if foe.id not in self.supposed and (
                plan := action_planned(fight, foe, usual=usual.target)
            ):
                planned[foe.id] = plan.in_place_of(usual)
        return planned


def _mean(cases: Sequence[tuple[OddsT, Fraction]]) -> OddsT:
    """Nothing happens in the cases that are not listed."""
    first, certain = cases[0]
    if certain == 1:
        return first
    hit, wound, drop = (
        sum((getattr(odds, figure) * chance for odds, chance in cases), Fraction())
        for figure in ("hit", "wound", "drop")
    )
    others = dict.fromkeys(id_ for odds, _ in cases for id_ in odds.others)
    return replace(first, hit=hit, wound=wound, drop=drop, others=tuple(others))
