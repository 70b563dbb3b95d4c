"""Reads a CSV file, whatever its encoding and its separator."""

import csv
import io
from collections import Counter
from itertools import islice

from combat.transfer.files import BadFile
from combat.transfer.spreadsheets.tables import (
    HEADER_WITHIN,
    MOST_ROWS,
    SAVE_AS,
    Grid,
    lines_of,
)

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]
CODE_PAGES = {"cp1252": "Western", "cp1250": "Central European", "cp1251": "Cyrillic"}
END = "end"


def table_in_csv(data: bytes) -> Grid:
    import chardet

    encoding = chardet.detect(
        data,
        max_bytes=len(data) + 1,
        compat_names=False,
        include_encodings=[*UNICODE, *CODE_PAGES],
        no_match_encoding=None,
    )["encoding"]
    if encoding is None:
        raise BadFile(f"This is not a spreadsheet. {SAVE_AS}")
    try:
        text = data.decode(encoding)
    except UnicodeError as error:
        raise BadFile(f"The file has letters that cannot be read. {SAVE_AS}") from error

    delimiter = max(",;\t|", key=lambda each: _fit(text, each))
    # Without a last line of its own, a quotation that is never closed would swallow rows unseen.
    whole = io.StringIO(f"{text}\n{END}", newline=None)
    reader = csv.reader(whole, delimiter=delimiter, skipinitialspace=True)
    try:
        lines = lines_of(reader, MOST_ROWS + 2)
    except csv.Error as error:
        raise BadFile(f"Line {reader.line_num} cannot be read: {error}.") from error
    if lines.pop() != [END]:
        raise BadFile(f"Row {len(lines) + 1} opens a quotation mark that is never closed.")
    return Grid("", lines, CODE_PAGES.get(encoding, ""))


def _fit(text: str, delimiter: str) -> tuple[int, int, int]:
    """How many headings it gives, and failing that how many rows it gives one width."""
    lines = [line[:10_000] for line in islice(io.StringIO(text, newline=None), HEADER_WITHIN)]
    top = Grid("", [next(csv.reader([line], delimiter=delimiter), []) for line in lines])
    widths = Counter(len(line) for line in top.lines if len(line) > 1)
    [(width, rows)] = widths.most_common(1) or [(0, 0)]
    headings = len(top.line(top.row_with_name))
    return (headings, 0, 0) if headings else (0, rows, width)
