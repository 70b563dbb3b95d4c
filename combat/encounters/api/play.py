"""What anyone at the table reads and does in a fight."""

from typing import Any

from django.http import Http404, HttpResponse
from ninja import Query
from pydantic import Field

from characters.campaigns.api.callers import CAMPAIGN, MEMBERS, MemberRequest
from characters.campaigns.credentials import Credential
from characters.common.api_routes import Routes
from characters.common.api_shapes import Id, Page, Paging, file_of, paged
from characters.roster.api.shapes import Orders
from combat.encounters.api import fight_shapes as shapes
from combat.encounters.api.events import Watcher
from combat.encounters.api.fight_shapes import Fight, FightInBrief, fight_for
from combat.encounters.fight import playing
from combat.encounters.fight.directing import fighter_in
from combat.encounters.fight.steps import fights_for, viewer_for
from combat.encounters.live.broadcast import subscribe
from combat.encounters.live.streams import stream_of
from combat.encounters.models import Status
from combat.encounters.visibility import log
from combat.encounters.visibility.abridging import abridged
from combat.encounters.visibility.desk import Asked, answerable, asked
from combat.rules.core.checks import Brief
from combat.rules.core.strict import StrictModel

routes = Routes("Fights")
FIGHT = CAMPAIGN + "/fights/{int:fight_id}"
FIGHTER = FIGHT + "/fighters/{int:fighter_id}"


class Answers(StrictModel):
    answers: dict[str, dict[str, Any]] = Field(
        default_factory=dict,
        description="By prompt id, a value for each control’s name. Others take their default.",
    )
    run: bool = Field(
        default=False, description="A GM’s fighters then follow tactics up to a player’s turn."
    )
    defaults: bool = Field(
        default=False, description="A GM takes the default of every other open prompt."
    )
    seen: Id | None = Field(
        default=None, description="For a GM: refuse unless this is the console’s `step`."
    )


class Reopening(StrictModel):
    prompts: list[str] = Field(min_length=1, description="Ids from the desk’s `sealed`.")


class Roll(StrictModel):
    dice: Brief = Field(examples=["2d6 + 1"])
    purpose: Brief = ""
    secret: bool = Field(default=False, description="Only a GM rolls in secret.")


@routes.serve(f"GET {CAMPAIGN}/fights", MEMBERS)
def list_fights(
    request: MemberRequest, campaign_id: int, paging: Query[Paging], status: Status | None = None
) -> Page[FightInBrief]:
    """List the fights that have started, newest first."""
    fights = fights_for(request.auth).order_by("-started", "-pk")
    rows = (fights.filter(status=status) if status else fights).values(*FightInBrief.model_fields)
    return paged(rows, paging, FightInBrief.model_validate)


@routes.serve(
    f"GET {CAMPAIGN}/events",
    MEMBERS,
    reply=shapes.NewLines | Fight,
    extra=file_of("text/event-stream"),
)
def watch(request: MemberRequest, campaign_id: int) -> HttpResponse:
    """Hear of every fight as it happens.

    Send `Accept: text/event-stream`. A `fight` event holds a whole Fight: at once for each that is
    running, then whenever your view of one changes. A `log` event holds NewLines. Connect
    again when the stream ends, unless a `crowded` event has said that you have too many open.
    """
    watcher = Watcher(stream_of(request), request.auth)
    subscribe(watcher, watcher.catch_up, Credential.of(request))
    return HttpResponse()


@routes.serve(f"GET {FIGHT}", MEMBERS)
def get_fight(request: MemberRequest, campaign_id: int, fight_id: int) -> Fight:
    """Read a fight, as far as you may know it."""
    return fight_for(request.auth, fight_id)


@routes.serve(f"GET {FIGHT}/prompts", MEMBERS)
def list_prompts(
    request: MemberRequest, campaign_id: int, fight_id: int, paging: Query[Paging]
) -> Page[Asked]:
    """List the open prompts that you can answer.

    A GM can answer for anyone, so this has more than his desk.
    """
    viewer = viewer_for(request.auth, fight_id)
    page = paged(answerable(viewer, request.auth), paging, lambda prompt: asked(viewer, prompt))
    return Page(items=abridged(page.items), count=page.count)


@routes.serve(f"GET {FIGHT}/prompts/{{prompt_id}}", MEMBERS)
def get_prompt(request: MemberRequest, campaign_id: int, fight_id: int, prompt_id: str) -> Asked:
    """Read one open prompt, which is never `abridged`."""
    viewer = viewer_for(request.auth, fight_id)
    for prompt in answerable(viewer, request.auth):
        if prompt.id == prompt_id:
            return asked(viewer, prompt)
    raise Http404


# It is whole by itself, and works a round out before it locks anything.
@routes.serve(f"POST {FIGHT}/answers", MEMBERS, writes=False)
def answer(
    request: MemberRequest, campaign_id: int, fight_id: int, body: Answers = Answers()
) -> Fight:
    """Answer prompts, all or none.

    The same answers sent again change nothing. A late answer gets 409, and an illegal one 422 with
    its `prompt` and control. With no answers, a GM sets a paused fight going.
    """
    playing.answer(
        request.auth, fight_id, body.answers, run=body.run, defaults=body.defaults, seen=body.seen
    )
    return fight_for(request.auth, fight_id)


@routes.serve(f"POST {FIGHT}/reopen", MEMBERS)
def reopen(request: MemberRequest, campaign_id: int, fight_id: int, body: Reopening) -> Fight:
    """Take back sealed choices before the reveal.

    Each is asked again under a new id.
    """
    playing.reopen(request.auth, fight_id, body.prompts)
    return fight_for(request.auth, fight_id)


@routes.serve(f"POST {FIGHT}/rolls", MEMBERS, status=201)
def roll(request: MemberRequest, campaign_id: int, fight_id: int, body: Roll) -> shapes.NewLines:
    """Roll any dice in the tray."""
    playing.roll_freely(request.auth, fight_id, body.dice, body.purpose, secret=body.secret)
    viewer = viewer_for(request.auth, fight_id)
    return shapes.NewLines(fight=fight_id, lines=log.lines_of(viewer, viewer.loaded.step))


@routes.serve(f"GET {FIGHTER}", MEMBERS)
def get_fighter(
    request: MemberRequest, campaign_id: int, fight_id: int, fighter_id: int
) -> shapes.Fighter:
    """Read a fighter whom you can see."""
    viewer = viewer_for(request.auth, fight_id)
    fighter = fighter_in(viewer.loaded, fighter_id)
    if not viewer.sees(fighter_id):
        raise Http404
    return shapes.Fighter.of(viewer, request.auth, fighter)


@routes.serve(f"PATCH {FIGHTER}/orders", MEMBERS)
def give_fighter_orders(
    request: MemberRequest, campaign_id: int, fight_id: int, fighter_id: int, body: Orders
) -> Fight:
    """Set the standing orders of a fighter whom you answer for."""
    playing.give_orders(request.auth, fight_id, fighter_id, body.orders)
    return fight_for(request.auth, fight_id)


@routes.serve(f"GET {FIGHT}/log", MEMBERS)
def get_log(
    request: MemberRequest, campaign_id: int, fight_id: int, before: Id | None = None
) -> shapes.Log:
    """Read the log, a page at a time from its end."""
    page = log.recent(viewer_for(request.auth, fight_id), before)
    return shapes.Log(lines=page.lines, before=page.before)


@routes.serve(f"GET {FIGHT}/log/{{int:step}}/{{int:place}}", MEMBERS)
def explain_line(
    request: MemberRequest, campaign_id: int, fight_id: int, step: int, place: int
) -> shapes.Explanation:
    """Read the dice and sums behind a line that is `explained`."""
    return shapes.Explanation(
        workings=log.explanation(viewer_for(request.auth, fight_id), step, place)
    )
