"""What is sent and received about a character."""

from typing import Any

from pydantic import BaseModel, Field

from characters.campaigns.api.shapes import Guarded, Id, by_system
from characters.roster import models
from characters.roster.api.sheets import GIVEN
from characters.roster.editing import Profile
from characters.roster.playing import orders_of
from combat.rules.display import Appearance
from combat.rules.sheets import Declared, Name


class Piece(BaseModel):
    item: int
    name: str
    slot: str = Field(description="Empty for what is only carried.")


class Character(BaseModel):
    id: int
    name: str
    notes: str
    tactic: str
    is_foe: bool
    player: int | None = Field(description="The member who plays him.")
    fight: int | None = Field(description="While it runs, his present wounds and gear are there.")
    revision: int = Field(description="Goes up when his sheet, gear or wounds change.")
    sheet: dict[str, Any] = by_system("sheet")
    state: dict[str, Any] = by_system("state", "His lasting wounds.")
    appearance: Appearance
    totals: dict[str, int]
    gear: list[Piece]
    slots: dict[str, str] = Field(description="The kind of item that each takes.")
    orders: dict[str, str] = Field(description="Standing orders, by question.")

    @staticmethod
    def of(character: models.Character) -> "Character":
        system, fighter = character.campaign.rules, character.fighter()
        figures = fighter.figures()
        return Character(
            id=character.pk,
            name=character.name,
            notes=character.notes,
            tactic=character.tactic,
            is_foe=character.is_foe,
            player=character.player_id,
            fight=character.held_by,
            revision=character.revision,
            sheet=fighter.sheet.model_dump(mode="json"),
            state=system.states.dump_python(fighter.state, mode="json"),
            appearance=fighter.appearance(),
            totals={total.working.label: total for total in (*figures.totals, *figures.more)},
            gear=[
                Piece(item=g.item_id, name=g.item.name, slot=g.slot) for g in character.gear.all()
            ],
            slots={slot.path: slot.kind for slot in system.slots(fighter.sheet)},
            orders={question.key: order for question, order in orders_of(character).items()},
        )


class NewCharacter(Declared, Profile):
    sheet: dict[str, Any] = by_system("sheet", GIVEN)


class CharacterChange(Guarded, NewCharacter):
    name: Name = ""


class WoundsChange(Guarded):
    state: dict[str, Any] = by_system("state", "Only the keys given change.")


class GearMove(Declared):
    item: Id | None = Field(default=None, description="With none, the slot is emptied.")
    to: str = Field(
        description="A slot, all the slots of a field such as `armour`, `carry` or `drop`.",
        examples=["weapon", "carry", "drop"],
    )


class Orders(Declared):
    orders: dict[str, str] = Field(description="By question, from the system’s `standing_orders`.")


class Assignment(Declared):
    member: Id | None
