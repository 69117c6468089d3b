"""Keeping the `club` leaderboard the same as the season's table."""

from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from bot.club.seasons import read_totals
from bot.events.model import FIRST_YEAR
from bot.runtime.notices import Notices
from bot.standings import entries
from bot.standings.entries import Board
from db import Database, Transaction
from db.club import cards
from db.standings import listings
from db.standings.listings import Listing


class BoardDue(NamedTuple):
    """A season's cards have changed, so its `club` leaderboard must be counted again."""


class ClubBoard:
    """Recounts the `club` board. That is slow, so `outdate` marks it and `catch_up` counts later."""

    def __init__(self, db: Database, notices: Notices) -> None:
        self._db = db
        self._notices = notices

    async def outdate(self, tx: Transaction, guild_id: int, seasons: Iterable[int]) -> None:
        await cards.want_board(tx, guild_id, seasons)
        self._db.after_commit(partial(self._notices.publish, BoardDue()))

    async def catch_up(self, guild_id: int | None = None) -> None:
        """Count every season that is marked, in one server or in all."""
        while due := await cards.next_board(self._db, guild_id):
            await self._count(*due)

    async def _count(self, guild_id: int, season: int, revision: int) -> None:
        listing = Listing(guild_id, Board.CLUB, season)
        # The years from before the server's first season are on no leaderboard.
        totals = (await read_totals(self._db, guild_id, season)).by_person if season < FIRST_YEAR else {}
        wanted = {person_id: entries.dump(total.entry) for person_id, total in totals.items()}
        async with self._db.transaction() as tx:
            if not await cards.board_counted(tx, guild_id, season, revision):
                return
            shown = {row["player_id"]: row["detail"] for row in await listings.every_row(tx, listing)}
            await listings.drop(tx, listing, [(person_id, 0) for person_id in shown.keys() - wanted.keys()])
            changed = [person_id for person_id in wanted if shown.get(person_id) != wanted[person_id]]
            rows = [(person_id, 0, totals[person_id].entry.merit, wanted[person_id]) for person_id in changed]
            await listings.put(tx, listing, rows)
