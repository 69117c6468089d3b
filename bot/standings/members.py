"""Finding the member whom an admin means, who may have left the server."""

import re
from typing import NamedTuple

from bot.players.people import Person
from bot.runtime.errors import Refused
from bot.standings.changes import account_on_boards
from db import Database, players
from db.standings import results as rows

# As the list of names and the CSV give it, or as Discord copies or mentions it.
_ID = re.compile(r"(?:id:|<@!?)?([0-9]{15,19})>?|id:([0-9]{1,14})")
_MOST_NAMES = 1000


class Member(NamedTuple):
    """Someone who may be taken off the boards, with how many of their games stand this season."""

    person: Person
    games: int
    removed: bool


class Members:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def like(self, guild_id: int, part: str, limit: int) -> list[Person]:
        """The people, present or departed, whose name on the boards holds this text."""
        return [Person(*row) for row in await players.accounts_like(self._db, guild_id, part.strip(), limit)]

    async def named(self, guild_id: int, text: str) -> int:
        """The id of the one person on the boards whom this id, name or part of a name means."""
        text = text.strip()
        if (found := _ID.fullmatch(text)) and (user_id := int(found[1] or found[2])) < 2**63:
            return user_id
        text = text.removeprefix("@")
        people = await self.like(guild_id, text, _MOST_NAMES)
        people = [person for person in people if person.name.casefold() == text.casefold()] or people
        if len(people) != 1:
            cause = "More than one person on the boards has" if people else "Nobody on the boards has"
            raise Refused(f"{cause} that name. Pick from the list that opens as you type `name`.")
        return people[0].id

    async def member(self, guild_id: int, user_id: int) -> Member:
        db, account = self._db, await account_on_boards(self._db, guild_id, user_id)
        games = await rows.of_user(db, guild_id, await rows.season(db, guild_id), user_id)
        return Member(Person(user_id, account["account_name"]), len(games), bool(account["removed"]))
