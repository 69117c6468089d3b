"""Which column holds each field of a card. If two columns could, and they differ, the organiser is asked."""

import re
import zlib
from collections.abc import Mapping, Sequence
from datetime import date
from itertools import islice, product
from typing import NamedTuple

from bot.club.reading.dates import read_date
from bot.club.reading.doubts import Cells, doubts
from bot.club.reading.files import MOST_COLUMNS
from bot.club.reading.headings import FIELDS, FIGURES, fields_of, lacking

# Positions past the last column, for a date in each title over the cards, under them or in the sheet's name.
TITLE, FOOTER, SHEET_NAME = MOST_COLUMNS, MOST_COLUMNS + 10, MOST_COLUMNS + 20
# The organiser's answer when a field has no column.
NO_COLUMN = 999

_NAMES = {"name", "first", "last"}

# The organiser's answers: by a layout's `key`, the position of each field's column.
ColumnChoices = Mapping[int, Mapping[str, int]]


class Column(NamedTuple):
    heading: str
    example: str
    # The fields that its cells could be, whatever its heading.
    holds: list[str]


class ColumnQuestion(NamedTuple):
    """A field that must be asked about, and the columns that it can be."""

    field: str
    among: list[int]


class ColumnLayout(NamedTuple):
    """How a table's columns are read. Tables with the same headings have the same `key`, and with none 0."""

    key: int
    columns: dict[int, Column]
    taken: dict[str, int]
    asked: ColumnQuestion | None

    def answer_name(self, field: str, position: int) -> str:
        """The key that an answer is remembered by. For a date in a title, it says where dates were."""
        outside = [str(at) for at in self.columns if at >= TITLE]
        return " ".join([field, *outside]) if field == "date" and position >= TITLE else field


def lay_out(header: list[str], cells: Cells, today: date, answers: ColumnChoices) -> ColumnLayout:
    """Decide which column holds each field, or which field must be asked about. Under `Name, GP, Won, Wins,
    Spread` it asks which is the games won, unless only one fits the points."""
    key = zlib.crc32("\t".join(header).rstrip().casefold().encode(errors="replace"))
    columns = {at: _column("".join(header[at : at + 1]), cells[at], today) for at in cells}
    layout = ColumnLayout(key, columns, {}, None)
    said = {
        name.split()[0]: at
        for name, at in answers.get(key, {}).items()
        if (at in columns or at == NO_COLUMN) and name == layout.answer_name(name.split()[0], at)
    }
    claimed = set(said.values()) - {NO_COLUMN}
    possible = {field: [at for at in _possible(field, columns) if at not in claimed] for field in FIELDS}
    if possible["card"] and not possible["points"]:
        possible["won"] = []
    if possible["first"] and possible["last"]:
        possible["name"] = []
    possible |= {field: [at] if at in columns else [] for field, at in said.items()}
    pairs = product(possible["points"], possible["won"])
    if fitting := [pair for pair in pairs if _points_fit_wins(*(cells[at] for at in pair))]:
        possible["points"], possible["won"] = (sorted(set(side)) for side in zip(*fitting, strict=True))
        possible["card"] = []
    taken, asked = layout.taken, []
    for field in FIELDS:
        free = [at for at in possible[field] if at not in taken.values()]
        if free and free[0] != NO_COLUMN:
            taken[field] = free[0]
            if any(at == NO_COLUMN or _differ(field, cells[free[0]], cells[at], today) for at in free[1:]):
                asked.append((field, free))
    spare = {
        field: [at for at in columns if field in columns[at].holds and at not in taken.values()]
        for field in FIELDS
    }
    for field in lacking(taken) if header else ():
        halves = ("plus", "minus") if field == "spread" and field in said else (field,)
        asked += [(half, spare[half]) for half in halves if half not in taken]
    if header and not asked:
        gaps = [at for at in range(len(header)) if not (header[at] or columns[at].example)]
        for field, others in doubts(taken, spare, cells, gaps):
            if field not in said:
                asked.append((field, [*([taken[field]] if field in taken else []), *others]))
    return layout._replace(asked=ColumnQuestion(*asked[0]) if asked else None)


def _possible(field: str, columns: Mapping[int, Column]) -> list[int]:
    """The columns that could hold a field, going by their headings and their cells."""
    headed = [at for at in columns if field in fields_of(columns[at].heading)]
    holding = [at for at in columns if field in columns[at].holds]
    if both := [at for at in headed if at in holding]:
        return both
    if field != "date":
        # A figure's column that is empty is still taken, so that the organiser is told of it.
        return [at for at in headed if field in FIGURES[:3] and not columns[at].example]
    outside = [at for at in holding if at >= TITLE and at != FOOTER]
    unreadable = [at for at in headed if columns[at].example]
    # Dates under an unknown heading may be birthdays, and one under the cards may be the next night's.
    return outside or ([*holding, NO_COLUMN] if holding else unreadable)


def _column(heading: str, cells: Sequence[str], today: date) -> Column:
    """Describe a column. It can hold any field that at least half of its first cells could be."""
    examples = list(islice(filter(None, cells), 40))
    kinds = [_can_be(cell, "date" in fields_of(heading) or not heading, today) for cell in examples]
    holds = [field for field in FIELDS if 2 * sum(field in kind for kind in kinds) >= len(kinds) > 0]
    usual = [cell for cell, kind in zip(examples, kinds, strict=True) if not kind.isdisjoint(holds)]
    return Column(heading, next(iter(usual + examples), ""), holds)


def _can_be(cell: str, for_dates: bool, today: date) -> set[str]:
    """The fields that a cell could be. Unless `for_dates`, `45937` is a number and `13/6` a card."""
    if (for_dates or not re.fullmatch(r"[\d.]{1,7}|\d+[-/]\d+(?: .*)?", cell)) and read_date(cell, today):
        return {"date"}
    if re.match(r"\d+ ?[-/] ?\d", cell):
        return {"card", "won"} if "-" in cell[:4] and len(cell) < 8 else {"card"}
    if re.search(r"[^\W\d_]", cell.replace("E+", "")):
        # Where a figure would stand, a word says that someone was away.
        return _NAMES if not re.fullmatch(r"(?i)absent|abs|away|dnp|n/?a|x|#.*", cell) else set(FIGURES[:3])
    return set(FIELDS) - _NAMES - {"date", "card"}


def _points_fit_wins(points: Sequence[str], wins: Sequence[str]) -> bool:
    """Whether three rows in four have 2 or 3 game points for each win."""
    pairs = [pair for pair in islice(zip(points, wins, strict=True), 500) if all(map(str.isdecimal, pair))]
    return 4 * sum(2 * int(won) <= int(made) <= 3 * int(won) for made, won in pairs) >= 3 * len(pairs) > 0


def _differ(field: str, cells: Sequence[str], others: Sequence[str], today: date) -> bool:
    """Whether two columns disagree. Two dates disagree only if they have no reading in common."""
    if field != "date":
        return cells != others
    pairs = ([read_date(cell, today) or () for cell in pair] for pair in set(zip(cells, others, strict=True)))
    return any(when != other and not {*when} & {*other} - {None} for when, other in pairs)
