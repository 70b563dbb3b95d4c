"""Keeps a replayed exchange true to what has been shown of it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from combat.rules.core.events import Event
from combat.rules.core.fight import AnyFight
from combat.rules.core.workings import Working
from combat.rules.live.corrections import Correction, RulesContext
from combat.rules.live.record import Exchange, LogEntry, StoredEvent

CORRECTION = "gm#"


@dataclass
class ActingOver(Event):
    """Never logged. It is there for a correction to follow, while dice or morale are awaited."""

    kind = "acting_over"


def _is_correction(key: str) -> bool:
    return key.startswith(CORRECTION)


class Retelling:
    """Applies each of an exchange's events once, in the order in which they first took effect.

    A correction takes effect straight after the event that it followed, so it bears on all that
    was not yet shown and on nothing that was. One to a fighter whose wounds are shown but held
    back, as in the middle of a simultaneous round, waits for them to land.
    """

    def __init__(self, fight: AnyFight, exchange: Exchange, context: RulesContext) -> None:
        self.fight = fight
        self.exchange = exchange
        self.entries: list[LogEntry] = []
        """Shown for the first time."""
        self.changed: set[int] = set()
        self._context = context
        self._as_found = dict(exchange.told), list(exchange.landed)
        self._positions = {key: position for position, key in enumerate(exchange.landed)}
        self._events: dict[str, Event] = {}
        self._applied = 0
        self._apply_through(-1)

    @property
    def under_way(self) -> bool:
        """Whether the rules have shown anything of this exchange."""
        return not all(map(_is_correction, self.exchange.told))

    def show(self, key: str, event: Event, workings: tuple[Working, ...] = ()) -> Any:
        if key not in self.exchange.told:
            told = self.exchange.told[key] = StoredEvent.of(event)
            fight = self.fight
            down = event.who in fight.fighters and fight.fighters[event.who].down
            self.entries.append(LogEntry(told, fight.round, workings, event.is_unseen(fight), down))
        return self._event(key)

    def land(self, key: str) -> None:
        if key not in self._positions:
            self._positions[key] = len(self.exchange.landed)
            self.exchange.landed.append(key)
        self._apply_through(self._positions[key])

    def finish_acting(self) -> None:
        self.exchange.told.setdefault(ActingOver.kind, StoredEvent.of(ActingOver(0)))
        self.land(ActingOver.kind)

    def correct(self, event: Event, workings: tuple[Working, ...] = ()) -> None:
        self._catch_up()
        key = f"{CORRECTION}{len(self.exchange.told)}"
        has_wounds_held = any(self._event(held).who == event.who for held in self._held())
        self.show(key, event, workings)
        if not (has_wounds_held and event.touches_state()):
            self.land(key)

    def release(self, keys: Iterable[str]) -> None:
        """Land these held events, after any correction that waits and all that was shown first."""
        held = self._held()
        while held and not _is_correction(held[-1]):
            held.pop()
        for key in (*held, *keys):
            self.land(key)

    def preview(self) -> None:
        """Bring the fight up to all that is shown, and record nothing. The run ends here."""
        self._catch_up()
        for key in self._held():
            self._apply(key)

    def take_back(self) -> None:
        """Nothing of this run has been shown after all. The run ends here."""
        self.exchange.told, self.exchange.landed = self._as_found

    def close(self) -> None:
        """As the exchange ends, all that was shown takes effect."""
        for key in self.exchange.told:
            self.land(key)

    def _held(self) -> list[str]:
        """What has been shown and has not yet taken effect."""
        return [key for key in self.exchange.told if key not in self._positions]

    def _catch_up(self) -> None:
        """Apply what had taken effect before, even if this run's rules never came to it."""
        self._apply_through(len(self.exchange.landed) - 1)

    def _event(self, key: str) -> Event:
        """Read back from what is stored, so that the first run and a replay go on from the same."""
        if key not in self._events:
            self._events[key] = self.exchange.told[key].event()
        return self._events[key]

    def _apply_through(self, position: int) -> None:
        landed = self.exchange.landed
        while self._applied < len(landed) and (
            self._applied <= position or _is_correction(landed[self._applied])
        ):
            self._apply(landed[self._applied])
            self._applied += 1

    def _apply(self, key: str) -> None:
        event = self._event(key)
        if isinstance(event, Correction):
            self.changed.update(event.amend(self.fight, self._context))
            self.fight.recount()
        else:
            event.apply(self.fight)
            self.changed.add(event.who)
