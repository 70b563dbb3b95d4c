"""The exact odds of a prompt's options, for a viewer who may know the numbers behind them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import islice
from typing import Any

from characters.campaigns.models import Member
from combat.encounters.scene import Scene
from combat.encounters.sight.desk import asked
from combat.encounters.sight.viewer import Viewer
from combat.rules.controls import Control, Number, Pick, Several, Split, Tick, Values
from combat.rules.fight import AnyFight
from combat.rules.prompts import Prompt, settle
from combat.rules.questions import Chances, Question
from combat.rules.referee import Referee

MOST_OPTIONS = 12
"""Compared for each control."""


@dataclass(frozen=True)
class Blow:
    foe: str
    hit: Fraction
    wound: Fraction
    drop: Fraction


@dataclass(frozen=True)
class Prospect:
    """What one answer may deal and take."""

    dealt: Sequence[Blow]
    taken: Sequence[Blow]
    assumed: Sequence[str]


@dataclass(frozen=True)
class Alternative:
    control: str
    value: Any
    label: str
    chosen: bool
    prospect: Prospect


@dataclass(frozen=True)
class Outlook:
    chosen: Prospect
    alternatives: Mapping[str, Sequence[Alternative]]
    """By the label of their control, each with all else as chosen."""


def outlooks(
    scene: Scene, member: Member, drafts: Mapping[str, Values], compare: Sequence[str] = ()
) -> dict[str, Outlook]:
    """By prompt id. A prompt that is no longer open, or is not his, is left out."""
    prompts = [
        p for p in scene.record.prompts if p.id in drafts and scene.may_answer(member, p.who)
    ]
    if not prompts:
        return {}
    viewer = Viewer.of(scene, member)
    referee = Referee(scene.system, scene.record, scene.sheets, scene.seating())
    fight, questions = referee.open_questions()
    return {
        prompt.id: _Reckoner(viewer, fight, questions[prompt.key], prompt).outlook(
            drafts[prompt.id], compare=prompt.id in compare
        )
        for prompt in prompts
        if prompt.key in questions
    }


@dataclass
class _Reckoner:
    viewer: Viewer
    fight: AnyFight
    question: Question[Any]
    prompt: Prompt

    def outlook(self, draft: Values, *, compare: bool) -> Outlook:
        chosen = settle(self.prompt.controls, draft, self.prompt.default)
        alternatives = {}
        for control in asked(self.viewer, self.prompt).controls if compare else ():
            rows = list(islice(self._alternatives(control, chosen), MOST_OPTIONS))
            if any(row.prospect != rows[0].prospect for row in rows):
                alternatives[control.label] = rows
        return Outlook(self._prospect(chosen), alternatives)

    def _alternatives(self, control: Control, chosen: Values) -> Iterator[Alternative]:
        if control.name not in chosen:
            return
        for value, label in _options(control, chosen):
            values = settle(
                self.prompt.controls, {control.name: value}, chosen, self.prompt.default
            )
            prospect = self._prospect(values)
            if prospect.dealt or prospect.taken:
                yield Alternative(
                    control.name, value, label, value == chosen[control.name], prospect
                )

    @cached_property
    def _known(self) -> dict[str, Prospect]:
        return {}

    def _prospect(self, values: Values) -> Prospect:
        key = repr(values)
        if key not in self._known:
            viewer, me = self.viewer, self.prompt.who
            chances = self.question.chances(self.fight, self.question.read(values))
            shown = [c for c in chances if viewer.knows(c.attacker) and viewer.knows(c.defender)]
            self._known[key] = Prospect(
                [self._blow(c, c.defender) for c in shown if c.attacker == me],
                [self._blow(c, c.attacker) for c in shown if c.defender == me],
                list(dict.fromkeys(c.assumed for c in shown if c.assumed)),
            )
        return self._known[key]

    def _blow(self, chances: Chances, foe: int) -> Blow:
        return Blow(self.viewer.name(foe), chances.hit, chances.wound, chances.drop)


def _options(control: Control, chosen: Values) -> list[tuple[Any, str]]:
    if isinstance(control, Pick):
        return [(o.value, o.label) for o in control.offered(chosen) if not o.minor]
    if isinstance(control, Several):
        return [([o.value], o.label) for o in control.offered(chosen)]
    if isinstance(control, Number):
        return [(n, str(n)) for n in range(control.least, control.most + 1)]
    if isinstance(control, Tick):
        return [(False, "No"), (True, "Yes")]
    if isinstance(control, Split):
        return [(dict(points), label) for label, points in control.ready.items()]
    return []
