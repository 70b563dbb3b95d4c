"""Deleting, restoring and deleting for good. Pages and the API both call these."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.db.models.functions import Left
from django.shortcuts import get_object_or_404

from characters.campaigns.models import Member, Role, User
from characters.equipment import armoury
from characters.equipment.item_changes import check_place
from characters.equipment.models import Item
from characters.pictures.storing import sweep
from characters.roster.characters import check_room
from characters.roster.faces import set_portrait
from characters.roster.models import Character
from combat.encounters.live.broadcast import dismiss_departed
from combat.encounters.models import Encounter, SavedField, Status
from combat.encounters.preparation import preparing, saved_fields
from combat.journal.models import Note
from combat.rules.core.errors import Refused


def deleted_characters(gm: Member) -> QuerySet[Character]:
    return Character.with_deleted.filter(campaign=gm.campaign, deleted__isnull=False)


def deleted_items(gm: Member) -> QuerySet[Item]:
    return gm.campaign.items.filter(deleted__isnull=False)


def deleted_encounters(gm: Member) -> QuerySet[Encounter]:
    return Encounter.with_deleted.filter(campaign=gm.campaign, deleted__isnull=False)


def deleted_fields(gm: Member) -> QuerySet[SavedField]:
    return SavedField.with_deleted.filter(campaign=gm.campaign, deleted__isnull=False)


def deleted_notes(gm: Member) -> QuerySet[Note]:
    """Each goes by its first words."""
    deleted = Note.with_deleted.filter(campaign=gm.campaign, deleted__isnull=False)
    return deleted.annotate(name=Left("text", 60))


LISTS: dict[str, Callable[[Member], QuerySet[Any]]] = {
    "character": deleted_characters,
    "item": deleted_items,
    "encounter": deleted_encounters,
    "field": deleted_fields,
    "note": deleted_notes,
}


@dataclass(frozen=True)
class Deleted:
    kind: str
    id: int
    name: str
    deleted: datetime


def recently_deleted(gm: Member) -> list[Deleted]:
    """The latest first."""
    found = [
        Deleted(kind, *row)
        for kind, deleted in LISTS.items()
        for row in deleted(gm).values_list("pk", "name", "deleted")
    ]
    return sorted(found, key=lambda each: each.deleted, reverse=True)


def deleted_campaigns(user: User) -> QuerySet[Member]:
    """The user's seat in each deleted campaign of which he is a GM."""
    seats = Member.with_deleted.filter(user=user, role=Role.GM, campaign__deleted__isnull=False)
    return seats.select_related("campaign").order_by("-campaign__deleted")


@transaction.atomic
def delete_encounter(gm: Member, encounter_id: int) -> Encounter:
    encounter = preparing.locked(gm, encounter_id)
    if encounter.status == Status.RUNNING:
        raise Refused(f"{encounter} is running. End the fight before you delete it.")
    encounter.discard()
    transaction.on_commit(lambda: dismiss_departed(gm.campaign_id))
    return encounter


@transaction.atomic
def delete_campaign(gm: Member) -> None:
    gm.campaign.lock()
    if running := preparing.encounters_of(gm.campaign).filter(status=Status.RUNNING).first():
        raise Refused(f"{running} is running. End the fight before you delete the campaign.")
    gm.campaign.discard()
    transaction.on_commit(lambda: dismiss_departed(gm.campaign_id))


@transaction.atomic
def restore_character(gm: Member, character_id: int) -> Character:
    gm.campaign.lock()
    character = get_object_or_404(deleted_characters(gm), pk=character_id)
    check_room(character)
    character.restore()
    return character


@transaction.atomic
def restore_item(gm: Member, item_id: int) -> Item:
    gm.campaign.lock()
    item = get_object_or_404(deleted_items(gm), pk=item_id)
    item.listed = True
    try:
        check_place(item, item.name)
    except Refused as reason:
        raise Refused(f"{item} cannot come back yet. {reason}") from reason
    armoury.relist(item)
    return item


def restore_encounter(gm: Member, encounter_id: int) -> Encounter:
    encounter = get_object_or_404(deleted_encounters(gm), pk=encounter_id)
    encounter.restore()
    return encounter


def restore_campaign(user: User, campaign_id: int) -> Member:
    """Returns his seat in it."""
    seat = get_object_or_404(deleted_campaigns(user), campaign_id=campaign_id)
    seat.campaign.restore()
    return seat


def restore_field(gm: Member, field_id: int) -> SavedField:
    saved = get_object_or_404(deleted_fields(gm), pk=field_id)
    saved_fields.restore(gm, saved)
    return saved


def restore_note(gm: Member, note_id: int) -> Note:
    note = get_object_or_404(deleted_notes(gm), pk=note_id)
    note.restore()
    return note


@transaction.atomic
def destroy(gm: Member, kind: str, pk: int) -> str:
    """Returns its name. Locked first, so that nothing is destroyed just as someone restores it."""
    thing = get_object_or_404(LISTS[kind](gm).select_for_update(), pk=pk)
    if isinstance(thing, Item):
        armoury.destroy(thing)
    else:
        if isinstance(thing, Character) and thing.portrait_id:
            set_portrait(thing, None)
        thing.delete()
        sweep(gm.campaign)
    return str(thing)


@transaction.atomic
def destroy_campaign(user: User, campaign_id: int) -> None:
    seat = get_object_or_404(deleted_campaigns(user).select_for_update(), campaign_id=campaign_id)
    if seat != Member.with_deleted.filter(campaign_id=campaign_id, role=Role.GM).earliest("pk"):
        raise PermissionDenied("Only a campaign’s first GM can delete it for good.")
    seat.campaign.delete()
