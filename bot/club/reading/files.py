"""A saved file as rows of text."""

import csv
import io
import re
import sys
from collections.abc import Iterator
from datetime import date
from itertools import islice
from typing import NamedTuple

from bot.club.reading.headings import first_header
from bot.rules.decoding import text_of
from bot.runtime.errors import Refused

MOST_BYTES = 5 * 2**20
MOST_ROWS = 50_000
MOST_COLUMNS = 100
TOO_LARGE = f"A file can be {MOST_BYTES // 2**20} MB at most. Send one season at a time."

_MOST_CELLS = 500_000
_LONGEST_CELL = 200
_TOO_MANY = (
    f"A file can have {MOST_ROWS:,} rows and {_MOST_CELLS:,} cells at most, with the blanks between them. "
    "Send just the cards, or one season at a time."
)
_UNREADABLE = "I can't read that file. Save it as `.xlsx` or CSV, with no password, and send it again."


class Sheet(NamedTuple):
    """One sheet of a workbook. Plain text becomes a single sheet with no name."""

    name: str
    rows: list[list[str]]
    hidden: bool = False


def sheets_of(sent: bytes | str) -> list[Sheet]:
    """Read a file or typed text into sheets. The format is told from the contents, not the file's name."""
    if isinstance(sent, bytes) and sent.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return list(_workbook(sent))
    text = sent if isinstance(sent, str) else text_of(sent)
    if text is None or re.match(r"%PDF|\{\\rtf|\s*<[!?a-zA-Z]", text):
        raise Refused(_UNREADABLE)
    _require_small(max(text.count("\n"), text.count("\r")), 0)
    lines = io.StringIO(text, newline=None).readlines()
    for delimiter in ",;\t|":
        if first_header(list(islice(_split(lines, delimiter), 50))) is not None:
            _require_small(len(lines), text.count(delimiter))
            return [Sheet("", list(_split(lines, delimiter, strict=True)))]
    return [Sheet("", [[_text(line)] for line in lines])]


def _split(lines: list[str], delimiter: str, *, strict: bool = False) -> Iterator[list[str]]:
    """Split lines into cells. A dummy last row ensures that an unclosed quote is noticed."""
    csv.field_size_limit(2 * MOST_BYTES)
    swallowed = re.compile(r"\n.*; *\d+ *; *\d".replace(";", re.escape(delimiter)))
    rows = csv.reader([*lines, "\n", delimiter.join("000")], delimiter=delimiter, skipinitialspace=True)
    for number, row in enumerate(rows, 1):
        if strict and any(map(swallowed.search, row)):
            raise Refused(f"The quote in row {number} is never closed. Take it out, and send the file again.")
        if rows.line_num <= len(lines):
            yield [_text(cell) for cell in row[:MOST_COLUMNS]]


def _workbook(data: bytes) -> Iterator[Sheet]:
    # Imported here, so that only the process that reads a file pays for its memory.
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    height = cells = 0
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for tab in (tab for tab in book.sheets_metadata if tab.typ == SheetTypeEnum.WorkSheet):
            sheet = book.get_sheet_by_name(tab.name, load_merged_cells=False)
            if sheet.start and sheet.end:
                height, cells = height + sheet.end[0] + 1, cells + sheet.height * sheet.width
                _require_small(height, cells)
                margin, rows = [""] * min(sheet.start[1], MOST_COLUMNS), sheet.iter_rows(preserve_errors=True)
                texts = [[*margin, *map(_text, row[:MOST_COLUMNS])][:MOST_COLUMNS] for row in rows]
                yield Sheet(tab.name, texts, tab.visible != SheetVisibleEnum.Visible)
    except (Refused, MemoryError):
        raise
    except BaseException as error:
        # Some damage makes the library panic, which is no `Exception`.
        raise Refused(_TOO_MANY if "limit" in str(error) else _UNREADABLE) from None


def _require_small(rows: int, cells: int) -> None:
    if rows > MOST_ROWS or cells > _MOST_CELLS:
        raise Refused(_TOO_MANY)


def _text(cell: object) -> str:
    if isinstance(cell, date):
        cell = f"{cell:%Y-%m-%d}"
    elif isinstance(cell, float):
        cell = f"{cell:.10g}"
    # An error, such as #N/A, has a `value`. Most cells repeat, so each text is kept once.
    return sys.intern(str(getattr(cell, "value", cell)).strip()[:_LONGEST_CELL])
