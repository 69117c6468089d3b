"""Who has joined the open club.

Its players are rows of `players`, like a server's. A row there is off the boards until its owner joins,
so someone can play the club's dailies without being listed.
"""

from bot.players.people import Person
from bot.runtime.errors import Refused
from bot.runtime.places import OPEN_CLUB
from db import Database, Transaction, players
from db.standings import listings


class OpenClub:
    def __init__(self, db: Database, *, on: bool) -> None:
        self._db = db
        # False where the operator has turned it off. No screen may then speak of it.
        self.on = on

    def require_on(self) -> None:
        if not self.on:
            raise Refused("Whoever runs this bot has turned that off. `/cribbage start` opens a table.")

    async def has(self, user_id: int) -> bool:
        row = await players.account(self._db, OPEN_CLUB, user_id)
        return self.on and row is not None and not row["removed"]

    async def join(self, tx: Transaction, person: Person) -> None:
        await listings.set_removed(tx, await players.save_account(tx, OPEN_CLUB, *person), removed=False)

    async def leave(self, tx: Transaction, user_id: int) -> None:
        """Take someone off the club's boards. Their rating and streak are kept, in case they come back."""
        if row := await players.account(tx, OPEN_CLUB, user_id):
            await listings.set_removed(tx, row["id"], removed=True)
