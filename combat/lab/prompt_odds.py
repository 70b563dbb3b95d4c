"""The exact odds of a prompt's options, for a viewer who may know the numbers behind them."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from itertools import islice
from time import thread_time
from typing import Any

from characters.campaigns.models import Member
from combat.encounters.fight.loading import LoadedFight
from combat.encounters.visibility.desk import asked
from combat.encounters.visibility.offers import terms_of
from combat.encounters.visibility.viewer import Viewer
from combat.rules.core.choosing import ChooseAction
from combat.rules.core.fight import AnyFight
from combat.rules.field.battlefield import UNLIMITED
from combat.rules.field.moving import after_moves
from combat.rules.live.referee import Referee
from combat.rules.prompts.controls import Control, Values, each_option
from combat.rules.prompts.prompt import Prompt, settle, without_giving_up
from combat.rules.prompts.questions import Chances, Question, TooLargeError

MOST_OPTIONS = 12
"""Compared for each control."""
MOST_SECONDS = 0.15
"""Of the server's time for one request, after which it starts on no further answer."""


@dataclass(frozen=True)
class Blow:
    foe: str
    hit: Fraction
    wound: Fraction
    drop: Fraction
    deed: str = ""
    """What a success does, where it is no blow."""
    terms: Sequence[str] = ()
    """What position does to it, by name."""


@dataclass(frozen=True)
class Danger:
    """From all the foes who are on him, together."""

    hit: Fraction
    wound: Fraction
    drop: Fraction | None
    """None where it would take too long."""
    at_least: bool = False
    """More foes are on him, whose numbers the viewer does not know, or too many to add up."""


@dataclass(frozen=True)
class Prospect:
    """What one answer may deal and take."""

    dealt: Sequence[Blow]
    taken: Sequence[Blow]
    assumed: Sequence[str]
    risk: Danger | None = None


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
    cut_short: bool = False
    """Some of it would have taken too long to work out."""


def outlooks(
    loaded: LoadedFight, member: Member, drafts: Mapping[str, Values], compare: Sequence[str] = ()
) -> dict[str, Outlook]:
    """By prompt id. A prompt that is no longer open, or is not his, is left out."""
    prompts = [p for p in loaded.record.prompts if p.id in drafts and loaded.is_open_to(member, p)]
    if not prompts:
        return {}
    viewer = Viewer.of(loaded, member)
    referee = Referee(loaded.system, loaded.record, loaded.sheets, loaded.seating())
    fight, questions = referee.open_questions()
    deadline = thread_time() + MOST_SECONDS
    rows = [
        _PromptOdds(viewer, fight, questions[p.key], p, drafts[p.id], deadline)
        for p in prompts
        if p.key in questions
    ]
    strangers = {fighter.id for fighter in fight.with_powers if not viewer.knows(fighter.id)}
    for row in rows:
        row.question.strangers = strangers
    filled_in: dict[str, dict[int, Any]] = defaultdict(dict)
    for row in rows:
        filled_in[row.question.key][row.prompt.who] = row.question.read(row.chosen)
    for row in rows:
        row.question.suppose(filled_in[row.question.key])
    return {row.prompt.id: row.outlook(compare=row.prompt.id in compare) for row in rows}


@dataclass
class _PromptOdds:
    viewer: Viewer
    fight: AnyFight
    question: Question[Any]
    prompt: Prompt
    draft: Values
    deadline: float
    _known: dict[str, Prospect] = field(default_factory=dict)

    @cached_property
    def chosen(self) -> Values:
        return settle(self.prompt.controls, self.draft, self.prompt.default)

    def outlook(self, *, compare: bool) -> Outlook:
        chosen = self.chosen
        prospect, alternatives = Prospect([], [], []), {}
        try:
            prospect = self._prospect(chosen)
            for control in asked(self.viewer, self.prompt).controls if compare else ():
                rows = list(islice(self._alternatives(control, chosen), MOST_OPTIONS))
                if any(row.prospect != rows[0].prospect for row in rows):
                    alternatives[control.label] = rows
        except TooLargeError:
            return Outlook(prospect, alternatives, cut_short=True)
        return Outlook(prospect, alternatives)

    def _alternatives(self, control: Control, chosen: Values) -> Iterator[Alternative]:
        if control.name not in chosen:
            return
        for value, label in each_option(control, chosen):
            values = settle(
                self.prompt.controls, {control.name: value}, chosen, self.prompt.default
            )
            prospect = self._prospect(values)
            if prospect.dealt or prospect.taken:
                yield Alternative(
                    control.name, value, label, value == chosen[control.name], prospect
                )

    def _prospect(self, values: Values) -> Prospect:
        key = repr(values)
        if key not in self._known:
            if thread_time() > self.deadline:
                raise TooLargeError
            me, answer = self.prompt.who, self.question.read(values)
            chances = self.question.chances(self.fight, answer)
            shown = [c for c in chances if self._knows(c.attacker, c.defender, *c.others)]
            terms = self._position(answer)
            taken = [
                self._blow(c, c.attacker, terms(c)) for c in shown if c.attacker != me == c.defender
            ]
            self._known[key] = Prospect(
                [self._blow(c, c.defender, terms(c)) for c in shown if c.attacker == me],
                taken,
                list(dict.fromkeys(c.assumed for c in shown if c.assumed)),
                self._danger(answer, taken) if taken else self._unknown_danger(values),
            )
        return self._known[key]

    def _danger(self, answer: object, known: Sequence[Blow]) -> Danger:
        hit, wound, drop = map(max, zip(*((b.hit, b.wound, b.drop) for b in known), strict=True))
        with suppress(TooLargeError):
            risk = self.question.risk(self.fight, answer)
            if risk and self._knows(*risk.attackers, *risk.others):
                return Danger(risk.hit, risk.wound, risk.drop if risk.has_drop else None)
        return Danger(hit, wound, drop, at_least=True)

    def _unknown_danger(self, values: Values) -> Danger | None:
        """Whether a foe is on him, going only by what anyone can see."""
        has_risk = type(self.question).risk is not Question.risk
        if not has_risk or without_giving_up(self.prompt.controls, values) != values:
            return None
        me, target = self.question.fighter, values.get("target", self.question.fighter.target)
        on_him = self.fight.foes_on(me, target, lambda _: UNLIMITED)
        if self._knows(*(foe.id for foe in on_him)):
            return None
        return Danger(Fraction(), Fraction(), Fraction(), at_least=True)

    def _knows(self, *fighters: int) -> bool:
        return all(map(self.viewer.knows, fighters))

    def _position(self, answer: Any) -> Callable[[Chances], list[str]]:
        """Gives each blow's terms, as they will be once he has moved."""
        question, me = self.question, self.prompt.who
        if self.fight.field is None or not isinstance(question, ChooseAction):
            return lambda _: []
        fight, _ = after_moves(self.fight, {me: answer}, question.actions, sealed=question.sealed)
        own_range = question.actions[answer.action].range_for(question.fighter, answer)

        def terms(blow: Chances) -> list[str]:
            attacker, defender = fight.fighters[blow.attacker], fight.fighters[blow.defender]
            paces = own_range if blow.attacker == me else attacker.range
            return terms_of(self.viewer.loaded.system, fight.relation(attacker, defender, paces))

        return terms

    def _blow(self, chances: Chances, foe: int, terms: Sequence[str]) -> Blow:
        name = self.viewer.name(foe)
        return Blow(name, chances.hit, chances.wound, chances.drop, chances.deed, terms)
