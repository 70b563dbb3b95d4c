"""Reads questions from JSON, and refuses a bad one in words that name the fault and its place."""

import json
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from pydantic import ValidationError

from combat.rules.core.validation_wording import as_a_clause, quoted

T = TypeVar("T")
Place = tuple[str | int, ...]

LARGEST_MB = 2
LARGEST = LARGEST_MB * 2**20
DEEPEST = 16
MOST_FAULTS = 5

STRAYS = {"``": "Markdown fences", "//": "comments", "/*": "comments", "#": "comments"}
TOO_LARGE = f"this is too large: the limit is {LARGEST_MB} MB"
TOO_DEEP = f"this is nested too deeply: the limit is {DEEPEST} levels"


class BadQuestionError(ValueError):
    """Its message is for whoever asked."""


def refusal(place: Place, fault: str) -> BadQuestionError:
    return BadQuestionError(_placed(place, fault))


def parsed(text: bytes) -> Any:
    """JSON within the limits on size and nesting."""
    if len(text) > LARGEST:
        raise refusal((), TOO_LARGE)
    try:
        given = json.loads(text, object_pairs_hook=_without_repeats)
    except RecursionError:
        raise refusal((), TOO_DEEP) from None
    except BadQuestionError:
        raise
    except json.JSONDecodeError as error:
        fault = f"{error.msg.removesuffix(' at')}: line {error.lineno} column {error.colno}"
        words = stumbling_block(error.doc[error.pos :])
        raise refusal((), f"this is not JSON: {fault}, {words}") from None
    except ValueError as error:
        raise refusal((), f"this is not JSON: {error}") from None
    _check_depth(given)
    return given


def stumbling_block(rest: str) -> str:
    """Quotes the text at which reading stopped, and names what a paste from a chat leaves there."""
    words = rest[:30].partition("\n")[0].strip()
    for start, stray in STRAYS.items():
        if words.startswith(start):
            return f"at “{words}”; JSON cannot have {stray}, so remove them"
    return f"at “{words}”" if words else "where the line ends"


def questions_in(text: bytes, most: int) -> tuple[list[tuple[Place, object]], bool]:
    """Each question with its place, and whether they came as a list."""
    given = parsed(text)
    if not isinstance(given, list):
        return [((), given)], False
    if len(given) > most:
        raise refusal((), f"a list can hold {most:,} questions at most, not {len(given):,}")
    return [((number,), question) for number, question in enumerate(given)], True


def checked(validate: Callable[[Any], T], given: object, place: Place) -> T:
    try:
        return validate(given)
    except ValidationError as failure:
        errors = failure.errors(include_url=False)
        # A list whose every member is refused is also said to be too short.
        errors = [e for e in errors if e["type"] != "too_short" or len(errors) == 1] or errors
        faults = [_placed((*place, *e["loc"]), as_a_clause(e)) for e in errors[:MOST_FAULTS]]
        raise BadQuestionError("\n".join(faults)) from None


def printable(line: str) -> str:
    """With nothing in it that a terminal would obey."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in line)


def _without_repeats(pairs: Sequence[tuple[str, object]]) -> dict[str, object]:
    if len(whole := dict(pairs)) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise refusal((), f"the key {quoted(key)} is given twice in one object")
    return whole


def _check_depth(given: object) -> None:
    level = [given]
    for _ in range(DEEPEST):
        within = [part for holder in level if isinstance(holder, dict) for part in holder.values()]
        level = within + [part for holder in level if isinstance(holder, list) for part in holder]
    if any(isinstance(part, dict | list) for part in level):
        raise refusal((), TOO_DEEP)


def _placed(place: Place, fault: str) -> str:
    """Such as `[2].attacker.sheet.weapon: ...`."""
    steps = [f"[{step}]" if isinstance(step, int) else f".{step[:80]}" for step in place]
    path = "".join(steps).replace(".[key]", "").removeprefix(".")
    message = f"{path}: {fault}" if path else fault
    return printable(message[:600])
