"""What the beaten had left of their counters: arrows, coin."""

from collections.abc import Sequence
from dataclasses import dataclass

from combat.encounters.models import Loot
from combat.rules.conditions.counters import MOST_COUNTERS, Counter
from combat.rules.conditions.spending import adjustment
from combat.rules.core.errors import Refused
from combat.rules.core.fighter import AnyFighter
from combat.rules.core.sheets import Sheet

COPIES = range(500, 1000)
"""The numbers of one counter's gifts. They are past those of any item of the same name."""


@dataclass(frozen=True)
class Heap:
    counter: Counter
    given: Sequence[Loot]

    @property
    def left(self) -> int:
        return self.counter.count - sum(gift.amount for gift in self.given)

    @property
    def next_copy(self) -> int:
        return min(set(COPIES) - {gift.copy for gift in self.given}, default=COPIES[-1])


def heaps(fighter: AnyFighter, gifts: Sequence[Loot]) -> list[Heap]:
    """What comes back with rest is part of him. `gifts` are those made from his pile."""
    counters = fighter.takes_away()[0].counters if fighter.sheet.counters else ()
    natural = {counter.name.casefold() for counter in fighter.natural_counters()}
    return [
        Heap(counter, [gift for gift in gifts if gift.amount and gift.item == counter.name])
        for counter in counters
        if counter.count and counter.returns != "rest" and counter.name.casefold() not in natural
    ]


def with_heap(taker: AnyFighter, heap: Heap) -> tuple[Sheet, int]:
    """His sheet with as much of it as he has room for, and how much that is."""
    sheet, name = taker.sheet_now(), heap.counter.name
    if (own := taker.counter(name)) is None:
        if len(sheet.counters) >= MOST_COUNTERS:
            raise Refused(f"{taker.name} has no room for another counter.")
        new = heap.counter.model_copy(update={"most": None, "left": heap.left})
        return sheet.changed(counters=(*sheet.counters, new)), heap.left
    if not (amount := own.within_limits(own.count + heap.left) - own.count):
        raise Refused(f"{taker.name} has no room for more {name.lower()}.")
    taker.add_to(name, amount)
    return taker.sheet_now(), amount


def without_gift(taker: AnyFighter, gift: Loot) -> Sheet:
    if taker.left(gift.item) < gift.amount:
        raise Refused(f"{taker.name} no longer has that much {gift.item.lower()}.")
    adjustment(taker, gift.item, -gift.amount).change(taker)
    sheet: Sheet = taker.sheet_now()
    return sheet
