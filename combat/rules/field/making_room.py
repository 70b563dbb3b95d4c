"""The hidden and the fallen take no room, so one who is seen or rises may find that he has none."""

from combat.rules.core.common_events import Revealed
from combat.rules.core.fight import AnyFight
from combat.rules.core.fighter import AnyFighter
from combat.rules.core.table import AnyTable
from combat.rules.field.events import Goes


def giving_way(fight: AnyFight, me: AnyFighter) -> Goes | None:
    """If he is one too many, his going to the nearest place that has room."""
    if fight.field and fight.ground.is_one_too_many(me):
        place = fight.ground.with_room(me.place, me.side)
        if place != me.place:
            return Goes(me.id, place, "", "falls_back")
    return None


def make_room(table: AnyTable, me: AnyFighter) -> None:
    if goes := giving_way(table.fight, me):
        table.tell(goes)


def reveal(table: AnyTable, me: AnyFighter, *, leaving: bool = False) -> None:
    """One who is `leaving` his place needs no room in it."""
    table.tell(Revealed(me.id))
    if not leaving:
        make_room(table, me)
