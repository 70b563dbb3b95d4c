"""Spending what a sheet counts, and getting it back."""

from dataclasses import dataclass

from combat.rules.core.errors import FieldError
from combat.rules.core.events import FighterChange, Reader
from combat.rules.core.fighter import AnyFighter
from combat.rules.core.table import AnyTable


@dataclass
class Spends(FighterChange):
    """Whatever he spent it on has its own line, so this has one only when he runs out."""

    kind = "spends"
    counter: str
    amount: int
    last: bool = False
    lands: str | None = None
    """The place where it can be picked up."""

    def change(self, fighter: AnyFighter) -> None:
        fighter.add_to(self.counter, -self.amount)
        if self.lands is not None:
            fighter.thrown = (*fighter.thrown, (self.counter, self.lands))

    def sentence(self, reader: Reader) -> str:
        if not (self.last and reader.knows(self.who)):
            return ""
        return f"{reader.name(self.who)} is out of {self.counter.lower()}."


@dataclass
class Counts(FighterChange):
    """Somebody has changed a counter by hand, or rest has filled it."""

    kind = "counts"
    counter: str
    amount: int

    def change(self, fighter: AnyFighter) -> None:
        fighter.add_to(self.counter, self.amount)
        # What he is given back no longer lies on the ground, or he would end up with both.
        thrown = list(fighter.thrown)
        for each in [each for each in thrown if each[0] == self.counter][: max(0, self.amount)]:
            thrown.remove(each)
        fighter.thrown = tuple(thrown)

    def sentence(self, reader: Reader) -> str:
        if not reader.knows(self.who):
            return ""
        verb = "gains" if self.amount > 0 else "spends"
        return f"{reader.name(self.who)} {verb} {self.counter.lower()}: {abs(self.amount)}."


@dataclass
class PicksUp(FighterChange):
    kind = "picks_up"
    place: str

    def change(self, fighter: AnyFighter) -> None:
        for counter, place in fighter.thrown:
            if place == self.place:
                fighter.add_to(counter, 1)
        fighter.thrown = tuple(each for each in fighter.thrown if each[1] != self.place)

    def sentence(self, reader: Reader) -> str:
        return f"{reader.name(self.who)} picks up what was thrown."


def spend(
    table: AnyTable, fighter: AnyFighter, name: str, amount: int, lands: str | None = None
) -> None:
    """Nothing happens if he does not count it."""
    if amount and (counter := fighter.first_counters().get(name.casefold())):
        last = fighter.left(name) == amount
        table.tell(Spends(fighter.id, counter.name, amount, last, lands))


def spend_on_attack(table: AnyTable, fighter: AnyFighter, weapon: str, place: str) -> None:
    """`place` is his target's."""
    for counter in fighter.sheet.ammunition_for(weapon):
        if fighter.left(counter.name):
            lands = place if counter.returns == "picked_up" else None
            spend(table, fighter, counter.name, 1, lands)


def refill(table: AnyTable, fighter: AnyFighter) -> None:
    """What rest does for his counters."""
    for counter in fighter.counters():
        if counter.returns == "rest" and (lacking := (counter.most or 0) - counter.count):
            table.tell(Counts(fighter.id, counter.name, lacking))


def adjustment(fighter: AnyFighter, name: str, amount: int) -> Counts:
    """A change by hand, which is refused unless all of it fits."""
    if (counter := fighter.counter(name)) is None:
        raise FieldError("name", f"There is no counter called “{name[:60]}”.")
    wanted = counter.count + amount
    if wanted < 0:
        raise FieldError("by", f"{counter.name}: there are only {counter.count}.")
    if (most := counter.within_limits(wanted)) < wanted:
        raise FieldError("by", f"{counter.name}: there is room for {most} at most.")
    return Counts(fighter.id, counter.name, amount)
