"""The GM's tools for the fight as a whole."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from characters.campaigns.access import for_gms
from characters.campaigns.forms import posted
from characters.campaigns.models import Member
from combat.encounters import directing, steps
from combat.encounters.forms import LatecomersForm
from combat.encounters.playing import LATE
from combat.encounters.screens import Screens
from combat.encounters.sight.desk import asked
from combat.encounters.sight.viewer import Viewer
from combat.encounters.views.replies import action, done, number_in, refusal


@for_gms
def answer_for(
    request: HttpRequest, member: Member, encounter_id: int, prompt_id: str
) -> HttpResponse:
    scene = steps.scene_for(member, encounter_id)
    for prompt in scene.record.prompts:
        if prompt.id == prompt_id:
            shown = asked(Viewer.of(scene, member), prompt)
            context = {"prompt": shown, "address": Screens(scene).address}
            return render(request, "encounters/answer_for.html", context)
    return refusal(LATE)


@for_gms
@action
def undo(request: HttpRequest, member: Member, encounter_id: int) -> None:
    steps.undo(member, encounter_id, number_in(request.POST.get("seen")))


@for_gms
@action
def redo(request: HttpRequest, member: Member, encounter_id: int) -> None:
    steps.redo(member, encounter_id, number_in(request.POST.get("seen")))


@for_gms
def add_fighters(request: HttpRequest, member: Member, encounter_id: int) -> HttpResponse:
    form = LatecomersForm(steps.scene_for(member, encounter_id), posted(request))
    if form.is_valid():
        try:
            directing.add_fighters(member, encounter_id, [form.entrant()], form.new_side_name())
        except steps.Refused as reason:
            form.add_error(None, str(reason))
        else:
            return done()
    status = 422 if form.is_bound else 200
    return render(request, "encounters/add_fighters.html", {"form": form}, status=status)


@for_gms
@action
def open_numbers(request: HttpRequest, member: Member, encounter_id: int) -> None:
    directing.open_numbers(member, encounter_id, opened=request.POST.get("opened") == "true")


@for_gms
@action
def bring_in_house_rules(request: HttpRequest, member: Member, encounter_id: int) -> None:
    directing.bring_in_house_rules(member, encounter_id)


@for_gms
@action
def truce(request: HttpRequest, member: Member, encounter_id: int) -> None:
    directing.call_truce(member, encounter_id, called=request.POST.get("called") == "true")


@for_gms
@action
def end(request: HttpRequest, member: Member, encounter_id: int) -> None:
    directing.end(member, encounter_id, regardless=request.POST.get("regardless") == "true")
