"""Opens a spreadsheet of either kind."""

from combat.transfer.file_kinds import Look, look_of
from combat.transfer.files import BadFile
from combat.transfer.spreadsheets.from_csv import table_in_csv
from combat.transfer.spreadsheets.from_xlsx import tables_in_xlsx
from combat.transfer.spreadsheets.tables import SAVE_AS, Grid

MOST_COLUMNS_IN_ALL = 500  # The preview's form has a field for each, and Django takes 1,000.


def tables_in(data: bytes) -> list[Grid]:
    look = look_of(data)
    if look not in (None, Look.ZIP):
        raise BadFile(f"This is {look}, and a spreadsheet is wanted. {SAVE_AS}")
    every = tables_in_xlsx(data) if look else [table_in_csv(data)]
    tables = [table for table in every if table.width]
    if not tables:
        raise BadFile("The file has no rows.")
    if sum(table.width for table in tables) > MOST_COLUMNS_IN_ALL:
        raise BadFile(f"A workbook can have {MOST_COLUMNS_IN_ALL} columns in all at most.")
    return tables
