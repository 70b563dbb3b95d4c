"""Works out what a spreadsheet would change, and makes all of the changes or none."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from itertools import islice, zip_longest

from django.db import transaction

from characters.campaigns.models import Campaign
from characters.equipment.armoury import lock
from characters.forms.shared import fingerprint
from combat.site.transfer.files import BadFile
from combat.site.transfer.spreadsheets.armoury import ArmouryLedger
from combat.site.transfer.spreadsheets.bestiary import BestiaryLedger
from combat.site.transfer.spreadsheets.columns import BadRow
from combat.site.transfer.spreadsheets.from_csv import table_in_csv
from combat.site.transfer.spreadsheets.from_xlsx import tables_in_xlsx
from combat.site.transfer.spreadsheets.ledger import Change, Ledger
from combat.site.transfer.spreadsheets.tables import SAVE_AS, Table, plain

LEDGERS: dict[str, type[Ledger]] = {each.key: each for each in (BestiaryLedger, ArmouryLedger)}
MOST_FAULTS = 100
# Markdown, as a chat gives it: what encloses a block, and what underlines a table's header.
FENCE, RULE = re.compile(r"(```+|~~~+) ?\w*"), re.compile(r"[-:|]*--[-:|]*")


@dataclass(frozen=True)
class Fault:
    row: str
    column: str
    cause: str

    def __str__(self) -> str:
        return f"{', '.join(filter(None, [self.row, self.column]))}: {self.cause}"


@dataclass
class Plan:
    ledger: Ledger
    changes: list[Change] = field(default_factory=list)
    rows: list[str] = field(default_factory=list)
    """Where each change comes from."""
    faults: list[Fault] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)
    doubt: str = ""
    """What may have been misread, for whoever sent the file to judge."""
    saved: bool = False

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

    @property
    def to_save(self) -> list[Change]:
        return [change for change in self.changes if change.verdict != "unchanged"]

    @property
    def seen(self) -> str:
        """Names these very changes, so that none is made that its preview did not show."""
        return fingerprint([(change.before, change.after) for change in self.to_save])

    def read(self, table: Table) -> None:
        top = table.header_row
        header = table.lines[top - 1]
        headings = self._headings(table, top)
        for number, line in enumerate(table.lines[top:], top + 1):
            if self.cut_short:
                return
            if FENCE.fullmatch("".join(line)):
                if any(table.lines[number:]):
                    self.ignored.append(f"what follows the closing fence in row {number}")
                return
            if _is_a_total(line):
                self.ignored.append(f"the totals in row {number}")
            elif any(line) and line != header and not RULE.fullmatch("".join(line)):
                self._read_row(table, number, list(zip_longest(headings, line, fillvalue="")))

    def _headings(self, table: Table, top: int) -> list[str | None]:
        """None stands for a column that is not ours. One that is nearly ours is a slip."""
        layouts = self.ledger.layouts.values()
        titles = {plain(c.title): c.title for layout in layouts for c in layout.columns}
        headings: list[str | None] = []
        for heading in (whole[:60] for whole in table.lines[top - 1]):
            is_ours = not heading or any(layout.column(heading) for layout in layouts)
            headings.append(heading if is_ours else None)
            if is_ours:
                continue
            near = get_close_matches(plain(heading), titles, 1, 0.8)
            near += [
                k for k, title in titles.items() if plain(title.split(":")[0]) == plain(heading)
            ]
            if near:
                cause = f"There is no such column. Did you mean “{titles[near[0]]}”?"
                self.faults.append(Fault(_place(table, top), heading, cause))
            else:
                self.ignored.append(f"the column “{heading}”")
        return headings

    def _read_row(self, table: Table, number: int, cells: list[tuple[str | None, str]]) -> None:
        place = _place(table, number)
        try:
            self.changes.append(self._change(table, [(h, t) for h, t in cells if h is not None]))
            self.rows.append(place)
        except BadRow as error:
            self.faults += [Fault(place, column, cause) for column, cause in error.causes.items()]

    def _change(self, table: Table, cells: list[tuple[str, str]]) -> Change:
        layout, given = self.ledger.layout_for(table.title, {plain(h): t for h, t in cells})
        for heading, text in cells:
            column = layout.column(heading)
            if column is None and text:
                cause = "does not apply to this kind" if heading else "is under no heading"
                raise BadRow({heading: f"“{text[:60]}” {cause}."})
            if column and column.path != ("kind",) and given.setdefault(column.title, text) != text:
                raise BadRow({column.title: "Two columns have this heading, and they differ."})
        if not given["Name"]:
            raise BadRow({"Name": "Fill this in."})
        return self.ledger.change(layout, given)


def preview(campaign: Campaign, key: str, data: bytes) -> Plan:
    return _plan(campaign, key, _tables_in(data))


def carry_out(
    campaign: Campaign,
    key: str,
    data: bytes,
    seen: str | None = None,
    before_saving: Callable[[], None] = lambda: None,
) -> Plan:
    """Saves nothing if there is a fault, or if `seen` is given and names other changes."""
    tables = _tables_in(data)
    before_saving()
    with transaction.atomic():
        lock(campaign)
        plan = _plan(campaign, key, tables)
        if not plan.faults and seen in (None, plan.seen):
            plan.ledger.save(plan.to_save)
            plan.saved = True
    return plan


def _tables_in(data: bytes) -> list[Table]:
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise BadFile(f"This is an old Excel file, or it has a password. {SAVE_AS}")
    return tables_in_xlsx(data) if data.startswith(b"PK\x03\x04") else [table_in_csv(data)]


def _plan(campaign: Campaign, key: str, tables: list[Table]) -> Plan:
    plan = Plan(ledger := LEDGERS[key](campaign), doubt="".join(map(_doubt_about, tables)))
    headed = [table for table in tables if table.header_row]
    if not headed:
        raise BadFile("There is no header row with a “Name” column. The template has one.")
    if sum(any(line) for table in headed for line in table.lines[table.header_row :]) > ledger.most:
        raise BadFile(f"There are too many rows: the {key} has room for {ledger.most:,}.")
    plan.ignored += [
        f"the worksheet “{t.title}”" for t in tables if any(t.lines) and not t.header_row
    ]
    for table in headed:
        plan.read(table)
    if not (plan.changes or plan.faults):
        raise BadFile("There are no rows below the header.")
    if (new := plan.tally["new"]) and ledger.count() + new > ledger.most:
        raise BadFile(f"There are too many new rows: the {key} has room for {ledger.most:,}.")
    clashes = ledger.clashes(plan.changes)
    plan.faults += [Fault(plan.rows[n], "", cause) for n, cause in clashes.items()]
    return plan


def _doubt_about(table: Table) -> str:
    texts = (text[:40] for line in table.lines for text in line if not text.isascii())
    if not table.code_page or not (examples := list(islice(texts, 3))):
        return ""
    return (
        f"The file is not UTF-8, so its letters were taken to be {table.code_page}: "
        f"“{'”, “'.join(examples)}”. If any is wrong, save it as “CSV UTF-8” or XLSX."
    )


def _is_a_total(line: Sequence[str]) -> bool:
    words = [plain(text) for text in line if text and not plain(text).isdigit()]
    return words in (["total"], ["totals"]) and sum(map(bool, line)) > 1


def _place(table: Table, number: int) -> str:
    return f"{table.title}, row {number}" if table.title else f"Row {number}"
