"""The headings that clubs put over their columns, and where in a sheet they stand."""

import re
from collections.abc import Collection, Sequence
from functools import lru_cache
from itertools import pairwise, zip_longest

# The fields of a card, each with its headings in lower case and without spaces. A heading that is under two
# fields, such as `GP`, is settled by its cells or asked. A new field also needs `LABELS` and `from_cells`.
_HEADINGS = {
    "date": "date nightdate gamedate playdate dateplayed eventdate meetingdate playedon dt night day week "
    "timestamp",
    "name": "playername playersname fullname yourname name membername player member names players who "
    "entrant competitor participant",
    "first": "firstname first givenname forename fname",
    "last": "lastname last surname familyname lname",
    "points": "gamepoints gamepts gamepoint gamespoints gmpts gpts gp points pts score total",
    "won": "gameswon gamewins gamewon gmswon gmwon gw won wins win w games wl record",
    "spread": "spread spreadpoints spreadpts netspread pointspread netpoints netpts net +- plusminus sp spr "
    "sprd sprdpts diff margin spread+- netpointspread netsprd ptspread ptsprd",
    "games": "gamesplayed games played gms gp",
    "lost": "gameslost lost losses l",
    "plus": "pluspoints plusspread pluspts plus + spread+ spreadfor pointsfor",
    "minus": "minuspoints minusspread minuspts minus - spread- spreadagainst pointsagainst",
    "card": "card scorecard result score gpw gpgw ptswins pointswins",
    "nights": "nights nightsplayed weeks weeksplayed",
}
FIELDS = tuple(_HEADINGS)
FIGURES = ("points", "won", "spread", "card")
# The words that can stand in brackets after `Date`.
_STILL_THE_NIGHT = re.compile("[dmy]+|day|month|year|of|play|played|night|game|event|meeting|utc|e|g")

Rows = Sequence[list[str]]


@lru_cache(maxsize=4096)
def fields_of(heading: str) -> frozenset[str]:
    """The fields that a heading could mean. `Total Game Pts.` is points, and `$ Won` is none."""
    text = heading[:40].casefold().replace("±", "+-").replace("−", "-").replace("+ p", "plus p")
    note = re.findall(r"[^\W\d]+", "".join(re.findall(r"[(\[].*", text)))
    text = re.sub(r"(?<=[a-z]) *[(\[](?![-+][)\]]).*|^(?:total|final|no\.? of|number of) ", "", text)
    plain = re.sub(r"^#|[^-+\w$£€%#]|_|-(?=\w)", "", text)
    fields = frozenset(field for field, headings in _HEADINGS.items() if f" {plain} " in f" {headings} ")
    return fields if all(map(_STILL_THE_NIGHT.fullmatch, note)) else fields - {"date"}


def lacking(fields: Collection[str]) -> list[str]:
    """The fields that a card needs besides these."""
    has = {*fields, *(["name"] if "first" in fields or "last" in fields else [])}
    has |= {"spread"} if {"plus", "minus"} <= has else set()
    has |= set(FIGURES) if "card" in has else set()
    return [field for field in ("name", "points", "won", "spread") if field not in has]


def is_header(row: list[str], *, named: bool = False) -> bool:
    known = [fields for cell in row if (fields := fields_of(cell))] if row[1:] else []
    needed = [FIGURES, ("name", "first", "last")] if named else [FIGURES]
    # `Players, 24, Games, 9` is a title.
    enough = len(known) > 2 or (len(known) == 2 and not any(map(str.isdecimal, row)))
    return enough and all(any(not fields.isdisjoint(kind) for fields in known) for kind in needed)


def first_header(rows: Rows) -> int | None:
    """The first row of known headings, or else a row of any words that has figures under it."""
    known = (at for at, row in enumerate(rows) if is_header(row))
    unknown = (
        at
        for at, (row, below) in enumerate(pairwise(rows[:50]))
        if sum(map(bool, row)) > 3 and not with_digits(row) and with_digits(below) > 2
    )
    return next(known, next(unknown, None))


def header_at(rows: Rows, at: int) -> list[str]:
    """The header at a row, joined with the row above or below if that helps: `Game` over `Points`."""
    pairs = [rows[top : top + 2] for top in (at, at - 1) if 0 <= top < len(rows) - 1]
    headers = [rows[at], *(_joined(upper, lower) for upper, lower in pairs if not with_digits(upper + lower))]
    return max(headers, key=lambda header: len({field for cell in header for field in fields_of(cell)}))


def _joined(upper: list[str], lower: list[str]) -> list[str]:
    header, group = [], ""
    for above, below in zip_longest(upper, lower, fillvalue=""):
        # A cell that is merged across columns holds its text in the first.
        group = above or group
        readings = (f"{group} {below}", below, above) if below else ()
        header.append(next(filter(fields_of, readings), below or above))
    return header


def table_starts(rows: Rows, start: int) -> list[int]:
    """The column at which each table begins, where several stand side by side with names of their own."""
    header, names = header_at(rows, start), _name_columns(rows, start)
    starts = [0]
    for left, right in pairwise(names):
        if gaps := [at for at in range(left, right) if not header[at]]:
            starts.append(gaps[-1])
        elif not lacking({field for heading in header[left:right] for field in fields_of(heading)}):
            starts.append(right - 1 if "date" in fields_of(header[right - 1]) else right)
    # A table that begins lower down the sheet is set apart by an empty column.
    top = rows[: start + 60]
    lower = (at for at in range(start + 1, len(top)) if is_header(top[at], named=True))
    every_name = sorted({*names, *(column for at in lower for column in _name_columns(top, at))})
    for left, right in pairwise(every_name):
        gaps = [at for at in range(left, right) if not any(any(row[at : at + 1]) for row in top[start:])]
        starts += [] if left in names and right in names else gaps[-1:]
    return sorted(set(starts))


def _name_columns(rows: Rows, at: int) -> list[int]:
    below = [row for row in rows[at + 1 : at + 9] if with_digits(row)]
    return [
        column
        for column, heading in enumerate(header_at(rows, at))
        if "name" in fields_of(heading)
        and any(re.search(r"[^\W\d]", "".join(row[column : column + 1])) for row in below)
    ]


def with_digits(cells: Sequence[str]) -> int:
    """How many of the cells have a digit."""
    return sum(any(map(str.isdigit, cell)) for cell in cells)
