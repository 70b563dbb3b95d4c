"""The fight page, its stream, its log, and answering prompts."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from characters.campaigns.access import for_members
from characters.campaigns.models import Member
from combat.encounters import playing
from combat.encounters.answer_form import read_answers
from combat.encounters.broadcast import subscribe
from combat.encounters.listeners import FightPage, Lobby
from combat.encounters.models import Move
from combat.encounters.screens import Screens, macros
from combat.encounters.sight import log
from combat.encounters.sight.viewer import Viewer
from combat.encounters.steps import scene_for
from combat.encounters.streams import message, stream_of
from combat.encounters.views.replies import action, number_in
from combat.rules.prompts import IllegalAnswerError


@for_members
@never_cache
def page(request: HttpRequest, member: Member, encounter_id: int) -> HttpResponse:
    screens = Screens(scene_for(member, encounter_id))
    encounter = screens.scene.encounter
    own_steps = encounter.steps.filter(member=member, move=Move.ANSWER).order_by("-number")
    context = {
        "member": member,
        "name": encounter.name,
        "address": screens.address,
        "regions": screens.regions(member),
        "log": screens.log(member.is_gm)[0],
        "version": screens.version(member),
        "last_acted": own_steps.values_list("number", flat=True).first() or 0,
    }
    return render(request, f"encounters/{'gm' if member.is_gm else 'player'}_page.html", context)


@for_members
def stream(request: HttpRequest, member: Member, encounter_id: int) -> HttpResponse:
    listener = FightPage(stream_of(request), member, encounter_id)

    def catch_up() -> None:
        screens = Screens(scene_for(member, encounter_id))
        everything = listener.changes(screens)
        fresh_page = "Last-Event-ID" not in request.headers
        if not (fresh_page and request.GET.get("version") == screens.version(member)):
            listener.stream.send(message(everything))

    subscribe(listener, catch_up)
    return HttpResponse()


@for_members
def lobby(request: HttpRequest, member: Member) -> HttpResponse:
    subscribe(Lobby(stream_of(request), member), lambda: None)
    return HttpResponse()


@for_members
@action
def answer(request: HttpRequest, member: Member, encounter_id: int) -> HttpResponse | None:
    answers, then = read_answers(request.POST), request.POST.getlist("then")
    if "app_dice" in then:
        answers = {id_: {} for id_ in answers}
    try:
        playing.answer(
            member, encounter_id, answers, run="run" in then, defaults="defaults" in then
        )
    except IllegalAnswerError as error:
        slot = next(s for s in request.POST.getlist("slots") if request.POST.get(s) == error.prompt)
        return HttpResponse(macros("prompts").fault(slot, error.control, str(error)), status=422)
    return None


@for_members
@action
def reopen(request: HttpRequest, member: Member, encounter_id: int) -> None:
    playing.reopen(member, encounter_id, request.POST.getlist("prompts"))


@for_members
def earlier_lines(request: HttpRequest, member: Member, encounter_id: int) -> HttpResponse:
    screens = Screens(scene_for(member, encounter_id))
    lines = log.recent(Viewer(screens.scene, member.is_gm), number_in(request.GET.get("before")))
    return HttpResponse(macros("log").page(lines, screens.address))


@for_members
def explanation(
    request: HttpRequest, member: Member, encounter_id: int, step: int, place: int
) -> HttpResponse:
    scene = scene_for(member, encounter_id)
    workings = log.explanation(Viewer.of(scene, member), step, place)
    rules = reverse("campaigns:rules", args=[member.campaign_id])
    links = {
        term: f"{rules}#{part.anchor}" for part in scene.system.reference for term in part.terms
    }
    return HttpResponse(macros("log").explanation(workings, links))
