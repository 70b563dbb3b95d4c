"""One character's sheet, and the changes made from it."""

from copy import copy

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from characters.campaigns.access import for_gms, for_members, one_at_a_time
from characters.campaigns.models import Member
from characters.campaigns.refusals import refusal_shown_on
from characters.common.deletion import offer_undo
from characters.common.requests import posted
from characters.equipment.item_forms import ItemForm
from characters.equipment.models import Item
from characters.equipment.views import item_page
from characters.forms.summary import summary, worth_saying
from characters.roster import access, assignment, counters, saving
from characters.roster.characters import copy_character, gear_fields
from characters.roster.conditions import offered_to, set_condition
from characters.roster.deed_views import news
from characters.roster.edits.views import latest_edits
from characters.roster.gear_options import GearOptions
from characters.roster.models import Character
from characters.roster.resting import deeds_for
from characters.roster.sheet_forms import CharacterForm, SheetForm, WoundsForm
from characters.roster.visibility import KnownCharacters
from combat.rules.conditions.condition_terms import described
from combat.rules.core.errors import Refused
from combat.rules.prompts.questions import Question


@for_members
def sheet(request: HttpRequest, member: Member, character_id: int) -> HttpResponse:
    character = access.to_read(member, character_id)
    system, known = member.campaign.rules, KnownCharacters(member)
    seen = known.of(character)
    now = seen.sheet
    figures = summary(
        system.sheet,
        now.model_dump(mode="json"),
        {"counters", *gear_fields(system, now)},
        member.campaign.notes_on(system.sheet),
    )
    is_open = access.may_change(member, character) and character.held_by is None
    context = {
        "member": member,
        "character": character,
        "seen": seen,
        "must_wait": known.must_wait_for(character),
        "figures": worth_saying(figures),
        "kit": GearOptions(member, now, is_open=is_open),
        "edits": latest_edits(member, character),
        "orders": assignment.orders_of(character),
        "about_a_foe": [q for q in system.standing_orders if q.about is not Question.about],
        "deeds": deeds_for(member),
        "conditions": described(system, seen.fighter.conditions),
        "condition_names": offered_to(character) if member.is_gm and is_open else (),
        "news": news(request.session),
    }
    return render(request, "roster/character.html", context)


@for_members
@one_at_a_time
def new(request: HttpRequest, member: Member, is_foe: bool) -> HttpResponse:
    if is_foe:
        access.bestiary_of(member)
    player = None if member.is_gm else member
    blank = Character(campaign=member.campaign, is_foe=is_foe, player=player)
    form = SheetForm(member, copy(blank), posted(request))
    return _edit(request, member, blank, form, "New foe" if is_foe else "New character")


@for_members
@one_at_a_time
def edit(request: HttpRequest, member: Member, character_id: int) -> HttpResponse:
    character = access.to_change(request, member, character_id)
    form = SheetForm(member, copy(character), posted(request))
    return _edit(request, member, character, form, "Edit the sheet")


@for_gms
@one_at_a_time
def wounds(request: HttpRequest, member: Member, character_id: int) -> HttpResponse:
    character = get_object_or_404(access.locked(request, access.party_of(member)), pk=character_id)
    form = WoundsForm(copy(character), posted(request))
    return _edit(request, member, character, form, "Correct the wounds")


@for_members
@refusal_shown_on("roster:character", "character_id")
@one_at_a_time
def change_gear(request: HttpRequest, member: Member, character_id: int) -> HttpResponse:
    character = access.free_to_change(member, character_id)
    saving.move_gear(member, character, request.POST.get("item", ""), request.POST.get("to", ""))
    return _back_to(character, "#gear")


@for_gms
@one_at_a_time
def make_power(request: HttpRequest, member: Member, character_id: int) -> HttpResponse:
    """It goes into the armoury, and on to his sheet."""
    character = get_object_or_404(member.campaign.characters, pk=character_id)
    item = Item(campaign=member.campaign, kind="power")
    form = ItemForm(copy(item), posted(request), {})
    if not form.saved():
        sheet_page = reverse("roster:character", args=[member.campaign_id, character_id])
        return item_page(request, member, form, item, (character.name, sheet_page))
    try:
        free = access.free_to_change(member, character_id)
        saving.move_gear(member, free, str(form.item.pk), "carry")
    except Refused as refusal:
        messages.error(request, f"{form.item} is in the armoury, but not on this sheet. {refusal}")
    return _back_to(character, "#gear")


@for_members
@refusal_shown_on("roster:character", "character_id")
@one_at_a_time
def count(request: HttpRequest, member: Member, character_id: int) -> HttpResponse:
    character = access.free_to_change(member, character_id)
    name = request.POST.get("counter", "")
    counters.count(member, character, name, counters.amount_in(request.POST))
    return _back_to(character, "#counters")


@for_gms
@refusal_shown_on("roster:character", "character_id")
@one_at_a_time
def change_conditions(request: HttpRequest, member: Member, character_id: int) -> HttpResponse:
    character = access.free_to_change(member, character_id)
    set_condition(member, character, request.POST.get("lay"), request.POST.get("lift"))
    return _back_to(character, "#conditions")


@for_members
@refusal_shown_on("roster:character", "character_id")
@one_at_a_time
def give_orders(request: HttpRequest, member: Member, character_id: int) -> HttpResponse:
    character = access.free_to_change(member, character_id)
    sent = request.POST.dict()
    changed = {key: order for key, order in sent.items() if order != sent.get(f"seen.{key}")}
    assignment.give_orders(character, changed)
    messages.success(request, "The standing orders are saved.")
    return _back_to(character, "#orders")


@for_gms
@refusal_shown_on("roster:character", "character_id")
@one_at_a_time
def duplicate(request: HttpRequest, member: Member, character_id: int) -> HttpResponse:
    original = access.to_read(member, character_id)
    return redirect("roster:edit", member.campaign_id, copy_character(original).pk)


@for_gms
@refusal_shown_on("roster:character", "character_id")
@one_at_a_time
def delete(request: HttpRequest, member: Member, character_id: int) -> HttpResponse:
    character = access.free_to_change(member, character_id)
    character.discard()
    undo = reverse("trash:restore_character", args=[member.campaign_id, character.pk])
    offer_undo(request, character, undo)
    return redirect("roster:bestiary" if character.is_foe else "roster:party", member.campaign_id)


def _edit(
    request: HttpRequest, member: Member, character: Character, form: CharacterForm, title: str
) -> HttpResponse:
    if form.saved():
        return _back_to(form.character)
    context = {"member": member, "character": character, "form": form, "heading": title}
    return render(request, "roster/edit.html", context)


def _back_to(character: Character, anchor: str = "") -> HttpResponse:
    address = reverse("roster:character", args=[character.campaign_id, character.pk])
    return redirect(address + anchor)
