"""The GM's list of encounters, and what is done to an encounter as a whole."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from characters.campaigns.access import for_gms
from characters.campaigns.models import Member
from characters.campaigns.refusals import refusal_shown_on
from characters.common.requests import go_to
from combat.encounters.fight import starting
from combat.encounters.fight.steps import running_for
from combat.encounters.preparation import preparing

ON_A_PAGE = 20


@for_gms
@never_cache
def encounters(request: HttpRequest, member: Member) -> HttpResponse:
    campaign = member.campaign
    past = Paginator(preparing.with_entrants(preparing.past(campaign)), ON_A_PAGE)
    context = {
        "member": member,
        "running": list(running_for(member)),
        "upcoming": list(preparing.with_entrants(preparing.upcoming(campaign))),
        "past": past.get_page(request.GET.get("page")),
        "archived": preparing.archived(campaign).count(),
    }
    return render(request, "encounters/preparation/list.html", context)


@for_gms
def archived(request: HttpRequest, member: Member) -> HttpResponse:
    pages = Paginator(preparing.with_entrants(preparing.archived(member.campaign)), ON_A_PAGE)
    context = {"member": member, "page": pages.get_page(request.GET.get("page"))}
    return render(request, "encounters/preparation/archived.html", context)


@for_gms
@require_POST
def new(request: HttpRequest, member: Member) -> HttpResponse:
    return go_to(request, "encounters:prepare", member.campaign_id, preparing.create(member).pk)


@for_gms
@require_POST
def copy(request: HttpRequest, member: Member, encounter_id: int) -> HttpResponse:
    encounter = preparing.copy(member, encounter_id)
    return go_to(request, "encounters:prepare", member.campaign_id, encounter.pk)


@for_gms
@refusal_shown_on("encounters:list")
def archive(request: HttpRequest, member: Member, encounter_id: int, away: bool) -> HttpResponse:
    encounter = preparing.archive(member, encounter_id, archived=away)
    messages.success(request, f"“{encounter}” is {'in' if away else 'out of'} the archive.")
    return go_to(request, "encounters:list", member.campaign_id)


@for_gms
@refusal_shown_on("encounters:list")
def move(request: HttpRequest, member: Member, encounter_id: int, by: int) -> HttpResponse:
    preparing.move(member, encounter_id, by)
    return redirect("encounters:list", member.campaign_id)


@for_gms
@refusal_shown_on("encounters:prepare", "encounter_id")
def start(request: HttpRequest, member: Member, encounter_id: int, rehearsal: bool) -> HttpResponse:
    fight = starting.start(member, encounter_id, rehearsal=rehearsal)
    return go_to(request, "encounters:fight", member.campaign_id, fight.pk)
