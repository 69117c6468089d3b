"""The corrections that an admin makes, each in a transaction of its own, and finding whom they are about."""

import re
from typing import NamedTuple

from bot.players.people import Person
from bot.runtime.errors import Refused
from bot.standings.changes import Results
from bot.standings.corrections import Correction, CorrectionKind
from bot.standings.recount import Recounts
from bot.standings.result import Result
from db import Database
from db.reading import Source
from db.standings import listings
from db.standings import results as rows

# As the list of names and the CSV give it, or as Discord copies or mentions it.
_ID = re.compile(r"(?:id:|<@!?)?([0-9]{15,19})>?|id:([0-9]{1,14})")
_MOST_NAMES = 1000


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

    async def members(self, guild_id: int, part: str, limit: int) -> list[Person]:
        """The people, present or departed, whose name on the boards holds this text."""
        return [Person(*row) for row in await listings.names_like(self._db, guild_id, part.strip(), limit)]

    async def named(self, guild_id: int, text: str) -> int:
        """The id of the one person on the boards whom this id, name or part of a name means."""
        text = text.strip()
        if (found := _ID.fullmatch(text)) and (user_id := int(found[1] or found[2])) < 2**63:
            return user_id
        text = text.removeprefix("@")
        people = await self.members(guild_id, text, _MOST_NAMES)
        people = [one for one in people if one.name.casefold() == text.casefold()] or people
        if len(people) != 1:
            cause = "More than one person on the boards has" if people else "Nobody on the boards has"
            raise Refused(f"{cause} that name. Pick from the list that opens as you type `name`.")
        return people[0].id

    async def member(self, guild_id: int, user_id: int) -> Member:
        db, name = self._db, await _name(self._db, guild_id, user_id)
        games = await rows.of_user(db, guild_id, await rows.season(db, guild_id), user_id)
        return Member(Person(user_id, name), len(games), await listings.is_removed(db, guild_id, user_id))

    async def void(self, guild_id: int, game_id: int, by: Person) -> Correction:
        async with self._db.transaction() as tx:
            result = await self._results.void(tx, guild_id, game_id, by)
        return Correction(CorrectionKind.VOID, by.name, result)

    async def remove(self, guild_id: int, user_id: int, by: Person, *, void: bool) -> Correction:
        async with self._db.transaction() as tx:
            name = await _name(tx, guild_id, user_id)
            voided = await self._results.remove(tx, guild_id, user_id, by, void=void)
        return Correction(CorrectionKind.REMOVE, by.name, member=name, number=voided)

    async def recounted(self, guild_id: int) -> None:
        """Returns once the server's ratings and boards follow from its results again."""
        await self._recounts.run_due(guild_id)

    async def put_back(self, guild_id: int, user_id: int, by: Person) -> Correction:
        async with self._db.transaction() as tx:
            name = await _name(tx, guild_id, user_id)
            await self._results.put_back(tx, guild_id, user_id, by)
        return Correction(CorrectionKind.PUT_BACK, by.name, member=name)


async def _name(source: Source, guild_id: int, user_id: int) -> str:
    if name := await listings.name_of(source, guild_id, user_id):
        return name
    raise Refused("They are on none of this server's boards, so there is nothing to change.")
