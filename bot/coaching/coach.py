"""Who may ask the coach what, and when."""

import secrets
from collections.abc import Awaitable, Callable, Iterator
from typing import NamedTuple, TypeVar

from bot.ai import Advice, Mistake, Review, advise, rank_options, review
from bot.coaching.assumptions import Reading
from bot.coaching.decisions import Decision, explain, recall
from bot.rules import Cards, Phase, Rules, View
from bot.runtime.clock import Now
from bot.runtime.errors import Refused
from bot.runtime.limits import Throttle
from bot.runtime.pool import WorkerPool
from bot.runtime.worker import WorkerLost
from bot.tables import seating
from bot.tables.finder import Finder
from bot.tables.model import Table

_T = TypeVar("_T")

# Given who asks and the cards that they ask about. Raises `Refused` to withhold the advice.
Guard = Callable[[int, Cards], Awaitable[None]]

REMEMBERED_POSITIONS = 500


class Position(NamedTuple):
    """What someone asked for advice on."""

    reading: Reading
    scores: tuple[int, int]
    rules: Rules


class Coach:
    def __init__(self, finder: Finder, workers: WorkerPool, now: Now) -> None:
        self.guards: list[Guard] = []
        self._finder = finder
        self._workers = workers
        self._reviews = Throttle(now, burst=5, seconds_each=15)
        self._positions: dict[int, Position] = {}

    async def advise(
        self, user_id: int, cards: Cards, own_crib: bool, scores: tuple[int, int], rules: Rules
    ) -> Advice:
        for table in await self._finder.seated(user_id):
            game = table.game
            if (
                not table.hints_allowed
                and game.phase is Phase.DISCARD
                and table.seat_of(user_id) in game.waiting
            ):
                hand = f"Your {'rated ' * table.rated}hand in game {table.id}"
                raise Refused(f"{hand} is waiting for a discard. Ask me after that.")
        for guard in self.guards:
            await guard(user_id, cards)
        return await think(self._workers, advise, cards, own_crib, *scores, rules)

    def remember(self, position: Position) -> int:
        """A random ticket that a button can carry in place of the cards. It says nothing of who asked."""
        ticket = secrets.randbelow(10**18)
        self._positions[ticket] = position
        if len(self._positions) > REMEMBERED_POSITIONS:
            del self._positions[next(iter(self._positions))]
        return ticket

    def position(self, ticket: int) -> Position:
        if ticket not in self._positions:
            raise Refused("I no longer have those cards. Ask again with `/cribbage advise`.")
        return self._positions[ticket]

    async def may_drill(self, user_id: int, cards: Cards) -> bool:
        """False if a drill on these ranks would answer a hand that the person has yet to play or count."""
        ranks = _ranks(cards)
        for table in await self._finder.seated(user_id):
            if table.game.deal and ranks in map(_ranks, _hands_in_play(table.view(table.seat_of(user_id)))):
                return False
        try:
            for guard in self.guards:
                await guard(user_id, cards)
        except Refused:
            return False
        return True

    async def hint(self, table: Table, user_id: int) -> Advice:
        seat = seating.seat_of(table, user_id)
        seating.require_playing(table)
        if not table.hints_allowed:
            which = "A rated game" if table.rated else "This game"
            raise Refused(f"{which} has no hints. For a friendly one, use `/cribbage start hints:True`.")
        return await think(self._workers, rank_options, table.view(seat))

    async def review(self, table: Table, user_id: int) -> Review:
        seat = _reviewed_seat(table, user_id)
        if wait := self._reviews.charge(user_id):
            raise Refused(f"That is a lot of reviews at once. Try again in {wait} seconds.")
        return await think(self._workers, review, table.game, seat)

    async def look_back(self, table: Table, user_id: int, deal: int, held: int) -> Mistake:
        """The coach's word on one of a person's decisions in a finished game."""
        return await self.explain(
            *recall(table.game, Decision(table.id, _reviewed_seat(table, user_id), deal, held))
        )

    async def explain(self, view: View, cards: Cards) -> Mistake:
        return await think(self._workers, explain, view, cards)


async def think(workers: WorkerPool, function: Callable[..., _T], *args: object) -> _T:
    """Run something in a worker for a person who is waiting."""
    try:
        return await workers.run(function, *args)
    except WorkerLost:
        raise Refused("The coach is busy just now. Try again in a moment.") from None


def _reviewed_seat(table: Table, user_id: int) -> int:
    if (seat := table.seat_of(user_id)) is None:
        raise Refused("A review is for those who played the game. `/cribbage review` shows your own latest.")
    if table.sealed:
        raise Refused(f"Others have yet to play the cards of game {table.id}. Ask when its event has closed.")
    return seat


def _hands_in_play(view: View) -> Iterator[Cards]:
    yield view.dealt
    if view.starter:
        yield (*(card for card in view.dealt if card not in view.discards), view.starter)
        yield (*view.face_up, view.starter)


def _ranks(cards: Cards) -> list[int]:
    return sorted(card.rank for card in cards)
