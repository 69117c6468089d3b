"""The records of a server, as commands ask for them."""

from dataclasses import dataclass

from bot.services.daily.calendar import Calendar
from bot.services.daily.day import Day
from bot.services.daily.scorer import listing_of
from bot.services.errors import Refused
from bot.services.runtime.clock import Now
from bot.services.runtime.limits import Throttle
from bot.services.standings import export, stats
from bot.services.standings.boards import Page, read_page
from bot.services.standings.entries import Board
from db import Database, results
from db.standings import Listing


@dataclass(frozen=True, slots=True)
class Leaderboard:
    board: Board
    page: Page
    season: int
    latest_season: int
    # Set for the boards of the dailies.
    today: Day | None


class Standings:
    def __init__(self, db: Database, days: Calendar, now: Now) -> None:
        self._db = db
        self._days = days
        self._now = now
        self._exports = Throttle(now, burst=5, seconds_each=60)

    async def leaderboard(
        self, guild_id: int, board: Board, reader: int, page: int = 0, season: int | None = None
    ) -> Leaderboard:
        latest = await self.season(guild_id)
        season = _chosen(season, latest)
        today = None if board.seasonal else await self._days.today(guild_id)
        listing = listing_of(today, board) if today else Listing(guild_id, board, season)
        return Leaderboard(board, await read_page(self._db, listing, page, reader), season, latest, today)

    async def stats(self, guild_id: int, user_id: int, reader: int, season: int | None = None) -> stats.Stats:
        season = _chosen(season, await self.season(guild_id))
        return await stats.gather(self._db, await self._days.today(guild_id), season, user_id, reader)

    async def rating_changes(self, game_id: int) -> dict[int, tuple[int, int]]:
        """Before and after, for each seat whose rating a finished game moved."""
        rows = await results.of_game(self._db, game_id)
        return {
            row["seat"]: (row["rating_before"], row["rating_after"])
            for row in rows
            if row["rating_after"] is not None
        }

    async def export(self, guild_id: int) -> list[export.Sheet]:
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
        raise Refused(f"This server is in season {latest}. Leave out `season` to see it.")
    return season or latest
