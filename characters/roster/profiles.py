"""What a character has beside his sheet: a name, a temper, an emblem and notes."""

from typing import Literal

from pydantic import BaseModel, Field

from characters.campaigns.models import Member
from characters.pictures.emblems import EmblemChoice
from characters.roster.models import MOST_NOTES, Character
from combat.rules.core.fighter_record import Tactic, Wits
from combat.rules.core.strict import Name, about


class Named(BaseModel):
    name: Name = Field(title="Name")
    tactic: Tactic = Field(
        default="balanced", title="Tactic", description="Followed when nobody chooses for them."
    )
    wits: Literal["", Wits] = Field(
        default="",
        title="Wits",
        description="How well they choose. Usually the party is skilled, and a foe is simple.",
        json_schema_extra=about(labels={"": "As usual"}),
    )
    emblem: EmblemChoice = Field(
        default="",
        title="Emblem",
        description="Stands in for a portrait.",
        json_schema_extra=about(labels={"": "Automatic"}),
    )


class Profile(Named):
    """A foe's."""

    notes: str = Field(
        default="", max_length=MOST_NOTES, title="Notes", description="Only GMs read these."
    )


class SharedProfile(Named):
    """What a player writes of his character."""

    shared_notes: str = Field(
        default="",
        max_length=MOST_NOTES,
        title="Shared notes",
        description="Everyone in the campaign reads these.",
    )


class PartyProfile(SharedProfile):
    notes: str = Field(
        default="", max_length=MOST_NOTES, title="GM’s notes", description="Only GMs read these."
    )


def profile_for(member: Member, character: Character) -> type[Named]:
    if not member.is_gm:
        return SharedProfile
    return Profile if character.is_foe else PartyProfile
