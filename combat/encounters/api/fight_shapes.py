"""What is sent and received about a fight. All that is shown comes from `visibility`."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any

from pydantic import BaseModel, Field

from characters.campaigns.models import Member
from characters.common.api_shapes import Id, by_system
from characters.roster.api.deeds import DeedChoices
from combat.encounters.fight.directing import deeds_in_fight, loses_tie_to
from combat.encounters.fight.loading import LoadedFight
from combat.encounters.fight.standing import Standing
from combat.encounters.fight.steps import load_fight
from combat.encounters.models import Status
from combat.encounters.visibility import board
from combat.encounters.visibility.abridging import abridged
from combat.encounters.visibility.console import Ambush, console
from combat.encounters.visibility.desk import Asked, Desk, desk
from combat.encounters.visibility.field import known_field
from combat.encounters.visibility.log import Line
from combat.encounters.visibility.maps import map_for
from combat.encounters.visibility.viewer import Viewer
from combat.encounters.visibility.workings import Shown
from combat.rules.core.fighter import AnyFighter
from combat.rules.core.limits import MOST_FIGHTERS
from combat.rules.core.strict import StrictModel
from combat.rules.field.battlefield import Battlefield
from combat.rules.live.seats import standing_order


class Console(BaseModel):
    step: int = Field(description="Send it as `seen` to undo, redo or confirm nothing unseen.")
    can_undo: bool
    can_redo: bool
    rehearsal: bool
    lull: bool = Field(
        description="No foe is in sight, but some are hidden or to come. Answer nothing to play on."
    )
    truce: bool
    stalemate: bool
    lingering: Sequence[str] = Field(description="What must be played out before the end.")
    ambushes: Sequence[Ambush] = Field(description="Hidden fighters who can be sprung on a foe.")
    vetting: bool = Field(description="Whether each result waits to be confirmed.")
    proposed: Sequence[Line] = Field(description="The result that is waiting.")
    throws: Sequence[Asked] = Field(description="The dice behind it, which can be changed.")


class Fight(BaseModel):
    id: int
    progress: board.Progress
    sides: list[board.Side]
    field: Battlefield | None = Field(description="Only a GM is told of hidden places.")
    map: str = Field(description="The address of the field’s picture, if the caller may see one.")
    own: list[int] = Field(description="The fighters whom the caller plays.")
    desk: Desk
    console: Console | None = Field(description="For a GM alone.")

    @staticmethod
    def of(loaded: LoadedFight, member: Member) -> "Fight":
        viewer = Viewer.of(loaded, member)
        wanted = desk(viewer, member)
        return Fight(
            id=loaded.encounter.pk,
            progress=board.progress(viewer),
            sides=board.sides(viewer),
            field=known_field(viewer),
            map=picture.url if (picture := map_for(viewer)) else "",
            own=sorted(viewer.own),
            desk=replace(wanted, prompts=abridged(wanted.prompts), sealed=abridged(wanted.sealed)),
            console=Console(**vars(console(viewer))) if member.is_gm else None,
        )


def fight_for(member: Member, fight_id: int) -> Fight:
    return Fight.of(load_fight(member, fight_id), member)


class FightInBrief(BaseModel):
    id: int
    name: str
    status: Status
    rehearsal: bool
    started: datetime


class Particulars(DeedChoices):
    standing: Standing
    state: dict[str, Any] = by_system("state")
    sheet: dict[str, Any] = by_system("sheet")
    rival: int | None = Field(description="Who goes just before him, only by the luck of the lots.")

    @staticmethod
    def held(loaded: LoadedFight, fighter: AnyFighter) -> "Particulars":
        deeds = deeds_in_fight(loaded.system)
        return Particulars(
            deeds=DeedChoices.of(deeds, loaded.fight, fighter.id).deeds,
            standing=Standing.model_construct(**Standing.of(fighter)),
            state=loaded.system.states.dump_python(fighter.state, mode="json"),
            sheet=fighter.sheet_now().model_dump(mode="json"),
            rival=rival.id if (rival := loses_tie_to(loaded, fighter)) else None,
        )


class Fighter(BaseModel):
    token: board.Token
    orders: dict[str, str] | None = Field(description="For those who can answer for him.")
    particulars: Particulars | None = Field(description="For a GM alone.")

    @staticmethod
    def of(viewer: Viewer, member: Member, fighter: AnyFighter) -> "Fighter":
        loaded = viewer.loaded
        seat = loaded.seating().of(fighter.id)
        orders = {q.key: standing_order(q, fighter, seat) for q in loaded.system.standing_orders}
        return Fighter(
            token=board.token(viewer, fighter),
            orders=orders if loaded.may_answer(member, fighter.id) else None,
            particulars=Particulars.held(loaded, fighter) if viewer.is_gm else None,
        )


class Log(BaseModel):
    lines: Sequence[Line] = Field(description="Oldest first.")
    before: int | None = Field(description="Send this for the page before, if there is one.")


class NewLines(BaseModel):
    fight: int
    lines: Sequence[Line]


class Explanation(BaseModel):
    workings: list[Shown]


class Fighters(StrictModel):
    fighters: list[Id] = Field(min_length=1, max_length=MOST_FIGHTERS)
