"""Reading a page of a leaderboard."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from itertools import accumulate
from math import ceil

from bot.services.standings.entries import ENTRY_TYPES, Board, Entry, load
from db import Row, standings
from db.reading import Source
from db.standings import Listing

PAGE_ROWS = 10
FORGOTTEN = "Former player"


@dataclass(frozen=True, slots=True)
class Line:
    """One row: a person or a partnership. Ties share a `place`, and the places after them are skipped."""

    place: int
    user_ids: tuple[int, ...]
    names: tuple[str, ...]
    entry: Entry


@dataclass(frozen=True, slots=True)
class Page:
    """`number` counts from 0. `own` is the reader's row, wherever on the board it is."""

    lines: tuple[Line, ...] = ()
    own: Line | None = None
    number: int = 0
    pages: int = 1
    total: int = 0


async def read_page(
    source: Source, listing: Listing, number: int = 0, reader: int = 0, rows: int = PAGE_ROWS
) -> Page:
    """A page past the end gives the last one."""
    ties = await standings.ties(source, listing)
    if not ties:
        return Page()
    above = [0, *accumulate(tie["size"] for tie in ties)]
    pages = ceil(above[-1] / rows)
    number = min(number, pages - 1)

    def line(row: Row) -> Line:
        people = [(row["user_id"], row["name"]), (row["partner_id"], row["partner_name"])]
        return Line(
            above[bisect_left(ties, -row["merit"], key=lambda tie: -tie["merit"])] + 1,
            tuple(user_id for user_id, _ in people if user_id),
            tuple(name or FORGOTTEN for user_id, name in people if user_id),
            load(ENTRY_TYPES[Board(listing.board)], row["detail"]),
        )

    first = bisect_right(above, number * rows) - 1
    found = await standings.rows_from(
        source, listing, ties[first]["merit"], number * rows - above[first], rows
    )
    own = await standings.own_row(source, listing, reader) if reader else None
    return Page(tuple(map(line, found)), line(own) if own else None, number, pages, above[-1])
