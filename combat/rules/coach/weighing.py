"""Races a prompt's answers against each other, and drops the worst as the figures firm up."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, zip_longest
from math import inf
from time import monotonic
from typing import Any

from combat.rules.coach.resuming import Position, Resumption
from combat.rules.core.system import AnySystem
from combat.rules.forecast.estimates import Estimate, share
from combat.rules.prompts.controls import Control, Pick, Values, each_option
from combat.rules.prompts.prompt import Prompt, settle

MOST_ANSWERS = 12
FINALISTS = 4
HEATS = ((40, 7), (160, FINALISTS))
"""After so many fights each, so many go on. The default always does."""


@dataclass
class Candidate:
    values: Values
    wins: int = 0
    fights: int = 0

    @property
    def chance(self) -> Estimate:
        return share(self.wins, self.fights)


@dataclass(frozen=True)
class Weighing:
    position: Position
    prompt: Prompt
    side: int
    fights: int
    """How many each finalist gets."""


def weigh(
    kind: type[AnySystem],
    weighing: Weighing,
    counts: Sequence[tuple[int, int]] = (),
    seconds: float = inf,
) -> list[Candidate]:
    """Play on from each answer's wins and fights so far. The default comes first."""
    prompt, resumption = weighing.prompt, Resumption(kind(), weighing.position)
    answers = _answers(prompt, resumption.answer_by_wits(prompt.key))
    candidates = [Candidate(values) for values in answers]
    if len(counts) == len(candidates):
        candidates = [Candidate(v, *count) for v, count in zip(answers, counts, strict=True)]
    until = monotonic() + seconds
    while (played := max(one.fights for one in candidates)) < weighing.fights:
        running = [one for one in candidates if one.fights == played]
        for one in best_of(running, dict(HEATS).get(played, MOST_ANSWERS)):
            one.wins += resumption.wins_after({prompt.key: one.values}, weighing.side, played)
            one.fights += 1
        if monotonic() > until:
            break
    return candidates


def best_of(candidates: Sequence[Candidate], most: int) -> list[Candidate]:
    """Best first, and with the first of those given whatever its place."""
    ranked = sorted(candidates, key=lambda one: (-one.fights, -one.wins))
    kept = [one for one in ranked if one is not candidates[0]][: most - 1]
    return [one for one in ranked if one is candidates[0] or one in kept]


def _answers(prompt: Prompt, by_wits: Values) -> list[Values]:
    """The default, the skilled answer, and that with one control changed, each in its turn."""
    controls = prompt.controls
    default = settle(controls, prompt.default)
    skilled = settle(controls, by_wits, default)
    changes = [_changes(control, skilled) for control in controls if control.name in skilled]
    found = [default]
    for change in chain([{}], *zip_longest(*changes, fillvalue={})):
        if len(found) == MOST_ANSWERS:
            break
        if (values := settle(controls, change, skilled, prompt.default)) not in found:
            found.append(values)
    return found


def _changes(control: Control, chosen: Values) -> Iterator[dict[str, Any]]:
    if control.minor:
        return
    beaten = [o.value for o in control.options if o.gives_up] if isinstance(control, Pick) else []
    for value, _ in each_option(control, chosen):
        if value != chosen[control.name] and value not in beaten:
            yield {control.name: value}
