"""A system's rules in our own words, with tables drawn from the data that the rules use."""

from collections.abc import Sequence
from dataclasses import dataclass

from combat.rules.core.strict import Origin


@dataclass(frozen=True)
class ReferenceTable:
    caption: str
    headings: Sequence[str]
    rows: Sequence[Sequence[str | int]]
    origin: Origin = "source"


@dataclass(frozen=True)
class Section:
    anchor: str
    title: str
    paragraphs: Sequence[str]
    charts: Sequence[ReferenceTable] = ()
    switches: Sequence[str] = ()
    """The house rules that bear on it, which the page shows as this campaign has them."""
    terms: Sequence[str] = ()
    """The labels of rolls, sums and terms that link here from an explained result."""
    origin: Origin = "source"
    link: str = ""
