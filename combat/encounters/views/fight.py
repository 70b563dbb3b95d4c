"""The fight page, its stream, its log, and answering prompts."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from characters.campaigns.access import for_members
from characters.campaigns.credentials import Credential
from characters.campaigns.models import Member
from characters.campaigns.refusals import refusal_shown_in
from characters.campaigns.sample_player import sample_player
from characters.common.requests import number_in, posted
from combat.encounters.fight import playing
from combat.encounters.fight.loading import LoadedFight
from combat.encounters.fight.steps import load_fight, running_for
from combat.encounters.live.broadcast import subscribe
from combat.encounters.live.display import version_of, whole_page
from combat.encounters.live.listeners import FightPage, Lobby
from combat.encounters.live.pieces import macros
from combat.encounters.live.screens import Screens, audience_of
from combat.encounters.live.streams import message, stream_of
from combat.encounters.models import Move
from combat.encounters.views.answer_form import read_answers
from combat.encounters.views.deeds import deeds_of
from combat.encounters.views.forms import TrayForm
from combat.encounters.views.replies import action, done, fault, form_dialog, seen_in, version_in
from combat.encounters.visibility import log
from combat.encounters.visibility.step_ids import MOST_DIGITS, step_id
from combat.encounters.visibility.viewer import Viewer
from combat.rules.core.errors import FieldError

SAMPLE_FIGHT = "sample_fight"
"""In a session: the fight whose page offers a player's phone."""


@for_members
@never_cache
def page(request: HttpRequest, member: Member, encounter_id: int) -> HttpResponse:
    screens = Screens(load_fight(member, encounter_id))
    if sequel := _sequel(screens.loaded, member):
        return redirect(sequel)
    context = page_context(screens, member)
    if not member.is_gm:
        return render(request, "encounters/player_page.html", context)
    has_phone = sample_player(member.campaign) is not None
    if has_phone or request.session.get(SAMPLE_FIGHT) == encounter_id:
        return render(request, "encounters/tour.html", context | {"has_phone": has_phone})
    return render(request, "encounters/gm_page.html", context)


def page_context(screens: Screens, member: Member) -> dict[str, object]:
    encounter, regions = screens.loaded.encounter, whole_page(screens, member)
    own_steps = encounter.steps.filter(member=member, move=Move.ANSWER).order_by("-number")
    acted = own_steps.only("encounter", "number", "taken").first()
    return {
        "member": member,
        "name": encounter.name,
        "notes": encounter.notes if member.is_gm else "",
        "deeds": deeds_of(screens.loaded.system),
        "encounter_id": encounter.pk,
        "address": screens.address,
        "regions": regions,
        "version": version_of(regions),
        "last_acted": step_id(Viewer(screens.loaded, member.is_gm), acted) if acted else 0,
    }


@for_members
def stream(request: HttpRequest, member: Member, encounter_id: int) -> HttpResponse:
    listener = FightPage(stream_of(request), member, encounter_id)

    def catch_up() -> None:
        loaded = load_fight(member, encounter_id)
        listener.catch_up(Screens(loaded), version_in(request))
        if sequel := _sequel(loaded, member):
            listener.stream.send(message(sequel, "visit"))

    subscribe(listener, catch_up, Credential.of(request))
    return HttpResponse()


def _sequel(loaded: LoadedFight, member: Member) -> str:
    """The address of the fight that a player belongs in, if this one is over and another is on."""
    running = running_for(member).first() if loaded.step.ended and not member.is_gm else None
    return reverse("encounters:fight", args=[member.campaign_id, running.pk]) if running else ""


@for_members
def lobby(request: HttpRequest, member: Member) -> HttpResponse:
    subscribe(Lobby(stream_of(request), member), lambda: None, Credential.of(request))
    return HttpResponse()


@for_members
@action
def answer(request: HttpRequest, member: Member, encounter_id: int) -> HttpResponse | None:
    answers, then = read_answers(request.POST), request.POST.getlist("then")
    try:
        run, defaults, seen = "run" in then, "defaults" in then, seen_in(request)
        playing.answer(member, encounter_id, answers, run=run, defaults=defaults, seen=seen)
    except FieldError as error:
        return fault(request, error)
    return None


@for_members
@action
def reopen(request: HttpRequest, member: Member, encounter_id: int) -> None:
    playing.reopen(member, encounter_id, request.POST.getlist("prompts"))


@for_members
def earlier_lines(request: HttpRequest, member: Member, encounter_id: int) -> HttpResponse:
    screens = Screens(load_fight(member, encounter_id))
    before = number_in(request.GET.get("before"), most_digits=MOST_DIGITS)
    lines = log.recent(Viewer(screens.loaded, member.is_gm), before)
    return HttpResponse(macros("log").page(lines, screens.address, audience_of(member)))


@for_members
def explanation(
    request: HttpRequest, member: Member, encounter_id: int, step: int, place: int
) -> HttpResponse:
    loaded = load_fight(member, encounter_id)
    workings = log.explanation(Viewer.of(loaded, member), step, place)
    rules = reverse("campaigns:rules", args=[member.campaign_id])
    links = {
        term: f"{rules}#{part.anchor}" for part in loaded.system.reference for term in part.terms
    }
    return HttpResponse(macros("log").explanation(workings, links))


@for_members
def tray(request: HttpRequest, member: Member, encounter_id: int) -> HttpResponse:
    form = TrayForm(member, posted(request))
    if form.is_valid():
        with refusal_shown_in(form):
            playing.roll_freely(member, encounter_id, **form.cleaned_data)
            return done()
    return form_dialog(request, "tray", {"form": form, "member": member})
