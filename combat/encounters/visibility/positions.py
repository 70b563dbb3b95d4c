"""A fight to be played out for a viewer, made only of what he may know."""

from collections.abc import Iterable
from dataclasses import replace

from combat.encounters.visibility.viewer import Viewer
from combat.rules.coach.resuming import Position
from combat.rules.core.events import Event
from combat.rules.core.fighter_record import Wits
from combat.rules.field.battlefield import Battlefield
from combat.rules.forecast.setup import Setup
from combat.rules.live.corrections import Corrected, Enters, FieldChange
from combat.rules.live.record import Combatant, Exchange, Snapshot, StoredEvent

TEMPER = ("tactic", "wits", "breaks", "leader")


def strangers(viewer: Viewer, moments: Iterable[Snapshot]) -> list[str]:
    """Those whom he saw fighting at any of these moments, and whose numbers he does not know."""
    loaded, found = viewer.loaded, set[int]()
    for moment in () if viewer.is_gm else moments:
        for fighter in moment.restore(loaded.system, loaded.sheets).active():
            if not fighter.hidden and viewer.sees(fighter.id) and not viewer.knows(fighter.id):
                found.add(fighter.id)
    return [viewer.name(id_) for id_ in sorted(found)]


def known_setup(viewer: Viewer, moment: Snapshot) -> Setup:
    """Anyone whom he does not know is a blank, and is out of the fight."""
    loaded = viewer.loaded
    combatants = {
        id_: _as_supposed(viewer, one) if viewer.knows(id_) else _blank(viewer, id_)
        for id_, one in moment.combatants.items()
    }
    queue = moment.queue and [id_ for id_ in moment.queue if viewer.knows(id_)]
    field = moment.field and _known_part(viewer, moment.field)
    start = replace(moment, combatants=combatants, queue=queue, field=field)
    return Setup.of(loaded.encounter.sides, start, loaded.sheets)


def known_position(viewer: Viewer) -> Position:
    loaded, record = viewer.loaded, viewer.loaded.record
    unrevealed = {prompt.key for prompt in record.sealed if not _chose(viewer, prompt.who)}
    if record.proposal and not viewer.is_gm:
        unrevealed |= {throw.key for throw in record.proposal.throws}
    answers = {k: values for k, values in record.exchange.answers.items() if k not in unrevealed}
    told = {
        key: StoredEvent.of(_as_known(viewer, event))
        for key, stored in record.exchange.told.items()
        if not (event := stored.event()).who or viewer.knows(event.who)
    }
    exchange = Exchange(answers, told, [key for key in record.exchange.landed if key in told])
    # A correction may bring in a sheet that nobody had as the exchange began.
    sheets = {digest: sheet.model_dump(mode="json") for digest, sheet in loaded.sheets.items()}
    now = record.now.combatants
    late = {
        id_: replace(now[id_], presence="removed") for id_ in now.keys() - record.start.combatants
    }
    start = replace(record.start, combatants=record.start.combatants | dict(sorted(late.items())))
    setup = replace(known_setup(viewer, start), sheets=sheets)
    return Position(setup, exchange, list(loaded.seating().players))


def _chose(viewer: Viewer, fighter: int) -> bool:
    chooser = viewer.loaded.chooser_for(fighter)
    return fighter in viewer.own if chooser and chooser.has_phone else viewer.is_gm


def _as_supposed(viewer: Viewer, one: Combatant) -> Combatant:
    """Players are skilled. The temper that the GM gives his fighters is his secret."""
    if viewer.loaded.player_of(one.id):
        return replace(one, tactic="balanced", wits="skilled", breaks="never", leader=False)
    if viewer.is_gm:
        now = viewer.loaded.record.now.combatants[one.id]
        return replace(one, **{name: getattr(now, name) for name in TEMPER})
    wits: Wits = "skilled" if one.character else "simple"
    return replace(one, tactic="balanced", wits=wits, breaks="never", leader=False)


def _blank(viewer: Viewer, id_: int) -> Combatant:
    """A target or a condition may still name him. He borrows a sheet that is no secret."""
    known = next(c for c in viewer.loaded.record.now.combatants.values() if viewer.knows(c.id))
    return Combatant(id=id_, name="", side=known.side, sheet=known.sheet, presence="removed")


def _known_part(viewer: Viewer, field: Battlefield) -> Battlefield:
    if viewer.is_gm:
        return field
    combatants = viewer.loaded.record.now.combatants.values()
    return field.found({one.place for one in combatants if viewer.knows(one.id)}).in_sight()


def _as_known(viewer: Viewer, event: Event) -> Event:
    if isinstance(event, Corrected):
        particulars = {k: value for k, value in event.particulars.items() if k not in TEMPER}
        return replace(event, particulars=particulars)
    if isinstance(event, Enters):
        return replace(event, combatant=_as_supposed(viewer, event.combatant))
    if isinstance(event, FieldChange):
        return replace(event, field=_known_part(viewer, event.field))
    return event
