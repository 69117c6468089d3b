"""The tables in a sheet. They can stand side by side or under one another, below titles that date them."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from itertools import accumulate, chain, pairwise, repeat, zip_longest
from typing import NamedTuple

from bot.club.reading import headings, lines
from bot.club.reading.columns import FOOTER, SHEET_NAME, TITLE, ColumnChoices, ColumnLayout, lay_out
from bot.club.reading.dates import dates_in, last_day, read_date
from bot.club.reading.doubts import Cells
from bot.club.reading.files import MOST_COLUMNS, Sheet
from bot.club.reading.headings import FIGURES, fields_of, with_digits
from bot.club.reading.rows import Rows, Unusable
from bot.runtime.errors import Refused
from bot.runtime.text import escape

FORMULAS = (
    "If it has formulas, open the file in a spreadsheet and save it again, so that they are worked out."
)
_ACROSS = (
    "Its nights run across the top. I need one card a row, with a date column or a sheet for each night."
)
_CONSOLATION = re.compile(r"cons(?:olation|y)\b")
_DITTO = re.compile(r"(?i)[\"“”〃]|''|ditto")
_THREE_FIGURES = re.compile(r"(\d\d?) (\d\d?) [-+−–]?\d{1,3}")
# A word has two letters or more, so an initial is not one.
_WORD = re.compile(r"[^\W\d_][^\s\d.,]+")
# A number or a spreadsheet's error, but no date.
_FIGURE = re.compile(r"\W*\d{1,3}(?:[.,]0+|\.\d+E\+0\d)?\W*|#[A-Z].*")


class SheetTable(NamedTuple):
    name: str
    hidden: bool
    layout: ColumnLayout
    rows: Rows


class _Row(NamedTuple):
    number: int
    cells: list[str]
    # The dates in the titles above this row, and whether the row is itself a title.
    dates: list[str]
    is_title: bool


class _Part(NamedTuple):
    title: str
    header: list[str]
    body: list[_Row]


def tables_in(sheet: Sheet, today: date, answers: ColumnChoices, prefix: str) -> Iterator[SheetTable]:
    """The tables in a sheet. With no header, rows are read as typed. `prefix` labels row numbers."""
    rows, start = sheet.rows, headings.first_header(sheet.rows)
    if number := _nights_across(rows, today):
        fault = Unusable(f"{prefix} {number}", "the header", _ACROSS)
        yield SheetTable(sheet.name, sheet.hidden, ColumnLayout(0, {}, {}, None), Rows([], [fault]))
        return
    today = last_day([*filter(None, chain([sheet.name], *rows[: start or 0]))], today)
    if start is None:
        _require_only_names(rows)
        sides = {0: _parts([["\t".join(filter(None, row))] for row in rows], None, today)}
    else:
        sides = {left: _parts(own, at, today) for left, own, at in _side_by_side(rows, start)}
    for left, parts in sides.items():
        for part in (part for whole in parts for part in _consolation_apart(whole) if part.body):
            name = part.title or (f"Column {left + 1} of {sheet.name or 'the file'}" if left else sheet.name)
            yield SheetTable(name, sheet.hidden, *_read(part, sheet.name, today, answers, prefix))


def _side_by_side(rows: list[list[str]], start: int) -> Iterator[tuple[int, list[list[str]], int]]:
    """Each table's first column, the rows with only its cells, and where its header is."""
    edges = headings.table_starts(rows, start)
    if not edges[1:]:
        yield 0, rows, start
        return
    for left, right in pairwise([*edges, MOST_COLUMNS]):
        cut = [[""] * left + row[left:right] for row in rows]
        # A title that stands over only one of them is for all.
        own = [part if at >= start or any(part) else rows[at] for at, part in enumerate(cut)]
        yield left, own, start + (headings.first_header(cut[start : start + 60]) or 0)


def _consolation_apart(part: _Part) -> list[_Part]:
    """Split off a consolation that shares its tournament's header, marked by a title row or in a column."""
    main, consolation, under_its_title = part._replace(body=[]), _Part("Consolation", part.header, []), False
    for row in part.body:
        named = bool(_CONSOLATION.search(" ".join(row.cells).lower()))
        is_title = named and (row.is_title or not with_digits(row.cells))
        under_its_title = is_title or (under_its_title and not row.is_title)
        if not is_title:
            (consolation if named or under_its_title else main).body.append(row)
    return [main, consolation]


def _nights_across(rows: list[list[str]], today: date) -> int:
    """The row number of a header that lays nights out side by side for one column of names, or 0."""
    for number, (upper, lower) in enumerate(pairwise([[], *rows[:50]]), 1):
        known = [fields_of(cell) for cell in lower]
        repeated = sum(not fields.isdisjoint(FIGURES) for fields in known) > 5
        if known.count(fields_of("name")) == 1 and dates_in(lower + upper if repeated else lower, today)[1:]:
            return number
    return 0


def _parts(rows: list[list[str]], start: int | None, today: date) -> list[_Part]:
    """Each header with the rows under it. All but the first have a title."""
    parts = [_Part("", [], [])] if start is None else []
    dates: list[str] = []
    since_cards: list[list[str]] = []
    has_dates = start is None or any("date" in fields_of(heading) for heading in rows[start])
    for at, row in enumerate(rows):
        if not (filled := [cell for cell in row if cell]):
            continue
        if at == start or (parts and start is not None and _is_next_header(row, rows[start])):
            dates = [found for title in (*since_cards, filled) for found in dates_in(title, today)] or dates
            title = since_cards[-1][0] if since_cards else f"From row {at + 1}"
            if parts and since_cards:
                del parts[-1].body[-len(since_cards) :]
            parts.append(_Part(title if parts and parts[-1].body else "", headings.header_at(rows, at), []))
            since_cards = []
            continue
        may_be_title = not parts or not _has_figures(filled)
        # `Week, 7, 21 Oct` has a figure, but still counts as a title if a header follows.
        numbered = not may_be_title and not has_dates and with_digits(filled) < 4 and dates_in(filled, today)
        since_cards = [*since_cards[-20:], filled] if may_be_title or numbered else []
        if parts:
            # Among the cards a date must lead its row, or it may only say that someone is away until then.
            leading = filled[:2] if "date" in fields_of(filled[0].rstrip(" 0123456789")) else filled[:1]
            found = dates_in(leading, today) if may_be_title else []
            dates = found or dates
            parts[-1].body.append(_Row(at + 1, row, dates, bool(found)))
    return parts


def _has_figures(row: list[str]) -> bool:
    return any(map(_FIGURE.fullmatch, row)) or lines.looks_like_a_card(" ".join(filter(None, row)))


def _is_next_header(row: list[str], first: list[str]) -> bool:
    """Whether a row begins a new table. One with many digits is a card beside another table's headings."""
    return headings.is_header(row, named=True) and with_digits(row) < with_digits(first) + 3


def _read(
    part: _Part, sheet: str, today: date, answers: ColumnChoices, prefix: str
) -> tuple[ColumnLayout, Rows]:
    _, header, body = part
    cells: dict[int, Sequence[str]] = {at: ("",) * len(body) for at in range(len(header))}
    cells |= enumerate(zip_longest(*(row.cells for row in body), fillvalue="")) if header else ()
    for at in range(len(header) - 1):
        if (
            {"-"} < set(cells[at]) <= {"+", "-", ""}
            and "+" in cells[at]
            and "spread" in fields_of(header[at + 1])
        ):
            # The spread's sign has a column of its own.
            cells[at], cells[at + 1] = ("",) * len(body), [*map(str.__add__, cells[at], cells[at + 1])]
    dated = [row for row in body if row.dates]
    if dated and not body[0].dates and not any(_has_figures(row.cells) for row in dated):
        cells[FOOTER] = (dated[0].dates[0],) * len(body)
    else:
        cells |= enumerate(zip_longest(*(row.dates[:9] for row in body), fillvalue=""), TITLE)
    cells |= {SHEET_NAME: (sheet,) * len(body)} if read_date(sheet, today) else {}
    layout, rows = lay_out(header, cells, today, answers), Rows()
    if header and headings.lacking(layout.taken):
        return layout, rows
    taken = {name: cells[at] for name, at in layout.taken.items()}
    taken |= {} if header else {"typed": [row.cells[0] for row in body]}
    # Merged cells give a date only on the first row of each night.
    day, carried = "", 2 * sum(map(bool, taken.get("date", ()))) <= len(body) + 1
    sparse = {at for at in cells if 2 * sum(map(bool, cells[at])) <= len(body)}
    width = max((at + 1 for at, heading in enumerate(header) if heading), default=MOST_COLUMNS)
    for at, (row, latest) in enumerate(zip(body, _latest_days(header, cells, today), strict=False)):
        own = {name: column[at] for name, column in taken.items()}
        written = day if _DITTO.fullmatch(own.get("date", "")) else own.get("date")
        own["date"] = day = written or (day if carried else "")
        if not row.is_title:
            shifted = _shifted_card(row.cells, layout.taken, sparse)
            rows.add(f"{prefix} {row.number}", own, next(filter(None, row.cells)), shifted, latest)
            if not shifted:
                rows.add_beside(f"{prefix} {row.number}", row.cells[width:])
        elif layout.taken.get("date", TITLE) < TITLE:
            rows.absent += bool(lines.name_in(own))
    # A formula that was never worked out is saved as nothing, or by some programs as 0.
    blank = {"", "0"} if sheet and len(rows.lines) > 2 else {""}
    for name in FIGURES[:3]:
        if name in taken and (rows.lines or rows.unusable) and set(taken[name]) <= blank:
            cause = f"That column has no figures. {FORMULAS}"
            return layout, Rows(
                [], [Unusable(f"{prefix} {body[0].number}", header[layout.taken[name]], cause)]
            )
    return layout, rows


def _latest_days(header: list[str], cells: Cells, today: date) -> Iterable[date]:
    """For each row, the latest that a date with no year can be. A `Year` or `Season` column sets that."""
    for at, heading in enumerate(header):
        if heading.casefold() in ("year", "season"):
            years: Iterable[str] = accumulate(cells[at], lambda above, year: year or above)
            return (last_day([f"{heading} {year}"], today) for year in years)
    return repeat(today)


def _shifted_card(row: list[str], taken: Mapping[str, int], sparse: set[int]) -> list[str]:
    """A name and figures that stand to one side of their columns, in a row with no card where one belongs.

    Those wholly in other columns must be in `sparse` ones, or they may be someone's totals for the season.
    """
    columns = [taken[field] for field in FIGURES[:3] if field in taken]
    if len(columns) < 3 or all(with_digits(row[at : at + 1]) for at in columns):
        return []
    for shift in range(1 - min(columns), len(row) - max(columns)):
        moved = [at + shift for at in columns]
        figures = [row[at] for at in moved]
        if not (found := _THREE_FIGURES.fullmatch(" ".join(figures))):
            continue
        points, won = int(found[1]), int(found[2])
        words = [cell for cell in row[: min(moved)] if any(map(str.isalpha, cell))]
        if words and 0 < 2 * won <= points <= 3 * won and (sparse & {*moved} or {*taken.values()} & {*moved}):
            return [words[-1], *figures]
    return []


def _require_only_names(rows: list[list[str]]) -> None:
    """Refuse a sheet with no header if another column of words, such as a town, would be read into names."""
    cards = [line for row in rows[:200] if lines.ends_in_a_card(line := "\t".join(row))]
    split = (re.findall(r'(?:"[^"]*"|[^\t,;|])+', lines.split_date(line)[1]) for line in cards)
    # A typed line has its figures in one cell with a name, as in `Fox, Renée 12/5 -32`.
    texts = [
        [cell.strip() for cell in row if _WORD.search(cell) and not with_digits([cell])] for row in split
    ]
    several = [cells for cells in texts if cells[1:]]
    long = sum(len(_WORD.findall(" ".join(cells))) > 2 for cells in several)
    repeated = any(2 * len(set(column)) < len(several) for column in zip(*several, strict=False))
    if 2 * len(several) > len(cards) > 1 and (2 * long > len(cards) or repeated):
        raise Refused(
            f"I can't tell which part of “{escape(', '.join(several[0]))}” is the name. "
            "Put a row of headings over the columns, like `Name,City,GP,Won,Spread`."
        )
