"""Reading a page of a leaderboard."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from itertools import accumulate
from math import ceil

from bot.players.people import FORGOTTEN
from bot.standings.days import CalendarDay
from bot.standings.entries import Board, Entry, Period, Rating, WinsAndLosses, load
from db import Row, players
from db.reading import Source
from db.standings import listings
from db.standings.listings import Listing
from db.standings.results import STANDARD_POOL

PAGE_ROWS = 10
OWN_PAGE = -1


@dataclass(frozen=True, slots=True)
class BoardRow:
    """One row: a person or a partnership. Ties share a `place`, and the places after them are skipped."""

    place: int
    # 0 for a guest, or for someone who was erased.
    user_ids: tuple[int, ...]
    names: tuple[str, ...]
    entry: Entry

    @property
    def ranked(self) -> bool:
        return not isinstance(self.entry, Rating | WinsAndLosses) or self.entry.ranked


@dataclass(frozen=True, slots=True)
class BoardPage:
    """`number` counts from 0. `own` is the reader's row, wherever on the board it is."""

    lines: tuple[BoardRow, ...] = ()
    own: BoardRow | None = None
    number: int = 0
    pages: int = 1
    total: int = 0


def listing_at(
    guild_id: int, board: Board, season: int, day: CalendarDay | None, pool: str = STANDARD_POOL
) -> Listing:
    """Where a board's rows are for this season, or for this day if it follows the calendar."""
    periods = {Period.SEASON: season} | ({Period.DAY: day.id, Period.MONTH: day.month} if day else {})
    return Listing(guild_id, board.in_pool(pool), periods.get(board.period, 0))


async def read_page(
    source: Source, listing: Listing, number: int = 0, reader: int = 0, rows: int = PAGE_ROWS
) -> BoardPage:
    """A page past the end gives the last one, and `OWN_PAGE` gives the one that holds the reader's place."""
    ties = await listings.ties(source, listing)
    if not ties:
        return BoardPage()
    above = [0, *accumulate(tie["size"] for tie in ties)]
    pages = ceil(above[-1] / rows)

    def line(row: Row) -> BoardRow:
        people = [(row["user_id"], row["name"])]
        if row["partner_id"]:
            people.append((row["partner_user_id"], row["partner_name"]))
            people.sort(key=lambda person: person[0] or 0)
        return BoardRow(
            above[bisect_left(ties, -row["merit"], key=lambda tie: -tie["merit"])] + 1,
            tuple(user_id or 0 for user_id, _ in people),
            tuple(name or FORGOTTEN for _, name in people),
            load(Board.stored_as(listing.board).entry_type, row["detail"]),
        )

    account = await players.account(source, listing.guild_id, reader) if reader else None
    own = line(row) if account and (row := await listings.own_row(source, listing, account["id"])) else None
    if number == OWN_PAGE:
        number = (own.place - 1) // rows if own else 0
    number = min(number, pages - 1)
    first = bisect_right(above, number * rows) - 1
    found = await listings.rows_from(
        source, listing, ties[first]["merit"], number * rows - above[first], rows
    )
    return BoardPage(tuple(map(line, found)), own, number, pages, above[-1])
