"""Tells the roster what a member may know of the characters who are fighting."""

from characters.campaigns.models import Member
from characters.roster.visibility import Fighting
from combat.encounters.fight.loading import LoadedFight
from combat.encounters.fight.steps import running_for
from combat.encounters.visibility.viewer import Viewer
from combat.rules.core.fighter import AnyFighter


def fighting_known_to(member: Member, **_: object) -> Fighting:
    fights = list(running_for(member).filter(rehearsal=False))
    recognised: dict[int, AnyFighter | None] = {}
    for encounter in fights:
        viewer = Viewer.of(LoadedFight.of(encounter), member)
        for id_, fighter in viewer.loaded.fight.fighters.items():
            if fighter.character and viewer.sees(id_) and viewer.name(id_) == fighter.name:
                recognised[fighter.character] = fighter if viewer.knows(id_) else None
    return Fighting(bool(fights), recognised)
