"""The GM's list of encounters, and what is done to an encounter as a whole."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from characters.campaigns.access import View, for_gms
from characters.campaigns.models import Member
from characters.common.requests import go_to
from combat.encounters.fight import starting
from combat.encounters.fight.steps import running_for
from combat.encounters.preparation import preparing
from combat.rules.core.errors import Refused

ON_A_PAGE = 20


def _or_back_to(page: Callable[[HttpRequest, Member, int], HttpResponse]) -> Callable[[View], View]:
    """Makes a view a POST, whose refusal is told on the given page."""

    def decorate(view: View) -> View:
        @require_POST
        @wraps(view)
        def trying(request: HttpRequest, member: Member, encounter_id: int, **given: Any) -> Any:
            try:
                return view(request, member, encounter_id, **given)
            except Refused as reason:
                messages.error(request, str(reason))
                return page(request, member, encounter_id)

        return trying

    return decorate


def _the_list(request: HttpRequest, member: Member, encounter_id: int) -> HttpResponse:
    return go_to(request, "encounters:list", member.campaign_id)


def _its_page(request: HttpRequest, member: Member, encounter_id: int) -> HttpResponse:
    return go_to(request, "encounters:prepare", member.campaign_id, encounter_id)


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
    return _its_page(request, member, preparing.create(member).pk)


@for_gms
@require_POST
def copy(request: HttpRequest, member: Member, encounter_id: int) -> HttpResponse:
    return _its_page(request, member, preparing.copy(member, encounter_id).pk)


@for_gms
@_or_back_to(_the_list)
def archive(request: HttpRequest, member: Member, encounter_id: int, away: bool) -> HttpResponse:
    encounter = preparing.archive(member, encounter_id, archived=away)
    messages.success(request, f"“{encounter}” is {'in' if away else 'out of'} the archive.")
    return _the_list(request, member, encounter_id)


@for_gms
@_or_back_to(_the_list)
def move(request: HttpRequest, member: Member, encounter_id: int, by: int) -> HttpResponse:
    preparing.move(member, encounter_id, by)
    return redirect("encounters:list", member.campaign_id)


@for_gms
@_or_back_to(_its_page)
def start(request: HttpRequest, member: Member, encounter_id: int, rehearsal: bool) -> HttpResponse:
    fight = starting.start(member, encounter_id, rehearsal=rehearsal)
    return go_to(request, "encounters:fight", member.campaign_id, fight.pk)
