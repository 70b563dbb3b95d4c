"""The page on which one encounter is prepared. Each change is saved as it is made."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from characters.campaigns.access import View, for_gms
from characters.campaigns.models import Member
from characters.common.requests import go_to, number_in, searched
from characters.forms.concurrent_edits import fingerprint
from characters.roster.access import party_of
from characters.roster.models import Character
from characters.roster.retinues import retinue_of
from combat.encounters.field_layout import lay_out
from combat.encounters.fight.starting import entrants_of
from combat.encounters.models import Encounter, Status
from combat.encounters.preparation import entering, fields, preparing
from combat.encounters.preparation.forms import OptionsForm, options_in_words
from combat.encounters.preparation.readiness import Readiness
from combat.encounters.preparation.retinues import enter_with_retinue
from combat.rules.core.errors import Refused
from combat.rules.core.limits import MOST_SIDES
from combat.rules.field.ready_fields import ready_fields

FOES_SHOWN = 30


@dataclass(frozen=True)
class Fault:
    """A refusal, with the id of the input that it belongs beside, if any, and what was typed."""

    message: str
    field: str
    typed: str


def _context(request: HttpRequest, member: Member, encounter: Encounter) -> dict[str, Any]:
    entrants = entrants_of(encounter)
    entered = Counter[int]()
    for entrant in entrants:
        entered[entrant.character_id] += entrant.count
    query = searched(request.POST or request.GET)
    bestiary = Character.objects.filter(campaign=member.campaign, is_foe=True)
    foes = list(bestiary.with_gear().matching(query)[: FOES_SHOWN + 1])
    return {
        "member": member,
        "encounter": encounter,
        "entrants": entrants,
        "entered": entered,
        "left_out": [each for each in party_of(member) if each.pk not in entered],
        "why_left_out": preparing.why_left_out,
        "readiness": Readiness.of(encounter, entrants),
        "in_words": options_in_words,
        "fingerprint": fingerprint,
        "seen": request.POST.get("seen", fingerprint(encounter.notes)),
        "room_for_side": len(encounter.sides) < MOST_SIDES,
        "lay_out": lay_out,
        "marks": fields.MARKS,
        "longest_place": fields.LONGEST_PLACE,
        "ready_fields": ready_fields(),
        "saved_fields": member.campaign.saved_fields.only("name", "campaign"),
        "query": query,
        "foes": foes[:FOES_SHOWN],
        "retinue_of": retinue_of,
        "more_foes": len(foes) > FOES_SHOWN,
    }


def _update(
    request: HttpRequest, member: Member, encounter_id: int, **more: object
) -> HttpResponse:
    context = _context(request, member, preparing.encounter_of(member, encounter_id)) | more
    response = render(request, "encounters/preparation/update.html", context)
    if isinstance(fault := more.get("fault"), Fault) and not fault.field:
        response["Refused"] = "true"  # Nothing on the page is marked, so its script must be told.
    return response


def change(view: Callable[..., dict[str, object] | None]) -> View:
    """Answers with the page's regions as they now stand. The view may add to their context."""

    @for_gms
    @require_POST
    @wraps(view)
    def saving(request: HttpRequest, member: Member, encounter_id: int, **given: int) -> Any:
        try:
            more = view(request, member, encounter_id, **given) or {}
        except preparing.AlreadyStarted as reason:
            messages.error(request, str(reason))
            return go_to(request, "encounters:fight", member.campaign_id, encounter_id)
        except Refused as reason:
            more = {"fault": Fault(str(reason), request.POST.get("field", ""), typed(request))}
        return _update(request, member, encounter_id, **more)

    return saving


def typed(request: HttpRequest) -> str:
    return request.POST.get("value", "")


@for_gms
@never_cache
def page(request: HttpRequest, member: Member, encounter_id: int) -> HttpResponse:
    encounter = preparing.encounter_of(member, encounter_id)
    if encounter.status != Status.PREPARED:
        return go_to(request, "encounters:fight", member.campaign_id, encounter_id)
    return render(request, "encounters/preparation/page.html", _context(request, member, encounter))


@for_gms
def search(request: HttpRequest, member: Member, encounter_id: int) -> HttpResponse:
    context = _context(request, member, preparing.encounter_of(member, encounter_id))
    return render(request, "encounters/preparation/foes.html", context)


@change
def rename(request: HttpRequest, member: Member, encounter_id: int) -> None:
    preparing.rename(member, encounter_id, typed(request))


@change
def brawl(request: HttpRequest, member: Member, encounter_id: int) -> None:
    preparing.make_brawl(member, encounter_id, brawl="on" in request.POST)


@change
def notes(request: HttpRequest, member: Member, encounter_id: int) -> dict[str, object]:
    seen = request.POST.get("over", request.POST.get("seen"))
    try:
        return {"seen": preparing.write_notes(member, encounter_id, typed(request), seen)}
    except preparing.NotesChanged as clash:
        return {"fault": Fault(str(clash), "notes", typed(request)), "theirs": clash.theirs}


@change
def add_side(request: HttpRequest, member: Member, encounter_id: int) -> None:
    preparing.add_side(member, encounter_id)


@change
def rename_side(request: HttpRequest, member: Member, encounter_id: int, side: int) -> None:
    preparing.rename_side(member, encounter_id, side, typed(request))


@change
def remove_side(request: HttpRequest, member: Member, encounter_id: int, side: int) -> None:
    preparing.remove_side(member, encounter_id, side)


def _chosen_side(request: HttpRequest) -> int:
    # A party member's button names his side, and comes after the side chosen for foes.
    side = number_in(request.POST.get("side"))
    return 1 if side is None else side


@change
def enter(request: HttpRequest, member: Member, encounter_id: int, character_id: int) -> None:
    entering.enter(member, encounter_id, character_id, _chosen_side(request))


@change
def enter_retinue(
    request: HttpRequest, member: Member, encounter_id: int, character_id: int
) -> None:
    enter_with_retinue(member, encounter_id, character_id, _chosen_side(request))


@change
def count(request: HttpRequest, member: Member, encounter_id: int, entrant_id: int) -> None:
    entering.set_count(member, encounter_id, entrant_id, number_in(typed(request).strip()) or 0)


@change
def step(request: HttpRequest, member: Member, encounter_id: int, entrant_id: int, by: int) -> None:
    entering.step_count(member, encounter_id, entrant_id, by)


@change
def add_group(request: HttpRequest, member: Member, encounter_id: int, entrant_id: int) -> None:
    entering.add_group(member, encounter_id, entrant_id)


@change
def take_out(request: HttpRequest, member: Member, encounter_id: int, entrant_id: int) -> None:
    entering.take_out(member, encounter_id, entrant_id)


@change
def options(
    request: HttpRequest, member: Member, encounter_id: int, entrant_id: int
) -> dict[str, object]:
    """With no fields posted, it only sends the form."""
    with preparing.editing(member, encounter_id) as encounter:
        form = OptionsForm(entering.entrant_in(encounter, entrant_id), request.POST)
        entering.arrange(member, encounter_id, entrant_id, *form.changes())
    # A form that is right is left alone, since the GM may already be changing its next field.
    return {"options": form, "redraw": form.has_errors or "sound" not in request.POST}
