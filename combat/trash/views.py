"""The buttons that delete, and the lists of what was recently deleted."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from characters.campaigns.access import for_accounts, for_gms
from characters.campaigns.models import Member, User
from characters.campaigns.refusals import refusal_shown_on
from characters.common.deletion import offer_undo
from characters.common.requests import go_to
from combat.encounters.models import Status
from combat.trash import actions

ON_A_PAGE = 50


@for_gms
def recently_deleted(request: HttpRequest, member: Member) -> HttpResponse:
    page = Paginator(actions.recently_deleted(member), ON_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "trash/deleted.html", {"member": member, "page": page})


@for_gms
@refusal_shown_on("encounters:list")
def delete_encounter(request: HttpRequest, member: Member, encounter_id: int) -> HttpResponse:
    encounter = actions.delete_encounter(member, encounter_id)
    undo = reverse("trash:restore_encounter", args=[member.campaign_id, encounter_id])
    offer_undo(request, encounter, undo)
    return go_to(request, "encounters:list", member.campaign_id)


@for_gms
@refusal_shown_on("campaign_home")
def delete_campaign(request: HttpRequest, member: Member) -> HttpResponse:
    actions.delete_campaign(member)
    undo = reverse("trash:restore_campaign", args=[member.campaign_id])
    offer_undo(request, member.campaign, undo)
    return redirect(reverse("front") + "?all")


@for_gms
@refusal_shown_on("trash:list")
def restore_character(request: HttpRequest, member: Member, pk: int) -> HttpResponse:
    character = actions.restore_character(member, pk)
    messages.success(request, f"{character} is back.")
    return redirect("roster:character", member.campaign_id, pk)


@for_gms
@refusal_shown_on("trash:list")
def restore_item(request: HttpRequest, member: Member, pk: int) -> HttpResponse:
    item = actions.restore_item(member, pk)
    messages.success(request, f"{item} is back.")
    return redirect(f"{reverse('equipment:armoury', args=[member.campaign_id])}#item-{pk}")


@for_gms
@require_POST
def restore_encounter(request: HttpRequest, member: Member, pk: int) -> HttpResponse:
    encounter = actions.restore_encounter(member, pk)
    messages.success(request, f"{encounter} is back.")
    page = "encounters:prepare" if encounter.status == Status.PREPARED else "encounters:fight"
    return redirect(page, member.campaign_id, pk)


@for_gms
@refusal_shown_on("trash:list")
def restore_field(request: HttpRequest, member: Member, pk: int) -> HttpResponse:
    messages.success(request, f"{actions.restore_field(member, pk)} is back.")
    return redirect("trash:list", member.campaign_id)


@for_gms
@require_POST
def restore_note(request: HttpRequest, member: Member, pk: int) -> HttpResponse:
    messages.success(request, f"{actions.restore_note(member, pk)} is back.")
    return redirect("journal:journal", member.campaign_id)


@for_gms
@require_POST
def destroy(request: HttpRequest, member: Member, kind: str, pk: int) -> HttpResponse:
    name = actions.destroy(member, kind, pk)
    messages.success(request, f"{name} is gone for good.")
    return redirect("trash:list", member.campaign_id)


@for_accounts
def deleted_campaigns(request: HttpRequest, user: User) -> HttpResponse:
    seats = actions.deleted_campaigns(user)
    return render(request, "trash/deleted_campaigns.html", {"seats": seats})


@for_accounts
@require_POST
def restore_campaign(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    campaign = actions.restore_campaign(user, pk).campaign
    messages.success(request, f"{campaign} is back.")
    return redirect("campaign_home", pk)


@for_accounts
@require_POST
def destroy_campaign(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    actions.destroy_campaign(user, pk)
    messages.success(request, "The campaign is gone for good.")
    return redirect("trash:campaigns")
