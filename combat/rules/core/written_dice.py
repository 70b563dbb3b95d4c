"""Dice that a GM writes on a sheet or in his house rules, for a rule to throw."""

import re
from functools import lru_cache
from math import comb, prod
from typing import Any, NamedTuple

from pydantic import BeforeValidator

from combat.rules.core.notation import Term, UnreadableRollError, read_formula
from combat.rules.core.table import AnyTable

MOST_FALLS = 5000
"""Of a roll's terms together, or of dice from which some are kept. Exact odds follow each."""

_NUMBER = re.compile(r"(\d{1,4})(?:\.0)?(?: [^\W\d]+)?")
_AFTER_ITS_AVERAGE = re.compile(r"\d+ ?\((.+)\)[^\d()]*")


class WrittenDice(NamedTuple):
    terms: tuple[Term, ...]
    """Those with dice."""
    constant: int
    least: int
    most: int
    """Of the dice alone, like `least`."""

    @property
    def results(self) -> int:
        return self.most - self.least + 1

    @property
    def middle(self) -> float:
        return (self.least + self.most) / 2 + self.constant


def _of(terms: tuple[Term, ...]) -> WrittenDice:
    ends = [sorted(t.sign * t.times * n for n in _ends(t)) for t in terms if t.dice]
    constant = sum(term.sign * term.times * term.constant for term in terms)
    dice = tuple(term for term in terms if term.dice)
    return WrittenDice(dice, constant, sum(e[0] for e in ends), sum(e[1] for e in ends))


@lru_cache(4096)
def written_dice(text: str) -> WrittenDice:
    """Of text that `dice_text` has passed. Empty text is 0.

    Such text is bare dice, so the cache that every campaign shares may hold it.
    """
    if not text or text.isdecimal():
        return WrittenDice((), int(text or 0), 0, 0)
    return _of(read_formula(text).terms)


def dice_text(most_results: int) -> BeforeValidator:
    """For a field of text. Of "5 (1d6 + 2) slashing" it keeps the dice, and a bare number too."""

    def read(given: object) -> object:
        if type(given) not in (str, int):
            return given
        text = " ".join(str(given).split())
        if number := _NUMBER.fullmatch(text):
            return str(int(number[1]))
        if not text:
            return text
        stated = _AFTER_ITS_AVERAGE.fullmatch(text[:200])
        formula = read_formula(stated[1] if stated else text)
        dice = _of(formula.terms)
        if any(term.explodes for term in dice.terms):
            raise UnreadableRollError("Dice that explode can be rolled only in the tray.")
        if dice.results > most_results or prod(map(_falls, dice.terms)) > MOST_FALLS:
            raise UnreadableRollError(
                f"That is too many dice. Use fewer, with at most {most_results} possible totals."
            )
        return formula.written

    return BeforeValidator(read)


def throw(table: AnyTable, who: Any, dice: WrittenDice, what: str) -> int:
    """The total of the dice, without the constant. It can be a `subrule`."""
    parts: dict[str, int] = {}
    for term in dice.terms:
        if term.dice:
            if term.drop_lowest or term.drop_highest:
                part = table.read_pool(who, term.dice, what, _kept, term)
            else:
                part = table.roll(who, term.dice, what)
            part = part * term.times if term.times != 1 else part
            parts[f"dice {len(parts) + 1}" if parts else "dice"] = part if term.sign > 0 else -part
    return table.sum(what, who, parts) if len(parts) > 1 else parts.get("dice", 0)


def _kept(faces: tuple[int, ...], term: Term) -> int:
    return sum(faces[term.drop_highest : len(faces) - term.drop_lowest])


def _ends(term: Term) -> tuple[int, int]:
    number, sides = term.dice or (0, 0)
    kept = number - term.drop_lowest - term.drop_highest
    return kept, kept * sides


def _falls(term: Term) -> int:
    number, sides = term.dice or (0, 1)
    if term.drop_lowest or term.drop_highest:
        return comb(number + sides - 1, number)
    return number * (sides - 1) + 1
