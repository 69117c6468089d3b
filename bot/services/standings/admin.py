"""The corrections that an admin makes. Each returns once the ratings and boards have been recounted."""

from typing import NamedTuple

from bot.services.errors import Refused
from bot.services.people import Person
from bot.services.standings.changes import Results
from bot.services.standings.recount import Recounts
from bot.services.standings.result import Result
from db import Database, standings
from db import results as rows


class Member(NamedTuple):
    """Someone who may be taken off the boards, with how many of their games stand this season."""

    person: Person
    games: int
    removed: bool


class Corrections:
    def __init__(self, db: Database, results: Results, recounts: Recounts) -> None:
        self._db = db
        self._results = results
        self._recounts = recounts

    async def result(self, guild_id: int, game_id: int) -> Result:
        return await self._results.standing(self._db, guild_id, game_id)

    async def member(self, guild_id: int, user_id: int) -> Member:
        db = self._db
        if (name := await standings.name_of(db, guild_id, user_id)) is None:
            raise Refused("They are on none of this server's boards, so there is nothing to remove.")
        games = await rows.of_user(db, guild_id, await rows.season(db, guild_id), user_id)
        return Member(Person(user_id, name), len(games), await standings.is_removed(db, guild_id, user_id))

    async def void(self, guild_id: int, game_id: int, by: Person) -> Result:
        async with self._db.transaction() as tx:
            result = await self._results.void(tx, guild_id, game_id, by)
        await self._recounts.run_due(guild_id)
        return result

    async def remove(self, guild_id: int, user_id: int, by: Person, *, void: bool) -> int:
        """Returns how many games it voided."""
        async with self._db.transaction() as tx:
            voided = await self._results.remove(tx, guild_id, user_id, by, void=void)
        if voided:
            await self._recounts.run_due(guild_id)
        return voided

    async def put_back(self, guild_id: int, user_id: int, by: Person) -> None:
        async with self._db.transaction() as tx:
            await self._results.put_back(tx, guild_id, user_id, by)
