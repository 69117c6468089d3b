"""Who may ask the coach what, and when."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from bot.ai import Advice, Review, advise, rank_options, review
from bot.rules import Cards, Phase, Rules
from bot.services.errors import Refused
from bot.services.runtime.clock import Now
from bot.services.runtime.limits import Throttle
from bot.services.runtime.pool import WorkerPool
from bot.services.runtime.worker import WorkerLost
from bot.services.tables import seating
from bot.services.tables.finder import Finder
from bot.services.tables.model import Table

_T = TypeVar("_T")

# Given who asks and the cards that they ask about. Raises `Refused` to withhold the advice.
Guard = Callable[[int, Cards], Awaitable[None]]


class Coach:
    def __init__(self, finder: Finder, thinker: WorkerPool, now: Now) -> None:
        self.guards: list[Guard] = []
        self._finder = finder
        self._workers = thinker
        self._reviews = Throttle(now, burst=5, seconds_each=15)

    async def advise(
        self, user_id: int, cards: Cards, own_crib: bool, scores: tuple[int, int], rules: Rules
    ) -> Advice:
        for table in await self._finder.seated(user_id):
            if (
                table.rated
                and table.game.phase is Phase.DISCARD
                and table.seat_of(user_id) in table.game.waiting
            ):
                raise Refused(
                    f"Your rated hand in <#{table.place}> is waiting for a discard. Ask me after that."
                )
        for guard in self.guards:
            await guard(user_id, cards)
        return await self._think(advise, cards, own_crib, *scores, rules)

    async def hint(self, table: Table, user_id: int) -> Advice:
        seat = seating.seat_of(table, user_id)
        seating.require_playing(table)
        if table.rated:
            raise Refused("A rated game has no hints. For a friendly one, use `/cribbage start hints:True`.")
        return await self._think(rank_options, table.view(seat))

    async def review(self, table: Table, user_id: int) -> Review:
        if (seat := table.seat_of(user_id)) is None:
            raise Refused(
                "A review is for those who played the game. `/cribbage review` shows your own latest."
            )
        if wait := self._reviews.charge(user_id):
            raise Refused(f"That is a lot of reviews at once. Try again in {wait} seconds.")
        return await self._think(review, table.game, seat)

    async def _think(self, function: Callable[..., _T], *args: object) -> _T:
        try:
            return await self._workers.run(function, *args)
        except WorkerLost:
            raise Refused("The coach is busy just now. Try again in a moment.") from None
