"""What a player's change did to his counters, and taking that back."""

from dataclasses import dataclass
from typing import Any

from characters.campaigns.models import Campaign
from combat.rules.conditions.counters import Counter, by_name
from combat.rules.core.fighter import AnyFighter
from combat.rules.core.sheets import Sheet


@dataclass(frozen=True)
class CounterState:
    count: int
    terms: dict[str, Any]
    """The rest of what his sheet says of it."""


@dataclass(frozen=True)
class CounterChange:
    name: str
    old: CounterState | None
    new: CounterState | None

    @property
    def added(self) -> int:
        return (self.new.count if self.new else 0) - (self.old.count if self.old else 0)

    @property
    def is_only_counted(self) -> bool:
        return bool(self.old and self.new and self.old.terms == self.new.terms)


def counter_changes(campaign: Campaign, old: Sheet, new: Sheet) -> dict[str, CounterChange]:
    """Both are counted on the new sheet, since the rules may derive a counter from its figures."""
    if old.counters == new.counters:
        return {}
    had = counter_states(campaign, new.model_copy(update={"counters": old.counters}))
    has = counter_states(campaign, new)
    return {
        key: CounterChange(state.terms["name"], had.get(key), has.get(key))
        for key, state in (had | has).items()
        if had.get(key) != has.get(key)
    }


def counter_states(campaign: Campaign, sheet: Sheet) -> dict[str, CounterState]:
    """With those that the rules give him, which his sheet need not list."""
    listed = by_name(sheet.counters)
    return {
        key: CounterState(
            each.count, listed.get(key, Counter(name=each.name)).model_dump(exclude={"left"})
        )
        for key, each in by_name(_bearer(campaign, sheet).counters()).items()
    }


def with_counters(campaign: Campaign, sheet: Sheet, wanted: dict[str, CounterState]) -> Sheet:
    """Each count is kept within its limits."""
    listed = [Counter(**state.terms) for state in wanted.values()]
    bearer = _bearer(campaign, sheet.changed(counters=listed))
    for key, state in wanted.items():
        bearer.add_to(key, state.count - bearer.left(key))
    return sheet.changed(counters=bearer.sheet_now().counters)


def _bearer(campaign: Campaign, sheet: Sheet) -> AnyFighter:
    bearer: AnyFighter = campaign.rules.enlist(campaign.house, sheet, {}, id=0, name="", side=0)
    return bearer
