"""Reading dice as people write them, in the tray or in a spreadsheet's cell."""

import re
from typing import NamedTuple

from combat.rules.core.dice import Dice

MOST_CHARACTERS, MOST_TERMS = 200, 10
MOST_DICE, MOST_FACES = 100, 1000

# One character for one, so that a place in the plain text is the same place in what was typed.
# NFKC would not do: it reads "d6²" as d62.
_FULL_WIDTH = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}
_DASHES = "\u2010\u2011\u2012\u2013\u2014\u2015\u2212\ufe58\ufe63"
_PLAIN = _FULL_WIDTH | dict.fromkeys(map(ord, _DASHES), ord("-"))

_TERM = re.compile(
    r"""
    \s* (?P<signs> (?:[+-]\s*){0,2} )
    (?:
        (?P<number>\d*) \s* d \s* (?P<sides>\d+|%)
        (?P<explodes>\s*!)?
        (?: \s* (?P<choice> k[hl]? | d[hl] | (?:keep|drop) \s+ (?:highest|lowest) )
            (?![a-wyz]|x[a-z]) (?:\s*(?P<chosen>\d+))? )?
      | (?P<constant>\d{1,6}) (?!\d)
    )
    (?: \s* [x×*] \s* (?P<times>\d{1,6}) (?!\d) )?
    """,
    re.VERBOSE | re.IGNORECASE,
)
_OPENING = re.compile(
    r"\s*(?:/?roll\s|/r\s|(?P<words>[^:]+):(?=\s*[+-]?\s*\d*d[\d%]))", re.IGNORECASE
)
_WORDS = re.compile(
    r"""(?:\s*[\#:,]\s*|\s+-\s+|\s+)(?:for\s+)?(?=["'“(\[]?[^\W\d_])""", re.IGNORECASE
)
_MORE_NOTATION = re.compile(
    r"""
    \b\d*d\d | [+-]\s*\d | ^[a-z]{1,2}[<>=]?\d | ^x\b
    | ^(?:plus|minus|times|keep|drop|re-?roll|explod(?:e|es|ing))\b
    """,
    re.VERBOSE | re.IGNORECASE,
)
_ADVANTAGE = re.compile(r"\b(?:dis)?adv(?:antage)?\b", re.IGNORECASE)
_WITH_DICE = re.compile(r"\s*(\d{1,9})\s*\((.+)\)\s*")


class UnreadableRollError(ValueError):
    """Its message is for the person who wrote the dice."""


class Term(NamedTuple):
    """Some dice, or else a constant."""

    sign: int = 1
    dice: Dice | None = None
    constant: int = 0
    explodes: bool = False
    """A die that shows its highest face is rolled again, and the new face added to it."""
    drop_lowest: int = 0
    drop_highest: int = 0
    times: int = 1


class Formula(NamedTuple):
    terms: tuple[Term, ...]
    written: str
    """The dice as they were typed."""
    words: str
    """What was typed beside them."""


def read_formula(text: str) -> Formula:
    """Read something like "2d6 + 1", "4d6kh3" or "d20+4 perception"."""
    if len(text) > MOST_CHARACTERS:
        raise UnreadableRollError(f"Write at most {MOST_CHARACTERS} characters.")
    text = " ".join(text.split())
    plain = text.translate(_PLAIN)
    opening = _OPENING.match(plain)
    start = end = opening.end() if opening else 0
    terms: list[Term] = []
    while (found := _TERM.match(plain, end)) and (found["signs"] or not terms):
        terms.append(_term(found))
        end = found.end()
    if not any(term.dice for term in terms) or len(terms) > MOST_TERMS:
        raise UnreadableRollError(f"Write it like 2d6 + 1, with at most {MOST_TERMS} terms.")
    before = text[slice(*opening.span("words"))] if opening else ""
    after = text[_start_of_words(plain, end) :]
    # Taken for a purpose, these would leave a roll other than the one that was meant.
    for words in (before, after):
        if _ADVANTAGE.search(words):
            raise UnreadableRollError("Write 2d20kh1 for advantage, or 2d20kl1 for disadvantage.")
        if _MORE_NOTATION.search(words.translate(_PLAIN)):
            raise _unreadable(words)
    return Formula(tuple(terms), text[start:end].strip(), f"{before} {after}".strip())


def read_dice(text: str) -> Dice:
    """Read like dice with nothing added, such as "d8" or "1D10"."""
    formula = read_formula(text)
    dice = formula.terms[0].dice
    if dice is None or formula.words or formula.terms != (Term(dice=dice),):
        raise UnreadableRollError("Write the dice alone, like d8.")
    return dice


def read_stated_total(text: str) -> int:
    """Read a figure that has its dice after it, as bestiaries print them: "22 (4d8+4)" is 22."""
    return read_stated(text)[0]


def read_stated(text: str) -> tuple[int, Formula]:
    found = _WITH_DICE.fullmatch(text[: MOST_CHARACTERS + 1].translate(_PLAIN))
    if not found:
        raise UnreadableRollError("Write it like 22 (4d8+4).")
    return int(found[1]), read_formula(found[2])


def _term(found: re.Match[str]) -> Term:
    sign, times = -1 if found["signs"].count("-") == 1 else 1, int(found["times"] or 1)
    if found["constant"]:
        return Term(sign, constant=int(found["constant"]), times=times)
    dice = Dice(int(found["number"] or 1), 100 if found["sides"] == "%" else int(found["sides"]))
    if not (1 <= dice.number <= MOST_DICE and 1 < dice.sides <= MOST_FACES):
        raise UnreadableRollError(f"Roll 1 to {MOST_DICE} dice, of 2 to {MOST_FACES} sides.")
    term = Term(sign, dice, explodes=bool(found["explodes"]), times=times)
    if not found["choice"]:
        return term
    choice, chosen = found["choice"].lower(), int(found["chosen"] or 1)
    dropped = dice.number - chosen if choice.startswith("k") else chosen
    if not 0 <= dropped < dice.number:
        raise UnreadableRollError(f"Keep at least 1 die, and at most the {dice.number} rolled.")
    if choice in ("kl", "keep lowest", "dh", "drop highest"):
        return term._replace(drop_highest=dropped)
    return term._replace(drop_lowest=dropped)


def _start_of_words(plain: str, end_of_dice: int) -> int:
    if end_of_dice == len(plain):
        return end_of_dice
    if gap := _WORDS.match(plain, end_of_dice):
        return gap.end()
    raise _unreadable(plain[end_of_dice:])


def _unreadable(rest: str) -> UnreadableRollError:
    return UnreadableRollError(
        f"“{rest.strip()}” cannot be rolled. Write it like 2d6 + 1, 4d6kh3, d6! or 2d6 x 10, "
        "with any words last."
    )
