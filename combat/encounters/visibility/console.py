"""What only a GM is told about the state of a fight."""

from collections.abc import Sequence
from dataclasses import dataclass

from combat.encounters.fight.sides import foes_of_the_party
from combat.encounters.visibility.board import is_decided
from combat.encounters.visibility.crowds import Crowd, gathered
from combat.encounters.visibility.desk import Asked, asked
from combat.encounters.visibility.log import Line, worded
from combat.encounters.visibility.viewer import Viewer
from combat.rules.core.fight import AnyFight
from combat.rules.core.fighter import AnyFighter


@dataclass(frozen=True)
class Ambush:
    """Hidden fighters, with a foe in their place."""

    name: str
    fighters: Sequence[int]
    place: str
    intruder: str


@dataclass(frozen=True)
class Console:
    encounter: int
    step: int
    can_undo: bool
    can_redo: bool
    simultaneous: bool
    staged: bool
    """Whether further choices follow the first of a round."""
    rehearsal: bool
    ended: bool
    decided: bool
    lull: bool
    """The players see a fight that is won, but some are hidden or yet to arrive."""
    looks_over: bool
    """As in a lull, but play may be going on: someone is still bleeding."""
    truce: bool
    brawl: bool | None
    """None in a system whose blows never kill."""
    foes_waver: bool
    """Some of the party's foes have fallen, and others fight on."""
    stalemate: bool
    lingering: Sequence[str]
    """What is still to be played out: "Mira is bleeding"."""
    to_come: Sequence[Crowd[AnyFighter]]
    hidden: Sequence[Crowd[AnyFighter]]
    ambushes: Sequence[Ambush]
    map_shown: bool | None
    """Whether the players see the map, if there is one."""
    vetting: bool
    proposed: Sequence[Line]
    throws: Sequence[Asked]


def console(viewer: Viewer) -> Console:
    assert viewer.is_gm
    loaded, system, fight = viewer.loaded, viewer.loaded.system, viewer.loaded.fight
    proposal, everyone = loaded.record.proposal, fight.fighters.values()
    hostile = {foe.side for foe in foes_of_the_party(fight)}
    return Console(
        encounter=loaded.encounter.pk,
        step=loaded.step.number,
        can_undo=loaded.step.before is not None,
        can_redo=loaded.step.after is not None,
        simultaneous=system.is_simultaneous(fight.house),
        staged=system.staged,
        rehearsal=loaded.encounter.rehearsal,
        ended=loaded.step.ended,
        decided=is_decided(viewer),
        lull=loaded.record.lull,
        looks_over=fight.in_lull and not loaded.record.goes_on,
        truce=fight.truce,
        foes_waver=any(f.down and f.side in hostile for f in everyone),
        brawl=fight.brawl if system.mortal else None,
        stalemate=not fight.seems_decided and system.is_stalemate(fight),
        to_come=gathered([f for f in everyone if f.presence == "waiting"], 2, lambda f: f.joins),
        hidden=gathered([f for f in everyone if f.hidden and f.active], 2),
        ambushes=_ambushes(fight) if fight.field else (),
        map_shown=loaded.encounter.map_shown if loaded.encounter.map_id else None,
        vetting=loaded.record.vetting,
        proposed=worded(viewer, 0, proposal.entries) if proposal else (),
        throws=[asked(viewer, throw) for throw in proposal.throws] if proposal else (),
        lingering=[f"{f.name} is {system.unsettled(f)}" for f in system.lingering(fight)],
    )


def _ambushes(fight: AnyFight) -> list[Ambush]:
    ambushes = []
    hidden = [f for f in fight.fighters.values() if f.hidden and f.active and not f.out_of_melee]
    for crowd in gathered(hidden, 2, lambda f: (f.place, f.side)):
        first, ids = crowd.members[0], [f.id for f in crowd.members]
        if foes := fight.ground.foes_in(first.place, first.side):
            name = f"{crowd.name} ×{len(ids)}" if crowd.name else first.name
            ambushes.append(Ambush(name, ids, first.place, foes[0].name))
    return ambushes
