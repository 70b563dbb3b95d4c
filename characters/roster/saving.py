"""The one way that a character's sheet, gear and wounds are changed between fights."""

from collections.abc import Mapping
from typing import Any

from django.db import transaction
from django.db.models import F

from characters.campaigns.models import Campaign, Member
from characters.roster.characters import store_sheet
from characters.roster.edits.versions import record, version_now
from characters.roster.faces import announce_face
from characters.roster.gear import by_the_rules
from characters.roster.gear_options import GearOptions
from characters.roster.models import Character, Incident
from characters.roster.retinues import follow_rename
from characters.roster.sheet_changes import SheetChange, check_wounds, with_wounds_moved
from characters.roster.signals import locations_renamed
from combat.rules.core.errors import Refused
from combat.rules.core.fighter import AnyFighter
from combat.rules.core.sheets import HouseRules, Sheet

STAYS_DEAD = "{} is dead, and this would undo that. Only the GM can."


@transaction.atomic
def change(
    member: Member, character: Character, sheet_change: SheetChange, profile: Mapping[str, Any] = {}
) -> None:
    """Made whole, or refused with a reason. A player's change is kept for the GM to see."""
    before, version = character.fighter(), version_now(character)
    after = refitted(character, sheet_change)
    if before.dead and not after.dead and not member.is_gm:
        raise Refused(STAYS_DEAD.format(character))
    name, emblem = character.name, character.emblem
    for key, value in profile.items():
        setattr(character, key, value)
    character.state = _state_of(character.campaign, after, character.state)
    character.save()
    store_sheet(character, sheet_change.sheet)
    announce_moves(character, sheet_change.moved)
    if character.is_foe and character.name != name:
        follow_rename(character, name)
    if character.emblem != emblem:
        announce_face(character)
    if not member.is_gm:
        record(member, character, version)


def refitted(character: Character, sheet_change: SheetChange) -> AnyFighter:
    """Him with the new sheet, and his wounds where that has them. Nothing is stored."""
    fighter, states = character.fighter(), character.campaign.rules.states
    with by_the_rules():
        fighter.equip(sheet_change.sheet)
        state = states.dump_python(fighter.state, mode="json")
        fighter.state = states.validate_python(with_wounds_moved(state, sheet_change.moved))
        fighter.refresh()
    check_wounds(character.fighter(), fighter)
    return fighter


def announce_moves(character: Character, moved: Mapping[str, str]) -> None:
    if moved:
        locations_renamed.send(sender=None, character=character, moved=moved)


def move_gear(member: Member, character: Character, item: str, to: str) -> None:
    """`item` is an id, or one of the keys that `GearOptions` offers."""
    kit = GearOptions(member, character.fighter().sheet_now())
    key = kit.key_for(item, [gear.item for gear in character.gear.all()])
    change(member, character, SheetChange(kit.moved(key, to)))


def correct_wounds(character: Character, state: Mapping[str, Any]) -> None:
    before = character.fighter()
    character.state, character.revision = dict(state), character.revision + 1
    character.save(update_fields=["state", "revision"])
    if (after := character.fighter()).state != before.state:
        outcome = after.appearance().words
        Incident.objects.create(character=character, label="Wounds corrected", outcome=outcome)


def follow_house_rules(campaign: Campaign, before: HouseRules, **_: object) -> None:
    """One who is in a fight keeps its rules, and is brought up to date as it ends."""
    campaign.lock()
    party = Character.with_deleted.filter(campaign=campaign, held_by=None).exclude(state={})
    for character in party.with_gear().select_for_update(of=["self"]):
        state = state_under(campaign, character.sheet, character.state, before)
        if state != character.state:
            party.filter(pk=character.pk).update(state=state, revision=F("revision") + 1)


def state_under(
    campaign: Campaign, sheet: Sheet, state: Mapping[str, Any], before: HouseRules
) -> dict[str, Any]:
    """A state from under the house rules as they were, as it is under the campaign's."""
    fighter = campaign.rules.enlist(before, sheet, state, id=0, name="", side=0)
    fighter.adopt(campaign.house)
    return _state_of(campaign, fighter, state)


def _state_of(campaign: Campaign, fighter: AnyFighter, stored: Mapping[str, Any]) -> dict[str, Any]:
    """The stored state, with only what now differs written over it."""
    states = campaign.rules.states
    was = states.dump_python(states.validate_python(stored), mode="json")
    now = states.dump_python(fighter.state, mode="json")
    return {**stored, **{key: value for key, value in now.items() if value != was[key]}}
