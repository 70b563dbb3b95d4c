"""One character, to and from a file."""

from typing import Any

import msgspec
from django.core.exceptions import PermissionDenied
from django.db import transaction

from characters.campaigns.models import Campaign, Member
from characters.equipment.item_changes import MOST_ITEMS
from characters.pictures.storing import store_portrait
from characters.roster import access
from characters.roster.characters import create_character, no_room_for
from characters.roster.faces import set_portrait
from characters.roster.models import Character
from combat.formats.upgrades import FORMAT
from combat.rules.core.sheets import Sheet
from combat.transfer.documents import CharacterFile, Person
from combat.transfer.files import MB, BadFile, Download
from combat.transfer.reading import Source, at, check_system, document_in, text_of

LARGEST_CHARACTER = 1 * MB


def export_for(member: Member, character_id: int) -> Download:
    character = access.to_read(member, character_id)
    if not access.may_change(member, character):
        raise PermissionDenied("Only the GM and a character’s own player can export the sheet.")
    return export_character(character, for_gm=member.is_gm)


def export_character(character: Character, *, for_gm: bool = True) -> Download:
    heading = {"format": FORMAT, "kind": "character", "system": character.campaign.system}
    about = {key: getattr(character, key) for key in Person.__struct_fields__}
    if not for_gm:
        del about["notes"]
    document = heading | about | {"sheet": character.sheet.model_dump(mode="json")}
    if character.portrait:
        document["portrait"] = bytes(character.portrait.content)
    text = msgspec.json.format(msgspec.json.encode(document))
    return Download(character.name, ".json", text + b"\n")


@transaction.atomic
def import_character(campaign: Campaign, data: bytes) -> Character:
    """He has no player. Items that the armoury lacks are added to it."""
    file = document_in(text_of(data, LARGEST_CHARACTER), "character", CharacterFile)
    check_system(campaign, file.system, f"{file.name} is made")
    campaign.lock()
    if reason := no_room_for(Character(campaign=campaign, is_foe=file.is_foe)):
        raise BadFile(reason)
    source = Source(campaign.rules, file.format)
    with at("sheet"):
        sheet = source.sheet(file.sheet)
    with at("state"):
        character = create_character(campaign, sheet=sheet, **fields_of(file, source))
        try_out(character, sheet)
    if file.portrait:
        with at("portrait"):
            set_portrait(character, store_portrait(campaign, file.portrait))
    if campaign.items.filter(listed=True).count() > MOST_ITEMS:
        raise BadFile(f"The armoury is full: it holds {MOST_ITEMS} items.")
    return character


def fields_of(person: Person, source: Source) -> dict[str, Any]:
    fields = {key: getattr(person, key) for key in Person.__struct_fields__}
    return fields | {"name": person.name.strip(), "state": source.state(person.state)}


def try_out(character: Character, sheet: Sheet) -> None:
    """Asks of him what his pages will."""
    campaign, name = character.campaign, character.name
    fighter = campaign.rules.enlist(campaign.house, sheet, character.state, id=1, name=name, side=0)
    fighter.appearance()
    fighter.figures()
    fighter.lasting()
