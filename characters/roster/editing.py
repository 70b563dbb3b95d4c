"""The forms for a character's sheet and wounds."""

from django.http import QueryDict
from pydantic import BaseModel, Field

from characters.campaigns.models import Member
from characters.equipment.armoury import visible_to
from characters.forms.schema import schema_of
from characters.forms.shared import SharedForm
from characters.roster.access import IN_A_FIGHT
from characters.roster.characters import split
from characters.roster.gear import CannotChange, changing, fall_back, gear_of
from characters.roster.models import CARRIED, Character
from combat.rules.fighter import AnyFighter, Tactic
from combat.rules.sheets import Name

MOST_IN_PARTY, MOST_FOES = 200, 5000


class Profile(BaseModel):
    name: Name = Field(title="Name")
    tactic: Tactic = Field(
        default="balanced", title="Tactic", description="Followed when nobody chooses for them."
    )
    notes: str = Field(default="", max_length=4000, title="Notes")


def gear_fields(character: Character) -> set[str]:
    """The fields of his sheet that hold items, whatever body he is given."""
    system = character.campaign.rules
    sheets = system.sheet(), system.sheet.model_validate(character.figures)
    return {"carried", *(s.path.partition(".")[0] for each in sheets for s in system.slots(each))}


def wound_choices(fighter: AnyFighter) -> dict[str, dict[str, str]]:
    """For a form of his state: wounds go on the parts of his body, where he has any."""
    parts = {part.key: part.label for part in fighter.appearance().body}
    return {"wounds": parts, "wounds.location": parts} if parts else {}


def no_room_for(character: Character) -> str:
    most = MOST_FOES if character.is_foe else MOST_IN_PARTY
    full = character.campaign.characters.filter(is_foe=character.is_foe).count() >= most
    return f"There is room for {most} at most. Delete one first." if full else ""


class CharacterForm(SharedForm):
    def __init__(self, character: Character, data: QueryDict | None) -> None:
        super().__init__(data, is_new=not character.pk)
        self.character = character

    def saved(self) -> bool:
        if self.data is not None and self.character.held_by is not None:
            self.parts[0].add_error("", IN_A_FIGHT.format(self.character))
        if not self.may_be_saved():
            return False
        try:
            self.store()
        except CannotChange as refusal:
            self.parts[0].add_error("", str(refusal))
        return self.parts[0].is_valid()

    def store(self) -> None:
        raise NotImplementedError


class SheetForm(CharacterForm):
    def __init__(self, member: Member, character: Character, data: QueryDict | None) -> None:
        super().__init__(character, data)
        system = member.campaign.rules
        profile = {key: getattr(character, key) for key in Profile.model_fields}
        self.profile = self.add(Profile, profile, prefix="profile")
        weapons = visible_to(member).filter(kind="weapon")
        skills = sorted({weapon.figures.get("skill") or weapon.name for weapon in weapons})
        self.sheet = self.add(
            system.sheet,
            character.figures,
            exclude=gear_fields(character),
            suggestions={"skills": skills},
        )

    def store(self) -> None:
        character, system = self.character, self.character.campaign.rules
        if not character.pk and (reason := no_room_for(character)):
            raise CannotChange(reason)
        with changing(character):
            for key, value in self.profile.values.items():
                setattr(character, key, value)
            character.figures, _ = split(system, self.sheet.value)
            character.save()
            # Another body has other slots.
            paths = [slot.path for slot in system.slots(self.sheet.value)]
            gear_of(character).exclude(slot__in=paths).update(slot=CARRIED)
            fall_back(character)


class WoundsForm(CharacterForm):
    def __init__(self, character: Character, data: QueryDict | None) -> None:
        super().__init__(character, data)
        state: type = character.campaign.rules.state
        fields = schema_of(state)["properties"]
        self.state = self.add(
            state,
            character.state,
            exclude=[key for key, field in fields.items() if field.get("fighter")],
            choices=wound_choices(character.fighter()),
        )

    def store(self) -> None:
        with changing(self.character):
            self.character.state = self.state.values
            self.character.save(update_fields=["state"])
