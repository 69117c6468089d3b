"""Who may ask the coach what, and when."""

import secrets
from collections.abc import Awaitable, Callable, Iterator
from typing import TypeVar

from cachetools import LRUCache

from bot.ai import Advice, Mistake, explain, hint, rank_options
from bot.coaching.reading.asking import AskedPosition
from bot.rules import Card, Cards, Phase, View
from bot.runtime.errors import Refused
from bot.runtime.pool import WorkerPool
from bot.runtime.worker import WorkerLost
from bot.tables import seating
from bot.tables.computer_games import ComputerRatings
from bot.tables.finder import Finder
from bot.tables.model import Table

_T = TypeVar("_T")

# Given who asks and the cards that they were dealt. Raises `Refused` to withhold the advice.
Guard = Callable[[int, Cards], Awaitable[None]]
# The same for a card to play, given the cards that they kept and the starter.
PlayGuard = Callable[[int, Cards, Card], Awaitable[None]]

REMEMBERED_QUESTIONS = 100


class Coach:
    def __init__(self, finder: Finder, workers: WorkerPool, computer_ratings: ComputerRatings) -> None:
        self.guards: list[Guard] = []
        self.play_guards: list[PlayGuard] = []
        self._finder = finder
        self._workers = workers
        self._computer_ratings = computer_ratings
        self._asked = LRUCache[int, AskedPosition](REMEMBERED_QUESTIONS)

    async def advise(self, user_id: int, view: View) -> Advice:
        seated = await self._finder.seated(user_id)
        for table in seated:
            _refuse_if_live(table, user_id, about_play=view.starter is not None)
        if len(view.dealt) == view.rules.dealt:
            for guard in self.guards:
                await guard(user_id, view.dealt)
        if view.starter:
            for play_guard in self.play_guards:
                await play_guard(user_id, _kept(view), view.starter)
        advice = await think(self._workers, rank_options, view)
        # Any question counts as help in their games, since changing one card would get round a comparison.
        for table in seated:
            await self._computer_ratings.note_help(table)
        return advice

    def remember(self, positions: AskedPosition) -> int:
        """Keep positions in memory, and return a random ticket for a button to carry in their place."""
        ticket = secrets.randbelow(10**18)
        self._asked[ticket] = positions
        return ticket

    def positions(self, ticket: int) -> AskedPosition:
        if ticket not in self._asked:
            raise Refused("I no longer have those cards. Ask again with `/cribbage advise`.")
        return self._asked[ticket]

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
        seat = seating.require_seat(table, user_id)
        seating.require_playing(table)
        if not table.hints_allowed:
            which = "A rated game" if table.rated else "This game"
            raise Refused(f"{which} has no hints. For a friendly one, use `/cribbage start hints:True`.")
        advice = await think(self._workers, hint, table.view(seat))
        await self._computer_ratings.note_help(table)
        return advice

    async def explain(self, view: View, cards: Cards) -> Mistake:
        return await think(self._workers, explain, view, cards)


async def think(workers: WorkerPool, function: Callable[..., _T], *args: object) -> _T:
    """Run something in a worker for a person who is waiting."""
    try:
        return await workers.run(function, *args)
    except WorkerLost:
        raise Refused("The coach is busy just now. Try again in a moment.") from None


def _refuse_if_live(table: Table, user_id: int, *, about_play: bool) -> None:
    """Refuse advice while the asker has that choice to make in a game without hints. The cards asked about
    are not compared: a small change would get round that, and a refusal could reveal them."""
    if table.hints_allowed or not table.game.deal:
        return
    view, hand = (
        table.view(table.seat_of(user_id)),
        f"Your {'rated hand' if table.rated else 'hand'} in game {table.id}",
    )
    if view.phase is Phase.DISCARD and view.to_move:
        raise Refused(f"{hand} is waiting for a discard. Ask me after that{' hand' if about_play else ''}.")
    if about_play and view.phase in (Phase.DISCARD, Phase.PLAY) and len(view.hand) > 1:
        raise Refused(f"{hand} has cards still to play. Ask me about the play when they are down.")


def _kept(view: View) -> Cards:
    return tuple(card for card in view.dealt if card not in view.discards)


def _hands_in_play(view: View) -> Iterator[Cards]:
    yield view.dealt
    if view.starter:
        yield (*_kept(view), view.starter)
        yield (*view.face_up, view.starter)


def _ranks(cards: Cards) -> list[int]:
    return sorted(card.rank for card in cards)
