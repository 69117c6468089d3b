"""Which table does a person mean?"""

from contextlib import suppress

from bot.services.errors import BrokenGame, Refused
from bot.services.tables.model import Status, Table
from bot.services.tables.service import TableService
from db import Database, games


class Finder:
    def __init__(self, db: Database, tables: TableService) -> None:
        self._db = db
        self._tables = tables

    async def seated(self, user_id: int, channel_id: int | None = None) -> list[Table]:
        """The unfinished tables where a person sits, newest first: all, or those of a channel or thread."""
        rows = await games.seated_at(self._db, user_id)
        here = [
            row for row in rows if channel_id is None or channel_id in (row["channel_id"], row["thread_id"])
        ]
        return await self._readable([row["id"] for row in here])

    async def own(self, user_id: int, channel_id: int | None) -> Table:
        """The table that a typed move is for. From a DM, which has no channel, it is the one that waits."""
        tables = await self.seated(user_id, channel_id)
        if not tables:
            elsewhere = await self.seated(user_id)
            if elsewhere:
                raise Refused(f"You have no seat in this channel. Your game is in <#{elsewhere[0].place}>.")
            raise Refused("You are not in a game. Start one in a server with `/cribbage start`.")
        waiting = [table for table in tables if table.seat_of(user_id) in table.awaited]
        if len(waiting) > 1:
            places = " and ".join(f"<#{table.place}>" for table in waiting)
            raise Refused(f"It is your move in {places}. Use that hand's buttons, or type it in its channel.")
        return (waiting or tables)[0]

    async def open_in(self, guild_id: int, channel_id: int | None = None) -> list[Table]:
        return await self._readable(await games.open_in(self._db, guild_id, channel_id))

    async def finished(self, user_id: int, guild_id: int | None, game_id: int | None = None) -> Table:
        """A person's latest finished game, or one by number that they played or that is of this server."""
        game_id = game_id or await games.latest_finished(self._db, user_id, guild_id)
        if game_id is None:
            raise Refused("You have not finished a game here yet. Start one with `/cribbage start`.")
        table = await self._tables.get(game_id)
        if (not guild_id or table.guild_id != guild_id) and table.seat_of(user_id) is None:
            raise Refused(f"Game {game_id} is not from this server. Its number is on the table message.")
        if table.status is not Status.FINISHED:
            raise Refused(f"Game {game_id} has not been played to its end, so its cards are still secret.")
        if table.sealed:
            raise Refused(
                f"Others have yet to play the cards of game {game_id}. Ask when its event has closed."
            )
        return table

    async def of_event(self, event_id: int) -> list[Table]:
        """Every table that an event has opened, in its own order."""
        return await self._readable(await games.of_event(self._db, event_id))

    async def sealed_in(self, event_id: int) -> list[int]:
        return await games.sealed_in(self._db, event_id)

    async def _readable(self, game_ids: list[int]) -> list[Table]:
        tables = []
        for game_id in game_ids:
            with suppress(BrokenGame):
                tables.append(await self._tables.get(game_id))
        return tables
