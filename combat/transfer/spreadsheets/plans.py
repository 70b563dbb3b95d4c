"""Works out what a spreadsheet would change, and makes all of the changes or none."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice

from django.db import transaction

from characters.campaigns.models import Campaign
from characters.forms.concurrent_edits import fingerprint
from characters.roster.profiles import Profile
from combat.transfer.spreadsheets.armoury import ArmouryFormat
from combat.transfer.spreadsheets.bestiary import BestiaryFormat
from combat.transfer.spreadsheets.formats import RowChange, SpreadsheetFormat, Unsaved
from combat.transfer.spreadsheets.matching import Choices, FileColumn, Matching
from combat.transfer.spreadsheets.rows import Fault, Row, findings_in
from combat.transfer.spreadsheets.tables import Grid

SPREADSHEET_FORMATS: dict[str, type[SpreadsheetFormat]] = {
    each.key: each for each in (BestiaryFormat, ArmouryFormat)
}
MOST_FAULTS = 100
TRIES = 3


@dataclass(frozen=True)
class Spreadsheet:
    """A file's tables, and what the GM has said of each."""

    tables: Sequence[Grid]
    choices: Sequence[Choices]
    is_reviewed: bool = False

    def matchings(self, spreadsheet_format: SpreadsheetFormat) -> list[Matching]:
        # Beside a worksheet with a Name column, one without is likely the GM's own workings.
        has_names = any(table.row_with_name for table in self.tables)
        found = []
        for table, choices in zip(self.tables, self.choices, strict=True):
            is_likely = bool(table.row_with_name) if has_names else table is self.tables[0]
            is_wanted = is_likely if choices.wanted is None else choices.wanted
            found.append(Matching(spreadsheet_format, table, choices, is_wanted, self.is_reviewed))
        return found


@dataclass
class Plan:
    spreadsheet_format: SpreadsheetFormat
    matchings: list[Matching]
    stock: list[object]
    """The campaign as it was when the planning began."""
    changes: list[RowChange] = field(default_factory=list)
    rows: list[str] = field(default_factory=list)
    """Where each change comes from."""
    faults: list[Fault] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)
    doubt: str = ""
    """What may have been misread, for whoever sent the file to judge."""
    unsaved: Unsaved | None = None
    saved: bool = False

    @property
    def sources(self) -> list[FileColumn]:
        """The columns of each table that is read."""
        return [source for each in self.matchings if each.is_wanted for source in each.sources]

    @property
    def tally(self) -> dict[str, int]:
        counts = Counter(change.verdict for change in self.changes)
        return {verdict: counts[verdict] for verdict in ("new", "changed", "unchanged")}

    @property
    def summary(self) -> str:
        return ", ".join(f"{count:,} {verdict}" for verdict, count in self.tally.items())

    @property
    def cut_short(self) -> bool:
        return len(self.faults) >= MOST_FAULTS

    @cached_property
    def to_save(self) -> list[RowChange]:
        return [change for change in self.changes if change.verdict != "unchanged"]

    @cached_property
    def seen(self) -> str:
        """Names these very changes, so that none is made that its preview did not show."""
        return fingerprint([(change.before, change.after) for change in self.to_save])

    def may_be_saved(self, seen: str) -> bool:
        return not self.faults and seen == self.seen

    def read(self, matching: Matching) -> None:
        for finding in findings_in(matching):
            if self.cut_short:
                return
            if isinstance(finding, Row):
                self.changes.append(finding.change)
                self.rows.append(finding.place)
            elif isinstance(finding, Fault):
                self.faults.append(finding)
            else:
                self.ignored.append(finding)

    def refuse(self, cause: str) -> None:
        self.faults.append(Fault("", "", cause))


def preview(campaign: Campaign, key: str, spreadsheet: Spreadsheet) -> Plan:
    spreadsheet_format = SPREADSHEET_FORMATS[key](campaign)
    doubt = "".join(map(_doubt_about, spreadsheet.tables))
    matchings = spreadsheet.matchings(spreadsheet_format)
    plan = Plan(spreadsheet_format, matchings, _stock_of(campaign), doubt=doubt)
    wanted = [matching for matching in plan.matchings if matching.is_wanted]
    plan.ignored += [f"the worksheet “{m.table.title}”" for m in plan.matchings if not m.is_wanted]
    if sum(len(list(matching.rows())) for matching in wanted) > spreadsheet_format.most:
        plan.refuse(f"There are too many rows: the {key} has room for {spreadsheet_format.most:,}.")
        return plan
    for matching in wanted:
        plan.read(matching)
    if not (plan.changes or plan.faults):
        plan.refuse("There are no rows below the header." if wanted else "Choose a worksheet.")
    if (new := plan.tally["new"]) and spreadsheet_format.count() + new > spreadsheet_format.most:
        plan.refuse(
            f"There are too many new rows: the {key} has room for {spreadsheet_format.most:,}."
        )
    clashes = spreadsheet_format.clashes(plan.changes)
    plan.faults += [Fault(plan.rows[n], "", cause) for n, cause in clashes.items()]
    return plan


def prepare(campaign: Campaign, key: str, spreadsheet: Spreadsheet) -> Plan:
    """A plan that is ready to be saved. It is made again if the campaign changes meanwhile."""
    for _ in range(TRIES):
        plan = preview(campaign, key, spreadsheet)
        if plan.faults:
            break
        plan.unsaved = plan.spreadsheet_format.prepare(plan.to_save)
        if plan.stock == _stock_of(campaign):
            break
    return plan


@transaction.atomic
def save(plan: Plan) -> None:
    """Unless it has faults or is out of date. On SQLite every table's taps wait for this."""
    campaign = plan.spreadsheet_format.campaign
    campaign.lock()
    if plan.unsaved and plan.stock == _stock_of(campaign):
        plan.unsaved.save()
        plan.saved = True


def carry_out(campaign: Campaign, key: str, spreadsheet: Spreadsheet) -> Plan:
    """For a file that nobody has previewed."""
    plan = prepare(campaign, key, spreadsheet)
    save(plan)
    if not (plan.saved or plan.faults):
        plan.refuse("The campaign has changed meanwhile. Import the file again.")
    return plan


def _stock_of(campaign: Campaign) -> list[object]:
    """All that a plan follows from. A change of sheet or gear moves a revision on."""
    characters = campaign.characters.values_list("pk", "revision", *Profile.model_fields)
    return [*campaign.items.order_by("pk").values_list(), *characters.order_by("pk")]


def _doubt_about(table: Grid) -> str:
    texts = (text[:40] for line in table.lines for text in line if not text.isascii())
    if not table.code_page or not (examples := list(islice(texts, 3))):
        return ""
    return (
        f"The file is not UTF-8, so its letters were taken to be {table.code_page}: "
        f"“{'”, “'.join(examples)}”. If any is wrong, save it as “CSV UTF-8” or XLSX."
    )
