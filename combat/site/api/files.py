"""Export and import. Each file is the one that the Files page gives or takes."""

from functools import partial
from typing import Any, Literal

from django.db import transaction
from django.http import HttpResponse
from ninja import File, Query, UploadedFile
from pydantic import BaseModel, Field

from characters.campaigns import idempotency
from characters.campaigns.api.callers import (
    ACCOUNTS,
    CAMPAIGN,
    GMS,
    MEMBERS,
    MemberRequest,
    UserRequest,
)
from characters.campaigns.api.systems import HouseRules, get_house_rules
from characters.campaigns.house_rules import adopt
from characters.campaigns.seats import check_may_start_campaign
from characters.common.api_routes import Routes
from characters.common.api_shapes import file_of
from characters.roster.api.characters import CHARACTER, get_character
from characters.roster.api.shapes import Character
from combat.rules.core.errors import FieldError, Refused
from combat.site.api.campaigns import Campaign
from combat.transfer import character, exporting, game, importing
from combat.transfer.concurrency import heavy
from combat.transfer.files import CONTENT_TYPES, too_large
from combat.transfer.forms import LARGEST_CAMPAIGN, LARGEST_SPREADSHEET
from combat.transfer.spreadsheets import plans
from combat.transfer.spreadsheets.named_choices import choices_named
from combat.transfer.spreadsheets.opening import tables_in
from combat.transfer.spreadsheets.tables import HEADER_WITHIN
from combat.transfer.spreadsheets.workbook import workbook_of

routes = Routes("Files")
SPREADSHEET = CAMPAIGN + "/spreadsheets/{which}"

Which = Literal["bestiary", "armoury"]


class SpreadsheetOptions(BaseModel):
    preview: bool = Field(default=False, description="Only say what would change.")
    seen: str = Field(default="", description="Refuse unless a preview would give this `seen`.")
    column: list[str] = Field(default=[], description="COLUMN=FIELD, by heading or number.")
    leave_out: list[str] = Field(default=[], description="A column that is not to be read.")
    header_row: int | None = Field(default=None, ge=0, le=HEADER_WITHIN, description="0 for none.")
    kind: str | None = Field(default=None, description="Of every row of an armoury.")
    worksheet: str | None = Field(default=None, description="Read only the one of this title.")


class ChangedCell(BaseModel):
    column: str
    old: str
    new: str


class ChangedRow(BaseModel):
    name: str
    verdict: str
    differences: list[ChangedCell]


class SpreadsheetReport(BaseModel):
    saved: bool
    seen: str
    tally: dict[str, int]
    changes: list[ChangedRow]
    faults: list[str] = Field(description="While there are any, it cannot be imported.")
    guessed: dict[str, str] = Field(description="The field that a column was taken to be.")
    left_out: list[str]
    doubt: str = Field(description="What may have been misread.")

    @staticmethod
    def of(plan: plans.Plan) -> "SpreadsheetReport":
        return SpreadsheetReport(
            saved=plan.saved,
            seen=plan.seen,
            tally=plan.tally,
            changes=[ChangedRow.model_validate(row, from_attributes=True) for row in plan.to_save],
            faults=list(map(str, plan.faults)),
            guessed={source.label: source.field for source in plan.sources if source.is_guessed},
            left_out=plan.ignored,
            doubt=plan.doubt,
        )


def _content(file: Any, largest: int) -> bytes:
    if file.size > largest:
        raise too_large(largest)
    return bytes(file.read())


@routes.serve(
    f"GET {CAMPAIGN}/export",
    GMS,
    reply=Any,
    extra=file_of(CONTENT_TYPES[".json"], CONTENT_TYPES[".json.gz"]),
)
@heavy
def export_campaign(request: MemberRequest, campaign_id: int) -> HttpResponse:
    """Export a whole campaign.

    A large one comes gzipped.
    """
    return exporting.export_campaign(request.auth.campaign).response()


@routes.serve("POST /campaigns/import", ACCOUNTS, status=201, writes=False)
@heavy
def import_campaign(request: UserRequest, file: File[UploadedFile]) -> Campaign:
    """Make a new campaign from an exported one."""
    check_may_start_campaign(request.auth)
    begin = partial(idempotency.begin, request)
    data = _content(file, LARGEST_CAMPAIGN)
    return Campaign.of(importing.import_campaign(request.auth, data, before_saving=begin))


@routes.serve(f"GET {CHARACTER}/export", MEMBERS, reply=dict[str, Any])
def export_character(request: MemberRequest, campaign_id: int, character_id: int) -> HttpResponse:
    """Export a character or a foe.

    A player exports only his own.
    """
    return character.export_for(request.auth, character_id).response()


@routes.serve(f"POST {CAMPAIGN}/characters/import", GMS, status=201, writes=False)
def import_character(
    request: MemberRequest, campaign_id: int, file: File[UploadedFile]
) -> Character:
    """Add an exported character or foe."""
    data = _content(file, character.LARGEST_CHARACTER)
    idempotency.begin(request)
    newcomer = character.import_character(request.auth.campaign, data)
    return get_character(request, campaign_id, newcomer.pk)


@routes.serve(f"GET {CAMPAIGN}/game/export", GMS, reply=dict[str, Any])
def export_game(request: MemberRequest, campaign_id: int) -> HttpResponse:
    """Export the house rules and the list of conditions, for another table."""
    return game.export_game(request.auth.campaign).response()


@routes.serve(f"POST {CAMPAIGN}/game/import", GMS, writes=False)
def import_game(request: MemberRequest, campaign_id: int, file: File[UploadedFile]) -> HouseRules:
    """Take the house rules of an exported game, and add its conditions."""
    campaign = request.auth.campaign
    data = _content(file, game.LARGEST_GAME)
    house = game.read_game(campaign, data)
    idempotency.begin(request)
    with transaction.atomic():
        campaign.lock()
        adopt(campaign, house, house.conditions or ())
    return get_house_rules(request, campaign_id)


@routes.serve(f"GET {SPREADSHEET}", GMS, reply=Any, extra=file_of(CONTENT_TYPES[".xlsx"]))
@heavy
def export_spreadsheet(
    request: MemberRequest, campaign_id: int, which: Which, template: bool = False
) -> HttpResponse:
    """Export the `bestiary` or the `armoury` as a spreadsheet, or a template for one."""
    spreadsheet_format = plans.SPREADSHEET_FORMATS[which](request.auth.campaign)
    return workbook_of(spreadsheet_format, template=template).response()


@routes.serve(f"POST {SPREADSHEET}/import", GMS, writes=False)
@heavy
def import_spreadsheet(
    request: MemberRequest,
    campaign_id: int,
    which: Which,
    file: File[UploadedFile],
    options: Query[SpreadsheetOptions],
) -> SpreadsheetReport:
    """Import an XLSX or CSV file into the `bestiary` or the `armoury`, or preview that.

    All of it is imported, or none.
    """
    campaign = request.auth.campaign
    data = _content(file, LARGEST_SPREADSHEET)
    tables = tables_in(data)
    choices = choices_named(dict(options), plans.SPREADSHEET_FORMATS[which](campaign), tables)
    take = plans.preview if options.preview else plans.prepare
    plan = take(campaign, which, plans.Spreadsheet(tables, choices))
    if not options.preview:
        if plan.faults:
            raise FieldError("file", "\n".join(map(str, plan.faults)))
        if plan.may_be_saved(options.seen or plan.seen):
            idempotency.begin(request)
            plans.save(plan)
        if not plan.saved:
            raise Refused("Something has changed meanwhile, so nothing was imported.")
    return SpreadsheetReport.of(plan)
