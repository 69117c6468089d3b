"""Everything that can be done to a table, besides taking a seat and making a move."""

from contextlib import suppress
from dataclasses import replace

from bot.runtime.errors import Refused
from bot.tables import seating
from bot.tables.finder import Finder
from bot.tables.model import Presence, Table
from bot.tables.service import TableService


class Operations:
    def __init__(self, tables: TableService, finder: Finder) -> None:
        self._tables = tables
        self._finder = finder

    async def forfeit(self, game_id: int, user_id: int) -> Table:
        """Resign on a person's behalf, unless they have no game there to lose."""

        def change(table: Table) -> Table:
            seat = table.seat_of(user_id)
            playing = table.open and seat is not None and table.seat(seat).presence is not Presence.QUIT
            return seating.resign(table, user_id) if playing else table

        return await self._tables.change(game_id, change)

    async def close(self, game_id: int, note: str) -> Table:
        """End a table with no winner and no loser. One that has ended stays as it is."""
        return await self._tables.change(game_id, lambda table: seating.close(table, note))

    async def end_for_admin(self, game_id: int, guild_id: int) -> Table:
        def change(table: Table) -> Table:
            if table.guild_id != guild_id or not table.open:
                raise Refused(
                    f"Game {game_id} is not under way in this server. Check the number on its message."
                )
            return seating.close(table, "An admin ended this game.")

        return await self._tables.change(game_id, change)

    async def unseal(self, event_id: int) -> None:
        """Let the cards of an event's games be shown."""
        for game_id in await self._finder.sealed_in(event_id):
            with suppress(Refused):
                await self._tables.change(game_id, lambda table: replace(table, sealed=False))
