"""Counts each fighter's blows from the log."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from combat.rules.core.common_events import Leaves
from combat.rules.core.events import Event
from combat.rules.live.record import LogEntry


@dataclass
class BlowCount:
    struck: int = 0
    landed: int = 0
    dealt: int = 0
    taken: int = 0
    """Wounds from blows. Bleeding, poison and the like are nobody's, and are not counted."""
    felled: int = 0
    fell: int | None = None
    """The last round in which he went down or left the fight."""


def count_blows(entries: Iterable[LogEntry]) -> defaultdict[int, BlowCount]:
    counts: defaultdict[int, BlowCount] = defaultdict(BlowCount)
    last_hurt_by: dict[tuple[int, int], int] = {}
    for entry in entries:
        event: Event = entry.told.event()
        tone = event.tone()
        if blow := event.blow():
            attacker, defender = blow
            wounds = tone in ("wound", "fall")
            if wounds and not entry.already_down:
                last_hurt_by[defender, entry.round] = attacker
            if attacker:
                counts[attacker].struck += 1
                if tone != "miss":
                    counts[attacker].landed += 1
                if wounds:
                    counts[attacker].dealt += 1
                    counts[defender].taken += 1
        if tone == "fall" and not isinstance(event, Leaves):
            # A fall can be told apart from its blow, and two blows at once fell a man only once.
            victim, victor = counts[event.who], last_hurt_by.pop((event.who, entry.round), 0)
            if victor and victim.fell != entry.round:
                counts[victor].felled += 1
                victim.fell = entry.round
    return counts
