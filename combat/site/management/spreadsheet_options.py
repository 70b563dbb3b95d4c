"""The `import` command's options that say how a spreadsheet is laid out."""

from argparse import ArgumentParser

from combat.transfer.spreadsheets.rows import Remedy
from combat.transfer.spreadsheets.tables import HEADER_WITHIN

KEYS = ("column", "leave_out", "header_row", "kind", "worksheet")
ADVICE = {
    Remedy.HEADER: "Give --header-row N, or --no-header.",
    Remedy.NAMES: "Give its heading or its number, as in --column 1=Name.",
    Remedy.COLUMN: "Give --column HEADING=FIELD, or --leave-out HEADING.",
    Remedy.KIND: "Give one for every row with --kind.",
    None: "To read a column otherwise, give --column HEADING=FIELD, or --leave-out HEADING.",
}


def add_layout_options(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("a spreadsheet’s layout; a COLUMN is a heading or a number")
    add = group.add_argument
    add("--column", action="append", metavar="COLUMN=FIELD", help="reads it as that field")
    add("--leave-out", action="append", metavar="COLUMN", help="does not read it")
    add("--kind", help="of every row of an armoury, such as weapon")
    add("--worksheet", metavar="TITLE", help="reads only this one")
    header = group.add_mutually_exclusive_group().add_argument
    rows = range(1, HEADER_WITHIN + 1)
    header("--header-row", type=int, choices=rows, metavar="N", help="the row with the headings")
    header("--no-header", dest="header_row", action="store_const", const=0, help="there is none")
