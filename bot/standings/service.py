"""A server's leaderboards, stats and exports, as commands ask for them."""

from dataclasses import dataclass

from bot.runtime.clock import Now
from bot.runtime.errors import Refused
from bot.runtime.limits import Throttle
from bot.standings import export, stats
from bot.standings.boards import PAGE_ROWS, BoardPage, listing_at, read_page
from bot.standings.correction_log import CorrectionsPage, read_corrections
from bot.standings.days import CalendarDay, Days
from bot.standings.entries import POOLS, Board, Period
from bot.standings.export import ExportFile
from bot.standings.rivalry import Rivalries
from bot.standings.stats import Stats
from db import Database, players
from db.standings import correction_log, listings, results
from db.standings.results import STANDARD_POOL


@dataclass(frozen=True, slots=True)
class Leaderboard:
    board: Board
    page: BoardPage
    season: int
    latest_season: int
    # The running day, for the boards of the dailies.
    today: CalendarDay | None
    pool: str = STANDARD_POOL
    # The pools, other than the standard one, that have ratings this season.
    pools: tuple[str, ...] = ()
    # For a board of a day or a month: which one this is, and the nearest others that can be opened.
    period: int = 0
    earlier: int | None = None
    later: int | None = None
    # Set if this is the board of a day that has closed.
    closed_day: CalendarDay | None = None
    corrected: bool = False
    guild_id: int = 0
    # Whether it is a server's board that is being read outside that server.
    away: bool = False


class Boards:
    def __init__(self, db: Database, days: Days, now: Now) -> None:
        self._db = db
        self._days = days
        self._now = now
        self.rivalries = Rivalries(db)
        self._exports = Throttle(now, burst=5, seconds_each=60)

    async def leaderboard(
        self,
        guild_id: int,
        board: Board,
        reader: int,
        page: int = 0,
        season: int | None = None,
        pool: str = STANDARD_POOL,
        period: int = 0,
        rows: int = PAGE_ROWS,
    ) -> Leaderboard:
        """A page of a board. `period` is an earlier day's id or month, for a board that has them."""
        db, latest = self._db, await self.season(guild_id)
        season, pool = _chosen(season, latest), pool if board.pooled else STANDARD_POOL
        today = None if board.seasonal else await self._days.today(guild_id)
        running = listing = listing_at(guild_id, board, season, today, pool)
        earlier = later = closed_day = None
        if board.period in (Period.DAY, Period.MONTH):
            listing = running._replace(period=period or running.period)
            earlier, later = await listings.neighbours(db, listing)
            if listing != running:
                later = later or running.period
                if board.period is Period.DAY:
                    closed_day = await self._days.stored(guild_id, period)
        pools = [
            other
            for other in POOLS[1:]
            if await listings.has_rows(db, listing_at(guild_id, Board.RATING, season, None, other))
        ]
        return Leaderboard(
            board,
            await read_page(db, listing, page, reader, rows),
            season,
            latest,
            today,
            pool,
            tuple(pools),
            listing.period,
            earlier,
            later,
            closed_day,
            await correction_log.count(db, guild_id) > 0,
            guild_id,
        )

    async def stats(self, guild_id: int, user_id: int, reader: int, season: int | None = None) -> Stats:
        """A person's stats in a server or, with `NO_SERVER`, in their private games."""
        if not guild_id:
            return await stats.gather(self._db, guild_id, None, 1, user_id, reader)
        season = _chosen(season, await self.season(guild_id))
        return await stats.gather(
            self._db, guild_id, await self._days.today(guild_id), season, user_id, reader
        )

    async def rating_changes(self, game_id: int) -> dict[int, tuple[int, int]]:
        """Before and after, for each seat whose rating a finished game moved."""
        rows = await results.of_game(self._db, game_id)
        return {
            row["seat"]: (row["rating_before"], row["rating_after"])
            for row in rows
            if row["rating_after"] is not None
        }

    async def corrections(self, guild_id: int, page: int = 0) -> CorrectionsPage:
        return await read_corrections(self._db, guild_id, page)

    async def name_of(self, guild_id: int, user_id: int) -> str | None:
        """A member's name on this server's boards, or None if they have never been on them."""
        return await players.account_name(self._db, guild_id, user_id)

    async def export(self, guild_id: int) -> list[ExportFile]:
        if wait := self._exports.charge(guild_id):
            raise Refused(f"This server has just had several exports. Try again in {wait} seconds.")
        if sheets := await export.sheets(self._db, guild_id):
            return sheets
        raise Refused("There is nothing to export yet. Results appear when a game or a daily is finished.")

    async def season(self, guild_id: int) -> int:
        return await results.season(self._db, guild_id)

    async def end_season(self, guild_id: int, season: int) -> None:
        """Start the season after this one. Naming it keeps a second tap from ending another."""
        async with self._db.transaction() as tx:
            if await results.season(tx, guild_id) != season:
                raise Refused(
                    f"Season {season} has already ended. `/cribbage leaderboard` shows the new one."
                )
            await results.start_season(tx, guild_id, season + 1, self._now())


def _chosen(season: int | None, latest: int) -> int:
    if season and season > latest:
        raise Refused(f"This is season {latest}. Leave out `season` to see it.")
    return season or latest
