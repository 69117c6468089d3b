"""Who may read the review of a finished game, and sharing one."""

from functools import partial
from typing import NamedTuple

from cachetools import LRUCache

from bot.ai import Mistake, explain
from bot.coaching.coach import think
from bot.coaching.decisions import Decision, recall
from bot.coaching.outline import Outline, ReviewPage, outline
from bot.runtime.clock import Now
from bot.runtime.errors import Refused
from bot.runtime.limits import Throttle
from bot.runtime.pool import WorkerPool
from bot.tables.model import Table
from db import Database, hashing
from db.coaching import shares

# An outline takes about 25 kB. Nothing is stored: one that has been dropped is worked out again.
REMEMBERED_OUTLINES = 32


class Guest(NamedTuple):
    """The right to read another seat's review. Only a shared message's button has the `key`."""

    seat: int
    key: int


class Share(NamedTuple):
    """A page of a review in a channel. `deal` and `held` are its `ReviewPage`."""

    game_id: int
    seat: int
    deal: int
    held: int
    channel_id: int


class Reviews:
    def __init__(self, db: Database, workers: WorkerPool, now: Now) -> None:
        self._db = db
        self._workers = workers
        self._throttle = Throttle(now, burst=5, seconds_each=15)
        self._outlines = LRUCache[tuple[int, int], Outline](REMEMBERED_OUTLINES)

    async def open(self, table: Table, user_id: int, guest: Guest | None = None) -> Outline:
        """A person's own review, or as a guest another's."""
        seat = guest.seat if guest else table.seat_of(user_id)
        if seat is None or (guest and guest != await self.invite(table, seat)):
            raise Refused("A review is for those who played the game. `/cribbage review` shows your latest.")
        if table.sealed:
            raise Refused(
                f"Others have yet to play the cards of game {table.id}. Ask when its event has closed."
            )
        if (found := self._outlines.get((table.id, seat))) is None:
            if wait := self._throttle.charge(user_id):
                raise Refused(f"That is a lot of reviews at once. Try again in {wait} seconds.")
            found = self._outlines[table.id, seat] = await think(self._workers, outline, table.game, seat)
        return found

    async def look_back(self, table: Table, review: Outline, place: ReviewPage) -> Mistake:
        """The coach's word on one decision."""
        return await think(
            self._workers, explain, *recall(table.game, Decision(table.id, review.seat, *place))
        )

    async def invite(self, table: Table, seat: int) -> Guest:
        return Guest(seat, await self._key("review", table.id, seat))

    async def slip_key(self, table: Table, decision: Decision) -> int:
        """The key on a shared slip. It includes the seed, as a restore can reuse a game's number."""
        return await self._key("slip", table.seed, *decision)

    async def is_shared(self, share: Share) -> bool:
        return await shares.exists(self._db, share)

    async def claim(self, share: Share) -> bool:
        """Note that a page is about to be posted. False if it has been already."""
        return await self._db.write(partial(shares.add, share=share))

    async def release(self, share: Share) -> None:
        """Undo `claim` for a post that did not arrive, so that it may be tried again."""
        await self._db.write(partial(shares.drop, share=share))

    async def _key(self, purpose: str, *parts: str | int) -> int:
        return int(hashing.keyed_hash(await hashing.own_key(self._db), purpose, *parts)[:12], 16)
