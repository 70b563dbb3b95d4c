"""What is sent and received about a character."""

from datetime import datetime
from typing import Any

from pydantic import BaseModel, Field

from characters.campaigns.models import Member
from characters.common.api_shapes import Guarded, Id, by_system
from characters.pictures.emblems import Face
from characters.roster import models
from characters.roster.api.sheets import GIVEN
from characters.roster.assignment import orders_of
from characters.roster.characters import split
from characters.roster.edits.wording import in_words
from characters.roster.profiles import PartyProfile
from characters.roster.visibility import KnownCharacters
from combat.rules.conditions.effects import appearance_of
from combat.rules.core.display import Appearance
from combat.rules.core.sheets import Sheet
from combat.rules.core.strict import Name, StrictModel


class Piece(BaseModel):
    item: int | None = Field(description="Null for what he has come by in a running fight.")
    name: str
    slot: str = Field(description="Empty for what is only carried.")


class Character(BaseModel):
    id: int
    name: str
    notes: str = Field(description="The GMs’ own. To a player, the same as `shared_notes`.")
    shared_notes: str = Field(description="Everyone in the campaign reads these.")
    tactic: str
    wits: str
    emblem: str = Field(description="The one chosen, if any.")
    face: Face
    is_foe: bool
    player: int | None = Field(description="The member who plays him.")
    fight: int | None = Field(
        description="While it runs, his sheet and wounds are as they are in it."
    )
    revision: int = Field(description="Goes up when his sheet, gear or wounds change.")
    sheet: dict[str, Any] = by_system("sheet")
    state: dict[str, Any] = by_system(
        "state", "His wounds. In a fight, those that would last if it ended now."
    )
    appearance: Appearance
    totals: dict[str, int]
    gear: list[Piece]
    slots: dict[str, str] = Field(description="The kind of item that each takes.")
    orders: dict[str, str] = Field(description="Standing orders, by question.")

    @staticmethod
    def of(known: KnownCharacters, character: models.Character) -> "Character":
        seen = known.of(character)
        system, fighter, sheet = character.campaign.rules, seen.fighter, seen.sheet
        # The rest of a state can name foes that the reader may not know of.
        state = fighter.lasting()[1] if seen.fight else fighter.state
        figures = fighter.figures()
        return Character(
            id=character.pk,
            name=character.name,
            notes=character.notes if known.member.is_gm else character.shared_notes,
            shared_notes=character.shared_notes,
            tactic=character.tactic,
            wits=character.wits_in_play,
            emblem=character.emblem,
            face=character.face,
            is_foe=character.is_foe,
            player=character.player_id,
            fight=seen.fight,
            revision=character.revision,
            sheet=sheet.model_dump(mode="json"),
            state=system.states.dump_python(state, mode="json"),
            appearance=appearance_of(fighter),
            totals={total.working.label: total for total in (*figures.totals, *figures.more)},
            gear=_pieces(character, sheet if seen.fight else None),
            slots={slot.path: slot.kind for slot in system.slots(sheet)},
            orders={question.key: order for question, order in orders_of(character).items()},
        )


def _pieces(character: models.Character, in_fight: Sheet | None) -> list[Piece]:
    stored = [Piece(item=g.item_id, name=g.item.name, slot=g.slot) for g in character.gear.all()]
    if in_fight is None:
        return stored
    ids = {piece.name: piece.item for piece in stored}
    gear = split(character.campaign.rules, in_fight)[1]
    return [Piece(item=ids.get(item["name"]), name=item["name"], slot=slot) for slot, item in gear]


class Edit(BaseModel):
    id: int
    character: int
    by: str = Field(description="The player’s name.")
    made: datetime
    changes: list[str] = Field(description="In plain words.")
    taken_back: bool

    @staticmethod
    def of(edit: models.SheetEdit) -> "Edit":
        own = {key: getattr(edit, key) for key in ("id", "by", "made", "taken_back")}
        return Edit(character=edit.character_id, changes=in_words(edit), **own)


class NewCharacter(StrictModel, PartyProfile):
    sheet: dict[str, Any] = by_system("sheet", GIVEN)

    def profile(self, member: Member) -> dict[str, Any]:
        """The fields given. A player has only the shared notes, by either name."""
        given = self.model_dump(include=self.model_fields_set & PartyProfile.model_fields.keys())
        if not member.is_gm and "notes" in given:
            given.setdefault("shared_notes", given.pop("notes"))
        return given


class CharacterChange(Guarded, NewCharacter):
    name: Name = ""


class WoundsChange(Guarded):
    state: dict[str, Any] = by_system("state", "Only the keys given change.")


class GearMove(StrictModel):
    item: Id | None = Field(default=None, description="With none, the slot is emptied.")
    to: str = Field(
        description="A slot, all the slots of a field such as `armour`, `carry` or `drop`.",
        examples=["weapon", "carry", "drop"],
    )


class Orders(StrictModel):
    orders: dict[str, str] = Field(description="By question, from the system’s `standing_orders`.")


class Assignment(StrictModel):
    member: Id | None
