"""The coach: a side's chance of winning after each of a prompt's best few answers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from math import inf
from typing import Any

from django.core.exceptions import PermissionDenied

from characters.campaigns.models import Member
from combat.encounters.fight.loading import LoadedFight
from combat.encounters.fight.playing import open_prompt
from combat.encounters.visibility.desk import asked
from combat.encounters.visibility.positions import known_position, strangers
from combat.encounters.visibility.viewer import Viewer
from combat.lab.workers import workers
from combat.rules.coach.weighing import FINALISTS, Candidate, Weighing, best_of, weigh
from combat.rules.core.errors import Refused
from combat.rules.forecast.estimates import Estimate
from combat.rules.prompts.controls import Choice, Control, Split, Tick, Values
from combat.rules.prompts.prompt import Prompt

WORK = 8000
"""Fights times fighters in sight for each finalist, within the bounds below."""
FEWEST_FIGHTS, MOST_FIGHTS = 20, 1000
MOST_NAMED = 3


@dataclass(frozen=True)
class Advice:
    values: Values
    words: str
    is_default: bool
    chance: float
    margin: float
    """At 95%."""
    fights: int


@dataclass(frozen=True)
class Coaching:
    answers: Sequence[Advice]
    """Best first."""
    counts: Sequence[tuple[int, int]]
    """To go on from."""
    finished: bool

    @property
    def is_close(self) -> bool:
        """Whether the worst of them may be as good as the best."""
        chances = [Estimate(one.chance, one.margin) for one in self.answers]
        return chances[0].minus(chances[-1]).is_noise


def coach(
    loaded: LoadedFight,
    member: Member,
    prompt_id: str,
    counts: Sequence[tuple[int, int]] = (),
    seconds: float = inf,
    most_fights: int = MOST_FIGHTS,
) -> Coaching:
    if not (member.is_gm or loaded.encounter.coach):
        raise PermissionDenied("The GM has not let players ask the coach.")
    viewer, prompt = Viewer.of(loaded, member), open_prompt(loaded, member, prompt_id)
    if prompt.is_roll or prompt.for_gm:
        raise Refused("The coach weighs only a fighter’s own choices.")
    record = loaded.record
    if unknown := strangers(viewer, [record.start, record.now]):
        raise Refused(too_little_known(unknown))
    in_sight = len([c for c in record.now.combatants.values() if not c.out_of_sight])
    fights = min(most_fights, max(FEWEST_FIGHTS, WORK // max(1, in_sight)))
    side = record.now.combatants[prompt.who].side
    weighing = Weighing(known_position(viewer), prompt, side, fights)
    job = partial(weigh, type(loaded.system), weighing, counts, seconds)
    candidates = workers.run(member.user_id or 0, job)
    return Coaching(
        _worded(viewer, prompt, best_of(candidates, FINALISTS), candidates[0]),
        [(one.wins, one.fights) for one in candidates],
        finished=candidates[0].fights >= fights,
    )


def too_little_known(names: Sequence[str]) -> str:
    more = f" and {len(names) - MOST_NAMED} more" if len(names) > MOST_NAMED else ""
    whose = ", ".join(names[:MOST_NAMED]) + more
    return f"Too little is known to say. The GM has not shown the numbers of {whose}."


def _worded(
    viewer: Viewer, prompt: Prompt, best: Sequence[Candidate], default: Candidate
) -> list[Advice]:
    """Each is named by its first choice, and by those in which any of them differ."""
    shown = [asked(viewer, replace(prompt, default=one.values, draft={})) for one in best]
    telling = [
        control
        for place, control in enumerate(shown[0].controls)
        if not place
        or len({repr(s.default[control.name]) for s in shown if control.name in s.default}) > 1
        or (isinstance(control, Choice) and any(option.fighter for option in control.options))
    ]
    advice = []
    for one, values in zip(best, (each.default for each in shown), strict=True):
        words = [_in_words(c, values[c.name]) for c in telling if c.name in values]
        advice.append(
            Advice(
                values,
                " · ".join(filter(None, words)) or "None",
                one is default,
                *one.chance,
                one.fights,
            )
        )
    return advice


def _in_words(control: Control, value: Any) -> str:
    if isinstance(control, Choice):
        chosen = value if isinstance(value, list) else [value]
        labels = {option.value: option.label for option in control.options}
        words = ", ".join(labels[one] for one in chosen)
        return f"{control.label}: {words}" if words and isinstance(value, list) else words
    if isinstance(control, Tick):
        return f"{control.label}: {'yes' if value else 'no'}"
    if isinstance(control, Split):
        return ", ".join(f"{s.label} {value[s.key]}" for s in control.shares if value[s.key])
    return f"{control.label} {value}"
