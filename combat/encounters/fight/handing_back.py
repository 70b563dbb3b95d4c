"""A fight's end hands its characters back with their wounds, and undoing it takes them again."""

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import replace

from characters.roster import fight_holds
from combat.encounters.fight.loading import LoadedFight
from combat.encounters.fight.storage import entries_of
from combat.encounters.models import Move
from combat.rules.core.fighter import AnyFighter
from combat.rules.live.corrections import Enters


def write_back(loaded: LoadedFight) -> None:
    if loaded.encounter.rehearsal:
        return
    results = {}
    for fighter in [*unarrived(loaded), *loaded.fight.fighters.values()]:
        if fighter.character:
            at_home = replace(fighter, state=deepcopy(fighter.state))
            at_home.adopt(loaded.encounter.campaign.house)
            sheet, state = at_home.takes_away()
            wounds = loaded.system.states.dump_python(state, mode="json")
            results[fighter.character] = fight_holds.FightResult(sheet, wounds, fighter.orders)
    loaded.encounter.revisions = fight_holds.release(loaded.encounter.pk, results)


def unarrived(loaded: LoadedFight) -> Iterator[AnyFighter]:
    """Latecomers whose arrival is undone, as they came: an earlier end left them its wounds."""
    undone = loaded.encounter.steps.filter(move=Move.CORRECTION, undone=True).order_by("-number")
    for step in undone.defer("record") if loaded.encounter.revisions else ():
        for entry in entries_of(step):
            if isinstance(event := entry.told.event(), Enters):
                yield event.combatant.enlist(loaded.system, loaded.fight.house, loaded.sheets)


def take_up_again(loaded: LoadedFight) -> None:
    revisions = {int(pk): revision for pk, revision in loaded.encounter.revisions.items()}
    fight_holds.hold_again(loaded.encounter.pk, revisions)
