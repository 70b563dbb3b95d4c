"""After a fight: its recap, replay and transcript, its loot, and each character's wounds."""

from collections.abc import Sequence
from datetime import datetime
from typing import Annotated, Any

from django.http import Http404, HttpResponse
from ninja import Query
from pydantic import BaseModel, Field

from characters.campaigns.api.callers import GMS, MEMBERS, MemberRequest
from characters.campaigns.models import Member
from characters.common.api_routes import Routes
from characters.common.api_shapes import Id, Page, Paging, file_of, paged
from characters.roster.access import to_read
from characters.roster.api.characters import CHARACTER
from characters.roster.models import Incident
from combat.encounters import models
from combat.encounters.api.play import FIGHT
from combat.encounters.fight.steps import load_fight, viewer_for
from combat.encounters.recap import character_history, loot
from combat.encounters.recap.replay import Replay, replay
from combat.encounters.recap.summary import Recap, recap
from combat.encounters.recap.transcript import transcript_file
from combat.rules.core.limits import MOST_FIGHTERS
from combat.rules.core.strict import StrictModel

routes = Routes("After a fight")


class Takeable(StrictModel):
    """One thing that a beaten fighter had."""

    fighter: Annotated[int, Field(ge=1, le=MOST_FIGHTERS)]
    item: Annotated[str, Field(max_length=60)]
    number: Annotated[int, Field(ge=0, le=999)] = Field(
        default=0, description="Tells his things of one name apart."
    )


class Unclaimed(Takeable):
    amount: int = Field(default=0, description="How many, if it is a counter.")


class Giving(Takeable):
    character: Id


class Gift(BaseModel):
    id: int
    item: str
    amount: int = Field(description="How many, if it is a counter.")
    character: int | None

    @staticmethod
    def of(gift: models.Loot) -> "Gift":
        return Gift(id=gift.pk, item=gift.item, amount=gift.amount, character=gift.character_id)


class Loot(BaseModel):
    given: list[Gift]
    left: list[Unclaimed] | None = Field(description="For a GM alone.")


class HistoryEntry(BaseModel):
    at: datetime
    fight: int | None = Field(description="Null between fights.")
    title: str
    state: str = Field(description="How it left him.")
    lines: Sequence[str]

    @staticmethod
    def of(member: Member, entry: models.WoundHistory | Incident) -> "HistoryEntry":
        at = character_history.when(entry)
        if isinstance(entry, Incident):
            lines = [line["text"] for line in entry.lines]
            return HistoryEntry(
                at=at, fight=None, title=entry.label, state=entry.outcome, lines=lines
            )
        fight, account = entry.encounter, character_history.account_for(member, entry)
        lines = [mishap.text for mishap in account.mishaps]
        return HistoryEntry(
            at=at, fight=fight.pk, title=fight.name, state=account.state, lines=lines
        )


@routes.serve(f"GET {FIGHT}/recap", MEMBERS)
def get_recap(request: MemberRequest, campaign_id: int, fight_id: int) -> Recap:
    """Read how a fight went, and what each fighter did in it."""
    return recap(viewer_for(request.auth, fight_id))


@routes.serve(f"GET {FIGHT}/replay/{{int:round_number}}", MEMBERS)
def get_replay(
    request: MemberRequest, campaign_id: int, fight_id: int, round_number: int
) -> Replay:
    """Read one round’s lines, and the board as it left it.

    Round 0 is the line-up.
    """
    return replay(viewer_for(request.auth, fight_id), round_number)


@routes.serve(f"GET {FIGHT}/transcript", MEMBERS, reply=Any, extra=file_of("text/markdown"))
def get_transcript(
    request: MemberRequest, campaign_id: int, fight_id: int, for_players: bool = False
) -> HttpResponse:
    """Read a fight’s whole log as Markdown."""
    return transcript_file(viewer_for(request.auth, fight_id), for_players=for_players)


@routes.serve(f"GET {FIGHT}/loot", MEMBERS)
def get_loot(request: MemberRequest, campaign_id: int, fight_id: int) -> Loot:
    """List the loot that has been given, and what the beaten still have."""
    loaded = load_fight(request.auth, fight_id)

    given = list(map(Gift.of, loot.gifts_of(loaded.encounter)))
    if not request.auth.is_gm:
        return Loot(given=given, left=None)
    return Loot(given=given, left=[each for pile in loot.piles(loaded) for each in _left_in(pile)])


def _left_in(pile: loot.Pile) -> list[Unclaimed]:
    owner = pile.owner.id
    return [
        Unclaimed(fighter=owner, item=find.belonging.item.name, number=number)
        for find in pile.finds
        for number in find.left
    ] + [
        Unclaimed(fighter=owner, item=heap.counter.name, number=heap.next_copy, amount=heap.left)
        for heap in pile.heaps
        if heap.left > 0
    ]


@routes.serve(f"POST {FIGHT}/loot", GMS, status=201)
def give_loot(request: MemberRequest, campaign_id: int, fight_id: int, body: Giving) -> Gift:
    """Give a character one of the things that are `left`.

    Of a counter he takes all that he has room for.
    """
    gm = request.auth
    return Gift.of(loot.give(gm, fight_id, body.fighter, body.item, body.number, body.character))


@routes.serve(f"DELETE {FIGHT}/loot/{{int:gift_id}}", GMS)
def take_back_loot(request: MemberRequest, campaign_id: int, fight_id: int, gift_id: int) -> None:
    """Take back something that was `given`."""
    loot.take_back(request.auth, fight_id, gift_id)


@routes.serve(f"GET {CHARACTER}/history", MEMBERS)
def get_history(
    request: MemberRequest, campaign_id: int, character_id: int, paging: Query[Paging]
) -> Page[HistoryEntry]:
    """List a character’s wounds, in each fight and between them, the latest first."""
    member = request.auth
    character = to_read(member, character_id)
    if character.is_foe:
        raise Http404
    entries = character_history.entries_of(member, character)
    return paged(entries, paging, lambda entry: HistoryEntry.of(member, entry))
