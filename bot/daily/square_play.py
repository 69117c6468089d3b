"""Playing Cribbage Square: every tap is saved before it is shown."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.daily import calendar, scorer
from bot.daily.challenge import Challenge
from bot.daily.day import DailyKind, Day, day_from
from bot.daily.notices import AttemptRanked, ParWanted
from bot.daily.square import Square, Totals, cell_digits, new_deal, square_from
from bot.players.people import Person
from bot.rules.cards import to_codes
from bot.standings.boards import read_page
from bot.standings.entries import Board
from db import Transaction, players
from db.daily import days, squares


class Rank(NamedTuple):
    place: int
    among: int


@dataclass(frozen=True, slots=True)
class SquareAttempt:
    """A game with all that its panel shows. `day` is None in practice."""

    square: Square
    day: Day | None = None
    # A daily whose day is over, and one that is too late to count.
    overtime: bool = False
    too_late: bool = False
    # The rest are filled in once the game is finished.
    practice: Totals = Totals()  # noqa: RUF009 (immutable)
    rank: Rank | None = None
    # Whether the boards show this person.
    listed: bool = True
    streak: int = 0
    # The person's last daily here that is over, to look back on.
    review_id: int | None = None
    review_tag: int = 0
    still_to_play: tuple[DailyKind, ...] = ()


class Squares(Challenge):
    kind = DailyKind.SQUARE
    attempts = squares.ATTEMPTS
    not_theirs = "That is not a game of yours in play. Use `/cribbage solitaire` or `/cribbage daily`."

    async def practice(self, user_id: int) -> SquareAttempt:
        """The person's unfinished practice game, or a new one."""
        async with self._db.transaction() as tx:
            row = await squares.of_user(tx, user_id, None)
            if row is None or row["score"] is not None:
                row = await squares.insert(tx, user_id, None, to_codes(new_deal()), self._now())
        return SquareAttempt(square_from(row))

    async def daily(self, guild_id: int, person: Person, day_id: int | None = None) -> SquareAttempt:
        """The person's attempt at today's deal, begun if need be.

        An unfinished game comes first: that of `day_id`, or with none yesterday's while it can still count.
        """
        async with self._db.transaction() as tx:
            day = await self._days.open_today(tx, guild_id)
            if unfinished := await self._unfinished(tx, day, person.id, day_id):
                return unfinished
            row = await squares.of_user(tx, person.id, day.id)
            if row is None:
                await self._admit(tx, day, person.id)
                row = await squares.insert(tx, person.id, day.id, to_codes(day.deal), self._now())
            await players.save_account(tx, guild_id, person.id, person.name)
        if day.in_open_club and day.par is None:
            self._days.notices.publish(ParWanted())
        return await self._attempt(square_from(row), day)

    async def place(
        self, square_id: int, user_id: int, turn: int, cell: int, tag: int
    ) -> tuple[SquareAttempt, bool]:
        """Place the card of this `turn`. Returns the game, and False if that turn has already been played."""
        async with self._db.transaction() as tx:
            square = square_from(await self._own(tx, square_id, user_id, tag))
            day = await calendar.by_id(tx, square.day_id) if square.day_id else None
            if fresh := not square.finished and turn == len(square.cells):
                square = await self._save(tx, square.with_card_in(cell), day)
        if day and fresh and square.ranked:
            self._days.notices.publish(AttemptRanked(day))
        return await self._attempt(square, day), fresh

    async def get(self, square_id: int, user_id: int, tag: int) -> SquareAttempt:
        square = square_from(await self._own(self._db, square_id, user_id, tag))
        day = await calendar.by_id(self._db, square.day_id) if square.day_id else None
        return await self._attempt(square, day)

    async def share(self, square_id: int, user_id: int, tag: int) -> SquareAttempt:
        """Use up a finished daily's one share."""
        await self._use_share(square_id, user_id, tag)
        return await self.get(square_id, user_id, tag)

    async def recount(self, tx: Transaction, day: Day, user_id: int) -> None:
        await scorer.recount_month(tx, day, [user_id])

    async def end_streaks(self, tx: Transaction, today: Day) -> None:
        await scorer.drop_lapsed_streaks(tx, today.guild_id)

    async def erase(self, tx: Transaction, user_id: int) -> None:
        await super().erase(tx, user_id)
        await squares.drop_practice(tx, user_id)

    async def _unfinished(
        self, tx: Transaction, today: Day, user_id: int, day_id: int | None
    ) -> SquareAttempt | None:
        row = await (days.by_id(tx, day_id) if day_id else days.latest(tx, today.guild_id, today.number))
        if row is None or row["guild_id"] != today.guild_id:
            return None
        day, begun = day_from(row), await squares.of_user(tx, user_id, row["id"])
        if begun is None or begun["score"] is not None or (day.in_open_club and not begun["cells"]):
            return None
        if day_id or day.ranks_at(self._now()):
            return self._in_play(square_from(begun), day)
        return None

    async def _save(self, tx: Transaction, square: Square, day: Day | None) -> Square:
        now, score = self._now(), square.score if square.finished else None
        square = replace(square, ranked=bool(score and day and day.ranks_at(now)))
        total = score.total if score else None
        await squares.save(tx, square.id, cell_digits(square), total, now, ranked=square.ranked)
        if score and day is None:
            await squares.add_practice(tx, square.user_id, score.total, won=score.won)
        elif score and day and square.ranked:
            await scorer.enter(tx, day, square.user_id, score.total, now)
        return square

    def _in_play(self, square: Square, day: Day | None) -> SquareAttempt:
        now = self._now()
        return (
            SquareAttempt(square, day, now >= day.closes_at, not day.ranks_at(now))
            if day
            else SquareAttempt(square)
        )

    async def _attempt(self, square: Square, day: Day | None) -> SquareAttempt:
        attempt = self._in_play(square, day)
        if not square.finished:
            return attempt
        if day is None:
            return replace(attempt, practice=Totals(*await squares.practice(self._db, square.user_id) or ()))
        finishes = await squares.finishes(self._db, day.guild_id, square.user_id)
        earlier = [(row["day_id"], row["tag"]) for row in finishes if row["number"] < day.number]
        review_id, review_tag = (
            (day.id, day.tag) if attempt.overtime else earlier[-1] if earlier else (None, 0)
        )
        return replace(
            attempt,
            too_late=not square.ranked,
            rank=await self._rank(square, day),
            listed=await self._is_listed(day, square.user_id),
            streak=scorer.streak_of(finishes).days,
            review_id=review_id,
            review_tag=review_tag,
            still_to_play=await self._still_to_play(day, square.user_id),
        )

    async def _rank(self, square: Square, day: Day) -> Rank | None:
        """A finished game's place. In the open club it counts even those whom the board omits."""
        if day.in_open_club:
            return Rank(*await squares.place_among_all(self._db, day.id, square.score.total))
        page = await read_page(self._db, scorer.listing_of(day, Board.DAILY), reader=square.user_id, rows=1)
        return Rank(page.own.place, page.total) if page.own else None
