"""What a bestiary and an armoury each provide, to go in and out as rows."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple, Protocol

from characters.campaigns.models import Campaign
from combat.transfer.spreadsheets.columns import Layout, Texts


class NoKind(ValueError):
    """Nothing says which kind of item a row is."""


class Difference(NamedTuple):
    column: str
    old: str
    new: str


@dataclass(frozen=True)
class RowChange:
    """What one row would do."""

    before: Texts | None
    after: Texts
    subject: Any
    """What its format needs to save it."""

    @property
    def name(self) -> str:
        return self.after["Name"]

    @property
    def verdict(self) -> str:
        if self.before is None:
            return "new"
        return "unchanged" if self.before == self.after else "changed"

    @property
    def differences(self) -> list[Difference]:
        before = self.before or {"Name": self.name}
        cells = ((title, before.get(title, ""), new) for title, new in self.after.items())
        return [Difference(title, old, new) for title, old, new in cells if old != new]


class Unsaved(Protocol):
    def save(self) -> None:
        """With the campaign locked."""


class SpreadsheetFormat(ABC):
    """Reads the campaign once, so each serves for one file."""

    key: ClassVar[str]
    most: ClassVar[int]
    has_kinds: ClassVar[bool] = False
    layouts: dict[str, Layout]
    """By worksheet title."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign

    @abstractmethod
    def rows(self) -> dict[str, list[Texts]]:
        """All that the campaign has, by worksheet title."""

    @abstractmethod
    def layout_for(self, name: str, kind: str, likely_kind: str) -> tuple[Layout, Texts]:
        """A row's layout, and the cells that go with it. Either kind can be empty."""

    @abstractmethod
    def change(self, layout: Layout, given: Texts) -> RowChange:
        """Raises `BadRow`."""

    @abstractmethod
    def count(self) -> int: ...

    @abstractmethod
    def prepare(self, changes: Sequence[RowChange]) -> Unsaved:
        """Does all the work of saving them that needs no lock."""

    def kind_named(self, words: str) -> str:
        """The title of that kind's layout, if there is one."""
        return ""

    def clashes(self, changes: Sequence[RowChange]) -> dict[int, str]:
        """What is wrong with rows that are each right alone, by their place in `changes`."""
        return {}
