"""Downloads, and the pages that take files in."""

from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from characters.campaigns import house_rule_views, idempotency
from characters.campaigns.access import for_accounts, for_gms, for_members
from characters.campaigns.models import Member, User
from characters.campaigns.refusals import refusal_shown_in
from characters.campaigns.seats import check_may_start_campaign
from combat.transfer import character, exporting, game, importing
from combat.transfer.concurrency import heavy
from combat.transfer.forms import LARGEST_CAMPAIGN, UploadForm
from combat.transfer.spreadsheets import plans
from combat.transfer.spreadsheets.workbook import workbook_of

WAY_IN = "Players and co-GMs ask for their seats, or you give them seat links under People."


@for_gms
def files(request: HttpRequest, member: Member) -> HttpResponse:
    return render(request, "transfer/files.html", {"member": member})


@for_gms
@heavy
def export_campaign(request: HttpRequest, member: Member) -> HttpResponse:
    return exporting.export_campaign(member.campaign).response()


@for_members
def export_character(request: HttpRequest, member: Member, character_id: int) -> HttpResponse:
    return character.export_for(member, character_id).response()


@for_gms
@heavy
def export_spreadsheet(request: HttpRequest, member: Member, key: str) -> HttpResponse:
    return workbook_of(plans.SPREADSHEET_FORMATS[key](member.campaign)).response()


@for_gms
def template(request: HttpRequest, member: Member, key: str) -> HttpResponse:
    return workbook_of(plans.SPREADSHEET_FORMATS[key](member.campaign), template=True).response()


@idempotency.slow
@for_accounts
@heavy
def import_campaign(request: HttpRequest, user: User) -> HttpResponse:
    check_may_start_campaign(user)
    form = UploadForm(request, ".json,.gz", LARGEST_CAMPAIGN)
    if form.is_valid():
        with refusal_shown_in(form):
            gm = importing.import_campaign(
                user, form.cleaned_data["file"], before_saving=partial(idempotency.begin, request)
            )
            messages.success(request, f"{gm.campaign} is imported. {WAY_IN}")
            return redirect("campaign_home", gm.campaign_id)
    return render(request, "transfer/import_campaign.html", {"form": form})


@for_gms
def import_character(request: HttpRequest, member: Member) -> HttpResponse:
    form = UploadForm(request, ".json", character.LARGEST_CHARACTER)
    if form.is_valid():
        with refusal_shown_in(form):
            newcomer = character.import_character(member.campaign, form.cleaned_data["file"])
            messages.success(request, f"{newcomer} is imported.")
            return redirect("roster:character", member.campaign_id, newcomer.pk)
    return render(request, "transfer/import_character.html", {"member": member, "form": form})


@for_gms
def export_game(request: HttpRequest, member: Member) -> HttpResponse:
    return game.export_game(member.campaign).response()


@for_gms
def import_game(request: HttpRequest, member: Member) -> HttpResponse:
    form = UploadForm(request, ".json", game.LARGEST_GAME)
    if form.is_valid():
        with refusal_shown_in(form):
            house = game.read_game(member.campaign, form.cleaned_data["file"])
            messages.info(request, "These are the file’s settings. Save them to play this game.")
            return house_rule_views.page_filled_with(request, member, house)
    return render(request, "transfer/import_game.html", {"member": member, "form": form})
