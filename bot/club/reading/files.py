"""A saved file as rows of text."""

import csv
import io
import warnings
import zipfile
from collections.abc import Iterator
from datetime import date
from itertools import islice
from typing import NamedTuple

from bot.club.reading.columns import find_columns
from bot.rules.decoding import text_of
from bot.runtime.errors import Refused

MOST_BYTES = 5 * 2**20
MOST_ROWS = 50_000
TOO_LARGE = f"A file can be {MOST_BYTES // 2**20} MB at most. Send one season at a time."

_MOST_COLUMNS = 100
_MOST_UNPACKED = 8 * MOST_BYTES
# Reading a workbook costs time and memory by the XML tag, of which a cell has four.
_MOST_TAGS = 40 * MOST_ROWS
_LONGEST_CELL = 200
_HEADER_WITHIN = 50
_TOO_MANY = f"A file can have {MOST_ROWS:,} rows at most, blank ones included. Send one season at a time."
_UNREADABLE = "I can't read that file. Save it as `.xlsx` or CSV, with no password, and send it again."


class Sheet(NamedTuple):
    name: str
    rows: list[list[str]]


def sheets_of(data: bytes) -> list[Sheet]:
    """What a file holds decides how it is read, whatever it is called."""
    if len(data) > MOST_BYTES:
        raise Refused(TOO_LARGE)
    if data.startswith(b"PK\x03\x04"):
        return _workbook(data)
    if (text := text_of(data)) is None or "\0" in text or text.startswith("%PDF"):
        raise Refused(_UNREADABLE)
    return [text_sheet(text)]


def text_sheet(text: str) -> Sheet:
    """The delimiter is the one that splits a header. With no header, each line is read as typed."""
    if max(text.count("\n"), text.count("\r")) > MOST_ROWS:
        raise Refused(_TOO_MANY)
    try:
        for delimiter in ",;\t|":
            if any(find_columns(row) for row in islice(_split(text, delimiter), _HEADER_WITHIN)):
                rows = _split(text, delimiter)
                return Sheet("", [[_text(cell) for cell in row[:_MOST_COLUMNS]] for row in rows])
    except csv.Error:
        raise Refused(
            "A quotation mark in that file is never closed. Save it again from a spreadsheet."
        ) from None
    return Sheet("", [[_text(line)] for line in io.StringIO(text, newline=None)])


def _split(text: str, delimiter: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)


def _workbook(data: bytes) -> list[Sheet]:
    # It is large, and only the worker process needs it.
    import openpyxl

    try:
        _require_small(zipfile.ZipFile(io.BytesIO(data)))
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
            sheets, room = [], MOST_ROWS
            for sheet in (one for one in book.worksheets if one.sheet_state == "visible"):
                # The size that a sheet claims is often wrong.
                sheet.reset_dimensions()
                found = islice(sheet.iter_rows(max_col=_MOST_COLUMNS, values_only=True), room + 1)
                sheets.append(Sheet(sheet.title, [*map(_texts, found)]))
                if (room := room - len(sheets[-1].rows)) < 0:
                    raise Refused(_TOO_MANY)
    except Refused:
        raise
    except Exception:
        # A damaged workbook raises whatever the part that met the damage raises.
        raise Refused(_UNREADABLE) from None
    return sheets


def _require_small(archive: zipfile.ZipFile) -> None:
    """`zipfile` unpacks no more of a part than the size that it declares."""
    too_large = Refused("That workbook is too large once it is unpacked. Copy just the cards to a new one.")
    if sum(part.file_size for part in archive.infolist()) > _MOST_UNPACKED:
        raise too_large
    rows = tags = 0
    for part in archive.infolist():
        with archive.open(part) as file:
            while chunk := file.read(2**20):
                rows, tags = rows + chunk.count(b"</row>"), tags + chunk.count(b"<")
    if rows > MOST_ROWS:
        raise Refused(_TOO_MANY)
    if tags > _MOST_TAGS:
        raise too_large


def _texts(cells: tuple[object, ...]) -> list[str]:
    used = max((at + 1 for at, cell in enumerate(cells) if cell is not None), default=0)
    return [*map(_text, cells[:used])]


def _text(cell: object) -> str:
    if isinstance(cell, date):
        return f"{cell:%Y-%m-%d}"
    if isinstance(cell, float):
        return f"{cell:.10g}"
    return "" if cell is None else str(cell).strip()[:_LONGEST_CELL]
