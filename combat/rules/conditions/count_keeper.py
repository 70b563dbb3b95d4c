"""The part of a fighter that keeps count of his arrows, mana and the like."""

from collections.abc import Sequence
from typing import TypeVar

from combat.rules.conditions.counters import Counter, by_name
from combat.rules.core.fighter_record import FighterRecord
from combat.rules.core.sheets import Sheet

SheetT = TypeVar("SheetT", bound=Sheet)


class CountKeeper(FighterRecord):
    __slots__ = ()

    sheet: Sheet

    def natural_counters(self) -> Sequence[Counter]:
        """Those that the rules give him, though his sheet may not list them."""
        return ()

    def counters(self) -> list[Counter]:
        """As they are now."""
        counts = dict(self.counts)
        return [
            c.at(counts[key]) if key in counts else c for key, c in self.first_counters().items()
        ]

    def first_counters(self) -> dict[str, Counter]:
        """As they were before he spent anything, by casefolded name."""
        own = by_name(self.sheet.counters) if self.sheet.counters else {}
        for natural in self.natural_counters():
            key = natural.name.casefold()
            own[key] = own[key].over(natural) if key in own else natural
        return own

    def counter(self, name: str) -> Counter | None:
        return by_name(self.counters()).get(name.casefold())

    def left(self, name: str) -> int:
        wanted = name.casefold()
        for key, count in self.counts:
            if key == wanted:
                return count
        counter = self.first_counters().get(wanted)
        return counter.count if counter else 0

    def add_to(self, name: str, amount: int) -> None:
        key, counts = name.casefold(), dict(self.counts)
        if counter := self.first_counters().get(key):
            count = counter.within_limits(counts.get(key, counter.count))
            self.counts = tuple((counts | {key: counter.within_limits(count + amount)}).items())

    def can_use(self, weapon: str) -> bool:
        """Unless it spends something that he has run out of."""
        if not self.sheet.counters:
            return True
        return all(self.left(counter.name) for counter in self.sheet.ammunition_for(weapon))

    @property
    def has_run_out(self) -> bool:
        """Of what some weapon spends."""
        return any(c.weapon and not self.left(c.name) for c in self.sheet.counters)

    def _counted(self, sheet: SheetT) -> SheetT:
        """Of a counter that the rules give him, the sheet keeps only what differs."""
        if not self.counts:
            return sheet
        own, natural = by_name(sheet.counters), by_name(self.natural_counters())
        now = by_name(self.counters())
        for key in [key for key, _ in self.counts if key in now]:
            entry = own.get(key) or Counter(name=now[key].name)
            is_full = key in natural and now[key].count == now[key].most
            own[key] = entry.model_copy(update={"left": None if is_full else now[key].count})
            if is_full and entry.most is None and not entry.weapon:
                del own[key]
        return sheet.changed(counters=tuple(own.values()))
