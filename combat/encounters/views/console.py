"""The GM's tools for the fight as a whole."""

from collections.abc import Callable, Sequence
from functools import partial

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from characters.campaigns.access import for_gms
from characters.campaigns.models import Member
from characters.campaigns.refusals import refusal_shown_in
from characters.common.requests import posted
from combat.encounters.fight import directing, giving_up, steps
from combat.encounters.fight.coaching import allow_coach
from combat.encounters.fight.playing import LATE
from combat.encounters.live.screens import Screens
from combat.encounters.preparation import fields
from combat.encounters.views.answer_form import read_answers
from combat.encounters.views.forms import LatecomersForm
from combat.encounters.views.replies import (
    action,
    done,
    fault,
    fighter_ids_in,
    form_dialog,
    refusal,
    seen_in,
)
from combat.encounters.visibility.desk import asked
from combat.encounters.visibility.viewer import Viewer
from combat.rules.core.errors import FieldError

Mark = Callable[[Member, int, Sequence[int]], None]


def _setting(**standing: object) -> Mark:
    return partial(directing.update_fighters, standing=standing)


MARKS: dict[str, Mark] = {
    "reveal": _setting(hidden=False),
    "hide": _setting(hidden=True),
    "open": _setting(opened=True),
    "close": _setting(opened=False),
    "unmask": _setting(cover=""),
    "bring_in": _setting(presence="present"),
    "yield": _setting(presence="yielded"),
    "flee": giving_up.put_to_flight,
    "remove": _setting(presence="removed"),
}


@for_gms
def answer_for(
    request: HttpRequest, member: Member, encounter_id: int, prompt_id: str
) -> HttpResponse:
    loaded = steps.load_fight(member, encounter_id)
    for prompt in loaded.record.prompts:
        if prompt.id == prompt_id:
            shown = asked(Viewer.of(loaded, member), prompt)
            context = {"prompt": shown, "address": Screens(loaded).address}
            return render(request, "encounters/answer_for.html", context)
    return refusal(LATE)


@for_gms
@action
def undo(request: HttpRequest, member: Member, encounter_id: int) -> None:
    steps.undo(member, encounter_id, seen_in(request))


@for_gms
@action
def redo(request: HttpRequest, member: Member, encounter_id: int) -> None:
    steps.redo(member, encounter_id, seen_in(request))


@for_gms
def add_fighters(request: HttpRequest, member: Member, encounter_id: int) -> HttpResponse:
    form = LatecomersForm(steps.load_fight(member, encounter_id), posted(request))
    if form.is_valid():
        with refusal_shown_in(form):
            directing.add_fighters(member, encounter_id, [form.entrant()], form.new_side_name())
            return done()
    return form_dialog(request, "add_fighters", {"form": form})


@for_gms
@action
def open_numbers(request: HttpRequest, member: Member, encounter_id: int) -> None:
    directing.open_numbers(member, encounter_id, opened=_switch(request, "opened"))


@for_gms
@action
def bring_in_house_rules(request: HttpRequest, member: Member, encounter_id: int) -> None:
    directing.bring_in_house_rules(member, encounter_id)


@for_gms
@action
def truce(request: HttpRequest, member: Member, encounter_id: int) -> None:
    directing.call_truce(member, encounter_id, called=_switch(request, "called"))


@for_gms
@action
def end(request: HttpRequest, member: Member, encounter_id: int) -> None:
    directing.end(member, encounter_id, regardless=request.POST.get("regardless") == "true")


@for_gms
@action
def mark(request: HttpRequest, member: Member, encounter_id: int) -> None:
    fighters = fighter_ids_in(request.POST)
    mark = request.POST.get("mark", "")
    if not fighters or mark not in MARKS:
        raise BadRequest
    MARKS[mark](member, encounter_id, fighters)


@for_gms
@action
def rout(request: HttpRequest, member: Member, encounter_id: int) -> None:
    giving_up.rout(member, encounter_id, "flee" if _switch(request, "flee") else "yield")


@for_gms
@action
def brawl(request: HttpRequest, member: Member, encounter_id: int) -> None:
    directing.call_brawl(member, encounter_id, called=_switch(request, "called"))


@for_gms
@action
def show_map(request: HttpRequest, member: Member, encounter_id: int) -> None:
    fields.show_map(member, encounter_id, shown=_switch(request, "shown"))


@for_gms
@action
def coach(request: HttpRequest, member: Member, encounter_id: int) -> None:
    allow_coach(member, encounter_id, allowed=_switch(request, "allowed"))


@for_gms
@action
def vetting(request: HttpRequest, member: Member, encounter_id: int) -> None:
    directing.vet_results(member, encounter_id, wanted=_switch(request, "wanted"))


@for_gms
@action
def confirm(request: HttpRequest, member: Member, encounter_id: int) -> HttpResponse | None:
    seen, dice = seen_in(request), read_answers(request.POST)
    try:
        directing.confirm(member, encounter_id, seen, dice)
    except FieldError as error:
        return fault(request, error)
    return None


def _switch(request: HttpRequest, name: str) -> bool:
    if request.POST.get(name) not in ("true", "false"):
        raise BadRequest("A switch is either true or false.")
    return request.POST[name] == "true"
