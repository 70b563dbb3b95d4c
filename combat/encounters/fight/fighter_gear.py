"""Changing a fighter's sheet and gear mid-fight, by the roster's own operations."""

from collections.abc import Mapping
from typing import Any

from characters.campaigns.models import Member
from characters.equipment.armoury import declared
from characters.roster.gear import with_replaced
from characters.roster.gear_options import GearOptions
from characters.roster.sheet_changes import SheetChange, check_wounds, with_wounds_moved
from combat.encounters.fight import directing
from combat.encounters.fight.loading import LoadedFight
from combat.rules.core.fighter import AnyFighter
from combat.rules.core.sheets import Sheet


def move_gear(gm: Member, loaded: LoadedFight, fighter: AnyFighter, item: str, to: str) -> None:
    """As on his sheet. The fight must be locked."""
    now = fighter.sheet_now()
    kit = GearOptions(gm, now)
    kit.sheet = _brought_up_to_date(kit, item) if to != "carry" else now
    sheet = kit.moved(kit.key_for(item, gm.campaign.items.filter(listed=False)), to)
    if sheet != now:
        directing.correct(gm, loaded.encounter.pk, fighter.id, sheet=sheet)


def _brought_up_to_date(kit: GearOptions, key: str) -> Sheet:
    """Choosing an item that was edited since the fight began edits his own, and adds no second."""
    for row in kit.stock:
        if str(row.pk) == key:
            earlier = [declared(kit.campaign, definition) for definition in row.earlier]
            return with_replaced(kit.campaign.rules, kit.sheet, earlier, row.declared)
    return kit.sheet


def revise(
    gm: Member,
    loaded: LoadedFight,
    fighter: AnyFighter,
    sheet_change: SheetChange,
    *,
    standing: Mapping[str, Any] | None = None,
    state: Mapping[str, Any] | None = None,
) -> None:
    """Gives him the sheet, with his wounds on their locations' new names. It must be locked."""
    system, encounter_id = loaded.system, loaded.encounter.pk
    now = system.states.dump_python(fighter.state, mode="json")
    moved = with_wounds_moved(now, sheet_change.moved)
    changes = {key: moved[key] for key in moved if moved[key] != now[key]} | dict(state or {})
    if "wounds" not in (state or ()):
        after = system.enlist(fighter.house, sheet_change.sheet, moved, id=0, name="", side=0)
        check_wounds(fighter, after)
    sheet = sheet_change.sheet
    directing.correct(gm, encounter_id, fighter.id, standing=standing, state=changes, sheet=sheet)
