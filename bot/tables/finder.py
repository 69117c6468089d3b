"""Which table does a person mean?"""

import math
from collections.abc import Sequence
from contextlib import suppress

from cachetools import LRUCache

from bot.ai import Level
from bot.runtime.erasure import PersonErased
from bot.runtime.errors import BrokenGame, Refused
from bot.runtime.limits import REMEMBERED_PEOPLE, TABLES_PER_PERSON
from bot.runtime.places import NO_SERVER, OPEN_CLUB
from bot.tables.model import Status, Table
from bot.tables.policy import Where
from bot.tables.service import TableService
from db import Database
from db.tables import games


class Finder:
    def __init__(self, db: Database, tables: TableService) -> None:
        self._db = db
        self._tables = tables
        # For each person, the games that they opened, newest first, and the channel where they did.
        self._opened: LRUCache[int, dict[int, int | None]] = LRUCache(REMEMBERED_PEOPLE)

    async def seated(self, user_id: int, channel_id: int | None = None) -> list[Table]:
        """The unfinished tables where a person sits, newest first: all, or those of a channel or thread."""
        rows = await games.seated_at(self._db, user_id)
        here = [
            row for row in rows if channel_id is None or channel_id in (row["channel_id"], row["thread_id"])
        ]
        return await self._readable([row["id"] for row in here])

    async def awaiting(self, user_id: int) -> list[Table]:
        """The games that wait for a person's move, the most pressing first."""
        tables = [table for table in await self.seated(user_id) if table.awaits(user_id)]
        return sorted(tables, key=lambda table: self._tables.deadline(table) or math.inf)

    async def invitations(self, user_id: int) -> list[Table]:
        return await self._readable(await games.invited_to(self._db, user_id))

    def note_opened(self, user_id: int, game_id: int, channel_id: int | None) -> None:
        """A person has looked at a game, or moved in it, from this channel."""
        earlier = [(other, at) for other, at in self._opened.get(user_id, {}).items() if other != game_id]
        self._opened[user_id] = dict([(game_id, channel_id), *earlier[:TABLES_PER_PERSON]])

    def last_opened(self, user_id: int, tables: Sequence[Table]) -> Table | None:
        """Which of these tables the person used last. This is not remembered across a restart."""
        by_id = {table.id: table for table in tables}
        return next((by_id[opened] for opened in self._opened.get(user_id, ()) if opened in by_id), None)

    async def is_on_screen(self, user_id: int, table: Table) -> bool:
        """Whether the person is probably looking at this table: they used it last, or it is their only one
        and began after the last that they used had ended."""
        opened: list[int] = [*self._opened.get(user_id, {})]
        if table.id in opened:
            return table.id == opened[0]
        if len(await games.seated_at(self._db, user_id)) > 1:
            return False
        return all((last.ended_at or 0) <= table.created_at for last in await self._readable(opened[:1]))

    def forget_person(self, erased: PersonErased) -> None:
        self._opened.pop(erased.user_id, None)

    async def at_hand(self, user_id: int, channel_id: int | None) -> list[Table]:
        """A person's games in a channel, and any that they opened from it. The last opened comes first."""
        opened = self._opened.get(user_id, {})
        tables = [
            table
            for table in await self.seated(user_id)
            if channel_id in (None, table.channel_id, table.place, opened.get(table.id))
        ]
        last = self.last_opened(user_id, tables)
        return sorted(tables, key=lambda table: table is not last)

    async def require_at_hand(self, user_id: int, channel_id: int | None) -> list[Table]:
        if tables := await self.at_hand(user_id, channel_id):
            return tables
        if elsewhere := await self.seated(user_id):
            where = (
                ""
                if elsewhere[0].policy.shown is not Where.IN_SERVER
                else f" Your game is in <#{elsewhere[0].place}>."
            )
            raise Refused(f"You have no seat in this channel.{where} `/cribbage games` opens it from here.")
        raise Refused("You are not in a game. Start one with `/cribbage start`.")

    async def has_played(self, user_id: int) -> bool:
        """Whether a person has ever had a seat."""
        return await games.has_sat(self._db, user_id)

    async def last_level(self, user_id: int) -> Level:
        """The computer that a person last played, or for a newcomer the gentlest."""
        return Level(await games.last_level(self._db, user_id) or Level.BEGINNER)

    async def open_in(
        self, guild_id: int, channel_id: int | None = None, *, lobbies_only: bool = False
    ) -> list[Table]:
        return await self._readable(await games.open_in(self._db, guild_id, channel_id, lobbies_only))

    async def finished(
        self, user_id: int, guild_id: int | None, game_id: int | None = None, *, shared: bool = False
    ) -> Table:
        """A person's latest finished game, or one by number: theirs, this server's, or `shared` with them."""
        game_id = game_id or await games.latest_finished(self._db, user_id, guild_id or None)
        game_id = game_id or await games.latest_finished(self._db, user_id, NO_SERVER, or_in=OPEN_CLUB)
        if game_id is None:
            raise Refused("You have not finished a game here yet. Start one with `/cribbage start`.")
        table = await self._tables.get(game_id)
        if not shared and (not guild_id or table.guild_id != guild_id) and table.seat_of(user_id) is None:
            raise Refused(f"Game {game_id} is neither yours nor this server's. Check its number.")
        if table.status is Status.CANCELLED:
            raise Refused(f"Game {game_id} has no cards to show. {table.note}")
        if table.status is not Status.FINISHED:
            raise Refused(f"Game {game_id} has not been played to its end, so its cards are still secret.")
        if table.sealed:
            raise Refused(
                f"Others have yet to play the cards of game {game_id}. Ask when its event has closed."
            )
        return table

    async def sequel(self, game_id: int) -> Table | None:
        """A game's rematch or its match's next game, if one is on offer or has begun."""
        sequel_id = await games.rematch_of(self._db, game_id)
        return next(iter(await self._readable([sequel_id] if sequel_id else [])), None)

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
