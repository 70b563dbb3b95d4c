"""The forms for a character's sheet and wounds."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.db import transaction
from django.http import QueryDict

from characters.campaigns.models import Member
from characters.campaigns.refusals import refusal_shown_in
from characters.equipment.armoury import skills_of, visible_to
from characters.forms.concurrent_edits import SharedForm
from characters.forms.schema import schema_of
from characters.roster.access import IN_A_FIGHT
from characters.roster.characters import add_character, blank_sheet, gear_fields
from characters.roster.gear import by_the_rules
from characters.roster.models import Character
from characters.roster.profiles import profile_for
from characters.roster.saving import change, correct_wounds
from characters.roster.sheet_changes import followed, revised
from combat.rules.core.fighter import AnyFighter
from combat.rules.core.sheets import HouseRules, Sheet
from combat.rules.core.system import AnySystem


def wound_choices(fighter: AnyFighter) -> dict[str, dict[str, str]]:
    """For a form of his state: wounds go on the parts of his body, where he has any."""
    parts = {part.key: part.label for part in fighter.appearance().body}
    return {"wounds": parts, "wounds.location": parts} if parts else {}


def idle_states(system: AnySystem, state: Mapping[str, Any]) -> list[str]:
    """Fields that are set by laying a condition. A form shows one only while it is set."""
    return [name for name in system.own_states if not state.get(name)]


def sheet_options(
    system: AnySystem, house: HouseRules, old: Sheet, skills: Sequence[str] = ()
) -> dict[str, Any]:
    """For a form of a sheet's figures, in a fight or between fights. His gear stays as it is."""
    items = old.in_slot("weapon"), *old.pack
    weapons = [item.name for item in items if item and dict(item)["kind"] == "weapon"]
    return {
        "exclude": gear_fields(system, old),
        "suggestions": {"skills": skills, "counters.weapon": weapons},
        "complete": lambda typed: followed(system, old, old.model_dump(mode="json") | typed),
        "notes": system.field_notes(house, system.sheet),
    }


class CharacterForm(SharedForm):
    def __init__(self, character: Character, data: QueryDict | None) -> None:
        super().__init__(data, is_new=not character.pk)
        self.character = character

    def saved(self) -> bool:
        if self.data is not None and self.character.held_by is not None:
            self.parts[0].add_error("", IN_A_FIGHT.format(self.character))
        if not self.may_be_saved():
            return False
        with refusal_shown_in(self.parts[0]):
            self.store()
        return self.parts[0].is_valid()

    def store(self) -> None:
        raise NotImplementedError


class SheetForm(CharacterForm):
    def __init__(self, member: Member, character: Character, data: QueryDict | None) -> None:
        super().__init__(character, data)
        self.member, system = member, member.campaign.rules
        declared = profile_for(member, character)
        profile = {key: getattr(character, key) for key in declared.model_fields}
        self.profile = self.add(declared, profile, prefix="profile")
        self.old = character.fighter().sheet_now() if character.pk else blank_sheet(member.campaign)
        self.skills = skills_of(visible_to(member).filter(kind="weapon"))
        options = sheet_options(system, member.campaign.house, self.old, self.skills)
        self.sheet = self.add(system.sheet, character.figures, **options)

    @transaction.atomic
    def store(self) -> None:
        character, profile = self.character, self.profile.values
        with by_the_rules():
            sheet_change = revised(
                character.campaign.rules, self.old, self.sheet.values, self.skills
            )
        if character.pk:
            change(self.member, character, sheet_change, profile)
            return
        for key, value in profile.items():
            setattr(character, key, value)
        add_character(character, sheet_change.sheet)


class WoundsForm(CharacterForm):
    def __init__(self, character: Character, data: QueryDict | None) -> None:
        super().__init__(character, data)
        state: type = character.campaign.rules.state
        fields = schema_of(state)["properties"]
        self.state = self.add(
            state,
            character.state,
            exclude=[
                *(key for key, field in fields.items() if field.get("fighter")),
                *idle_states(character.campaign.rules, character.state),
            ],
            choices=wound_choices(character.fighter()),
        )

    def store(self) -> None:
        correct_wounds(self.character, self.state.values)
