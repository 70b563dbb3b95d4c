"""One fighter's dialog: his card for anyone who can see him, and the GM's corrections."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.html import escape
from django.views.decorators.http import require_safe

from characters.campaigns.access import for_gms, for_members
from characters.campaigns.models import Member
from characters.common.requests import number_in, posted
from characters.roster.gear_options import GearOptions
from combat.encounters.fight import conditions, directing, fighter_gear, playing
from combat.encounters.fight.faces import character_behind
from combat.encounters.fight.loading import LoadedFight
from combat.encounters.fight.steps import load_fight, locked
from combat.encounters.live.screens import Screens
from combat.encounters.views.conditions import picker
from combat.encounters.views.deeds import deed_dialog, deeds_of
from combat.encounters.views.merge_edits import form_of
from combat.encounters.views.replies import action, form_dialog, saved
from combat.encounters.views.tabs import tabs_of
from combat.encounters.visibility.board import token
from combat.encounters.visibility.viewer import Viewer
from combat.rules.conditions.condition_terms import described
from combat.rules.core.errors import FieldError, Refused
from combat.rules.live.seats import standing_order

GEAR = "gear"
"""The one tab that is no form: each of its buttons is a move."""


@for_members
@require_safe
def card(request: HttpRequest, member: Member, encounter_id: int, fighter_id: int) -> HttpResponse:
    loaded = load_fight(member, encounter_id)
    if member.is_gm and not loaded.step.ended:
        return _edit(request, member, loaded, fighter_id, next(iter(tabs_of(loaded.system))))
    return render(request, "encounters/fighter.html", _card(loaded, member, fighter_id))


def _card(loaded: LoadedFight, member: Member, fighter_id: int) -> dict[str, Any]:
    viewer, fighter = Viewer.of(loaded, member), directing.fighter_in(loaded, fighter_id)
    if not viewer.sees(fighter_id):
        raise Http404
    seat, gives_orders = loaded.seating().of(fighter_id), loaded.may_answer(member, fighter_id)
    return {
        "token": token(viewer, fighter),
        "fight": Screens(loaded).address,
        "address": f"{Screens(loaded).address}fighter/{fighter_id}/",
        "counters": fighter.counters() if viewer.knows(fighter_id) else [],
        "may_count": gives_orders and not loaded.step.ended,
        "conditions": described(loaded.system, fighter.conditions)
        if viewer.knows(fighter_id)
        else [],
        "orders": [
            (question, standing_order(question, fighter, seat))
            for question in loaded.system.standing_orders
            if gives_orders and not loaded.step.ended
        ],
    }


@for_gms
@require_safe
def notes(request: HttpRequest, member: Member, encounter_id: int, fighter_id: int) -> HttpResponse:
    """What the GM has written of him."""
    loaded = load_fight(member, encounter_id)
    character = character_behind(loaded.encounter, directing.fighter_in(loaded, fighter_id))
    texts = (character.notes, character.shared_notes) if character else ()
    return HttpResponse(escape("\n".join(filter(None, texts))))


@for_members
@action
def orders(
    request: HttpRequest, member: Member, encounter_id: int, fighter_id: int
) -> HttpResponse:
    playing.give_orders(member, encounter_id, fighter_id, request.POST.dict())
    return HttpResponse(status=204)


@for_gms
@action
def lift_effect(request: HttpRequest, member: Member, encounter_id: int, fighter_id: int) -> None:
    name, to = request.POST.get("effect", ""), request.POST.get("to")
    conditions.lift(member, encounter_id, [fighter_id], name, to)


@for_gms
@action
def win_tie(request: HttpRequest, member: Member, encounter_id: int, fighter_id: int) -> None:
    directing.win_tie(member, encounter_id, fighter_id, number_in(request.POST.get("rival")))


@for_gms
def edit(
    request: HttpRequest, member: Member, encounter_id: int, fighter_id: int, tab: str
) -> HttpResponse:
    if request.method != "POST":
        return _edit(request, member, load_fight(member, encounter_id), fighter_id, tab)
    with locked(member, encounter_id) as loaded:
        return _edit(request, member, loaded, fighter_id, tab)


def _edit(
    request: HttpRequest, gm: Member, loaded: LoadedFight, fighter_id: int, key: str
) -> HttpResponse:
    if key == GEAR:
        return _gear(request, gm, loaded, fighter_id)
    if deed := deeds_of(loaded.system).get(key):
        return deed_dialog(request, gm, loaded, fighter_id, deed)
    tabs = tabs_of(loaded.system)
    if key not in tabs:
        raise Http404
    tab = tabs[key]
    loaded, form = form_of(tab, loaded, fighter_id, posted(request))
    fighter = directing.fighter_in(loaded, fighter_id)
    if form.is_valid():
        try:
            tab.save(gm, loaded, fighter, form)
        except FieldError as error:
            form.add_error(error.field.removeprefix(f"{key}."), str(error))
        except Refused as reason:
            form.add_error("", str(reason))
        else:
            return saved()
    context = _console(loaded, gm, fighter_id, key) | {
        "form": form,
        "saved": "saved" in request.GET,
    }
    return form_dialog(request, "correct", context)


def _gear(request: HttpRequest, gm: Member, loaded: LoadedFight, fighter_id: int) -> HttpResponse:
    """A move is made on his gear as it is now, whatever the dialog showed. It stays open."""
    refusal = ""
    if request.method == "POST":
        fighter, sent = directing.fighter_in(loaded, fighter_id), request.POST
        try:
            fighter_gear.move_gear(gm, loaded, fighter, sent.get("item", ""), sent.get("to", ""))
        except Refused as reason:
            refusal = str(reason)
        loaded = load_fight(gm, loaded.encounter.pk)
    kit = GearOptions(gm, directing.fighter_in(loaded, fighter_id).sheet_now())
    context = _console(loaded, gm, fighter_id, GEAR) | {"kit": kit, "refusal": refusal}
    return render(request, "encounters/gear.html", context, status=422 if refusal else 200)


def _console(loaded: LoadedFight, gm: Member, fighter_id: int, key: str) -> dict[str, Any]:
    fighter = directing.fighter_in(loaded, fighter_id)
    return {
        **_card(loaded, gm, fighter_id),
        "tabs": tabs_of(loaded.system) | {GEAR: {"label": "Gear"}},
        "key": key,
        "step": loaded.step.number,
        "effects": fighter.effects,
        "offer": picker(loaded, gm, [fighter]) if key == "effects" else None,
        "rival": directing.loses_tie_to(loaded, fighter),
    }
