"""The page that takes a spreadsheet in. The file travels in the form until it is imported."""

from base64 import b85decode, b85encode
from typing import Any

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from characters.campaigns import idempotency
from characters.campaigns.access import for_gms
from characters.campaigns.models import Member
from characters.campaigns.refusals import refusal_shown_in
from characters.common.requests import from_htmx
from combat.transfer.concurrency import heavy
from combat.transfer.forms import LARGEST_SPREADSHEET, UploadForm
from combat.transfer.preview_form import Panel, choices_in, layout_of
from combat.transfer.spreadsheets import plans
from combat.transfer.spreadsheets.opening import tables_in
from combat.transfer.spreadsheets.tables import Grid
from combat.transfer.spreadsheets.workbook import guide_to

LISTS = {"bestiary": "roster:bestiary", "armoury": "equipment:armoury"}
OVERTAKEN = "Something has changed since that preview, so nothing was imported. Look again."
ANOTHER_FILE = "A corrected file, or another"


@idempotency.slow
@for_gms
@heavy
def import_spreadsheet(request: HttpRequest, member: Member, key: str) -> HttpResponse:
    spreadsheet_format = plans.SPREADSHEET_FORMATS[key](member.campaign)
    then = request.POST.get("then", "")
    wants_file = then == "upload" or "previewed" not in request.POST
    form = UploadForm(request, ".xlsx,.csv,.tsv,.txt", LARGEST_SPREADSHEET, bound=wants_file)
    context: dict[str, Any] = {"member": member, "key": key, "form": form}
    context["guide"] = guide_to(spreadsheet_format)
    if file := _uploaded(form) or _previewed(request):
        data, tables = file
        choices = choices_in(request.POST, spreadsheet_format, tables)
        spreadsheet = plans.Spreadsheet(tables, choices, is_reviewed=True)
        if then == "import":
            plan = plans.prepare(member.campaign, key, spreadsheet)
            if plan.may_be_saved(request.POST.get("seen", "")):
                idempotency.begin(request)
                plans.save(plan)
            context["notice"] = OVERTAKEN
        else:
            plan = plans.preview(member.campaign, key, spreadsheet)
        if plan.saved:
            messages.success(request, f"The {key} is imported: {plan.summary}.")
            return redirect(LISTS[key], member.campaign_id)
        context["plan"] = plan
        context["panels"] = [Panel(n, matching) for n, matching in enumerate(plan.matchings, 1)]
        if from_htmx(request):
            return render(request, "transfer/import_preview.html", context)
        context |= {"previewed": b85encode(data).decode(), "layout": layout_of(tables)}
        form.make_optional(ANOTHER_FILE)
    return render(request, "transfer/import_spreadsheet.html", context)


def _uploaded(form: UploadForm) -> tuple[bytes, list[Grid]] | None:
    if form.is_valid():
        with refusal_shown_in(form):
            return form.cleaned_data["file"], tables_in(form.cleaned_data["file"])
    return None


def _previewed(request: HttpRequest) -> tuple[bytes, list[Grid]] | None:
    if "previewed" not in request.POST:
        return None
    try:
        return (data := b85decode(request.POST["previewed"])), tables_in(data)
    except ValueError as error:
        raise BadRequest("The preview was damaged. Choose the file again.") from error
