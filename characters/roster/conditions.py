"""The conditions on a sheet: those that a foe starts each fight under, or that linger on a hero."""

from collections.abc import Mapping

from characters.campaigns.conditions import renamed
from characters.campaigns.models import Campaign, Member
from characters.roster.gear import by_the_rules
from characters.roster.models import Character
from characters.roster.saving import change
from characters.roster.sheet_changes import SheetChange
from combat.rules.core.errors import FieldError, Refused


def offered_to(character: Character) -> list[str]:
    """Those that he is not under. One of the party would lose the others with his next fight."""
    his = {name.casefold() for name in character.sheet.conditions}
    return [
        condition.name
        for key, condition in character.campaign.conditions.items()
        if key not in his and (character.is_foe or condition.lasts != "fight")
    ]


def set_condition(gm: Member, character: Character, lay: str | None, lift: str | None) -> None:
    sheet = character.fighter().sheet_now()
    names = [name for name in sheet.conditions if name.casefold() != (lift or "").casefold()]
    if lay is not None:
        if lay not in offered_to(character):
            raise Refused("That condition is not on offer.")
        names.append(lay)
    with by_the_rules():
        changed = sheet.changed(conditions=names)
    change(gm, character, SheetChange(changed))


def follow_renaming(campaign: Campaign, old: str, new: str, **_: object) -> None:
    """A running fight has its own list, and would hand the old name back as it ends."""
    if campaign.characters.exclude(held_by=None).exists():
        raise FieldError("name", "A condition keeps its name while the party is in a fight.")
    for character in Character.with_deleted.filter(campaign=campaign):
        names = character.figures.get("conditions", [])
        if (now := renamed(names, old, new)) != names:
            character.figures["conditions"] = now
            character.revision += 1
            character.save(update_fields=["figures", "revision"])
    for item in campaign.items.filter(kind="power"):
        if item.definition.get("condition", "").casefold() == old.casefold():
            item.define(item.declared.model_validate(item.definition | {"condition": new}))
            item.save()


def follow_checks(campaign: Campaign, names: Mapping[str, str], **_: object) -> None:
    for item in campaign.items.filter(kind="power"):
        if new := names.get(item.definition.get("check", "").casefold()):
            item.define(item.declared.model_validate(item.definition | {"check": new}))
            item.save()
