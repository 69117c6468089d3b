"""The cards in a file or in typed text, and the rows that are no cards."""

import re
from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from bot.club.reading import lines
from bot.club.reading.columns import Columns, find_columns, missing
from bot.club.reading.dates import When, dates_in, read_date
from bot.club.reading.files import Sheet, sheets_of, text_sheet
from bot.club.reading.lines import Written
from bot.players import names
from bot.runtime.errors import Refused
from bot.runtime.text import escape, listed

MOST_NAMES = 500

_TOTALS = re.compile(
    r"\W*(?:(?:grand|sub|night|season|club)[ -]?)?(?:totals?|sum|averages?|avg)"
    r"(?: (?:points|cards|games|for .*|of .*))?\b(?!,? ?[^\W\d])",
    re.IGNORECASE,
)
# A card that went wrong, such as `May 13 6` or `Jo 13/6/44`, must not pass for a date above the next cards.
_BEGUN_CARD = re.compile(r"[a-z]\W+(?:\d\d?[-/]\d[-/]\d\d?|\d\d?[ /]\d\d?(?: [-+]?\d{1,3})?)$", re.IGNORECASE)
_TABLE = re.compile("standings|summary|totals|ranking|overall", re.IGNORECASE)
_NOTE = re.compile(r"#(?!\d)|sep=.?$|[-=_|:+\s]*$")


class Line(NamedTuple):
    """`where` is like `Row 7`, as Discord text."""

    where: str
    card: Written
    when: When | None


class Unusable(NamedTuple):
    """`who` is a name or the start of the row, as it was written. `cause` is Discord text."""

    where: str
    who: str
    cause: str


class Reading(NamedTuple):
    lines: list[Line]
    unusable: list[Unusable]
    # The sheets that were passed over.
    skipped: tuple[str, ...] = ()


def read_file(data: bytes, today: date) -> Reading:
    return _read(sheets_of(data), today)


def read_typed(text: str, today: date) -> Reading:
    return _read([text_sheet(text)], today)


def _read(sheets: list[Sheet], today: date) -> Reading:
    sheets = [sheet for sheet in sheets if any(map(any, sheet.rows))]
    found = {sheet.name: _SheetReader(sheet, today, several=len(sheets) > 1).read() for sheet in sheets}
    # Beside its cards a workbook has rosters and season tables, which have no dates or no possible cards.
    with_cards = [name for name, one in found.items() if one.lines and not one.skipped]
    dated = [name for name in with_cards if any(line.when for line in found[name].lines)]
    used = dated or with_cards[:1] or sorted(found, key=lambda name: not found[name].lines)[:1]
    reading = Reading(
        [line for name in used for line in found[name].lines],
        [row for name in used for row in found[name].unusable],
        tuple(name for name in found if name not in used),
    )
    if not (reading.lines or reading.unusable):
        raise Refused("There are no cards in that. Give one a line, like `Jo Doe 13/6 +44`.")
    if len({names.key(name) for name in {line.card.name for line in reading.lines}}) > MOST_NAMES:
        raise Refused(f"One import can name {MOST_NAMES} players at most. Send one season at a time.")
    return reading


class _SheetReader:
    """A header holds for the rows under it, and so does a date that stands in a title or on its own."""

    def __init__(self, sheet: Sheet, today: date, *, several: bool) -> None:
        self._sheet = sheet
        self._today = today
        self._prefix = f"{escape(sheet.name)}, row" if several else "Row"
        self._dates = dates_in(sheet.name, today)
        self._columns: Columns = {}
        self._reading = Reading([], [])
        self._wins = 0

    def read(self) -> Reading:
        """A sheet of a season's totals names itself as `skipped`."""
        rows = self._sheet.rows
        start = next((at for at, row in enumerate(rows[:50]) if find_columns(row)), 0)
        titles = {when for row in rows[:start] for cell in row for when in dates_in(cell, self._today)}
        self._dates = titles or self._dates
        for at, row in enumerate(rows[start:], start + 1):
            if any(row):
                self._take(f"{self._prefix} {at}", row)
        found = self._reading.lines
        if "date" in self._columns and 2 * sum(bool(line.card.date) for line in found) <= len(found):
            found[:] = _carried_down(found)
        totals = "nights" in self._columns or 2 * sum(line.card.won > 15 for line in found) > len(found)
        totals |= "date" not in self._columns and bool(_TABLE.search(self._sheet.name))
        return self._reading._replace(skipped=(self._sheet.name,) * totals)

    def _take(self, where: str, row: list[str]) -> None:
        text = "\t".join(filter(None, row))
        cells = {field: row[at] if at < len(row) else "" for field, at in self._columns.items()}
        try:
            if any(_TOTALS.match(cell) for cell in (text, cells.get("name", ""))):
                return
            if self._columns and (lacking := missing(self._columns)):
                raise Refused(f"The header has no column for {listed([f'`{one}`' for one in lacking])}.")
            card = lines.from_cells(cells) if self._columns else lines.from_line(text)
            self._reading.lines.append(Line(where, card, self._when(card)))
            self._wins += card.won
        except Refused as refusal:
            if not self._takes_otherwise(row, text, cells):
                who = cells.get("name") or text.replace("\t", " ")
                self._reading.unusable.append(Unusable(where, who, str(refusal)))

    def _takes_otherwise(self, row: list[str], text: str, cells: dict[str, str]) -> bool:
        """Whether a row that is no card is a header, a date, a note or a sum."""
        if columns := find_columns(row):
            if "won" in columns and row.count(row[columns["won"]]) > 1:
                raise Refused("That has cards side by side. Put them under one another, one card a row.")
            self._columns = columns
            return True
        if not self._columns and find_columns(re.split(r"\s+", re.sub(r"(?i)(games?) ", r"\1", text))):
            return True
        if _NOTE.match(text):
            return True
        bare = not any(cells.get(field) for field in ("won", "spread", "card"))
        dates = dates_in(text, self._today) if bare and not _BEGUN_CARD.search(text) else set()
        if dates and not (cells.get("date") and cells.get("name")):
            self._dates, self._wins = dates, 0
            return True
        if self._columns and not any(cells.get(field) for field in ("name", "first", "last")):
            return bare or cells.get("won") == str(self._wins)
        return False

    def _when(self, card: Written) -> When | None:
        if card.date and (when := read_date(card.date, self._today)):
            return when
        # A column headed `Week` or `Night` may only count them.
        if card.date and not (self._dates and card.date.isdigit()):
            raise Refused(f"“{escape(card.date)}” is not a date. Write it like `2026-10-06`.")
        if len(self._dates) > 1:
            raise Refused("There is more than one date above it. Leave just the night's.")
        return next(iter(self._dates), None)


def _carried_down(found: list[Line]) -> Iterator[Line]:
    """For a sheet that gives a date only on the first row of each night, as merged cells do."""
    when = None
    for line in found:
        when = line.when if line.card.date else when or line.when
        yield line._replace(when=when)
