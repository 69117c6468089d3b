"""Playing Cribbage Square: every tap is saved before it is shown."""

from dataclasses import dataclass, replace

from bot.rules.cards import to_codes
from bot.services.daily import calendar, scorer
from bot.services.daily.day import Day, day_from
from bot.services.daily.square import Square, Totals, cell_digits, new_deal, square_from
from bot.services.errors import Refused
from bot.services.runtime.clock import Now
from bot.services.standings.boards import Page, read_page
from bot.services.standings.entries import Board
from bot.services.tables.model import Person
from db import Database, Transaction, days, squares, standings


@dataclass(frozen=True, slots=True)
class Sitting:
    """A game with all that its panel shows. `day` is None in practice."""

    square: Square
    day: Day | None = None
    # A daily whose day is over, and one that is too late to count.
    overtime: bool = False
    too_late: bool = False
    # The rest are filled in once the game is finished.
    practice: Totals = Totals()  # noqa: RUF009 (immutable)
    standing: Page | None = None
    streak: int = 0
    # The person's last daily here that is over, to look back on.
    review_id: int | None = None


class Squares:
    def __init__(self, db: Database, server_days: calendar.Calendar, now: Now) -> None:
        self._db = db
        self._days = server_days
        self._now = now

    async def practice(self, user_id: int) -> Sitting:
        """The person's unfinished practice game, or a new one."""
        async with self._db.transaction() as tx:
            row = await squares.of_user(tx, user_id, None)
            if row is None or row["score"] is not None:
                row = await squares.insert(tx, user_id, None, to_codes(new_deal()), self._now())
        return Sitting(square_from(row))

    async def daily(self, guild_id: int, person: Person, day_id: int | None = None) -> Sitting:
        """The person's attempt at today's deal, begun if need be.

        An unfinished game comes first: that of `day_id`, or with none yesterday's while it can still count.
        """
        async with self._db.transaction() as tx:
            day = await self._days.open_today(tx, guild_id)
            if unfinished := await self._unfinished(tx, day, person.id, day_id):
                return unfinished
            row = await squares.of_user(tx, person.id, day.id)
            if row is None:
                if await squares.attempt_spent(tx, day.id, day.digest(person.id)):
                    raise Refused(
                        "You saw today's cards before your data was erased, so you can't play them again. "
                        f"The next deal comes <t:{day.closes_at:.0f}:R>. "
                        "Meanwhile, try `/cribbage solitaire`."
                    )
                row = await squares.insert(tx, person.id, day.id, to_codes(day.deal), self._now())
            await standings.set_name(tx, guild_id, person.id, person.name)
        return await self._sitting(square_from(row), day)

    async def place(self, square_id: int, user_id: int, turn: int, cell: int) -> tuple[Sitting, bool]:
        """Place the card of this `turn`. Returns the game, and False if that turn has already been played."""
        async with self._db.transaction() as tx:
            square = await _own(tx, square_id, user_id)
            day = await calendar.by_id(tx, square.day_id) if square.day_id else None
            if fresh := not square.finished and turn == len(square.cells):
                square = await self._save(tx, square.with_card_in(cell), day)
        return await self._sitting(square, day), fresh

    async def share(self, square_id: int, user_id: int) -> Sitting:
        """Use up a finished daily's one share."""
        async with self._db.transaction() as tx:
            square = await _own(tx, square_id, user_id)
            if not square.ranked or square.day_id is None:
                raise Refused("Only a finished, ranked daily can be shared. Play with `/cribbage daily`.")
            if square.shared:
                raise Refused("You have already shared this result. Come back for the next deal.")
            await squares.set_shared(tx, square.id, shared=True)
        return await self._sitting(square, await calendar.by_id(self._db, square.day_id))

    async def unshare(self, square_id: int) -> None:
        """Give back a share that never reached the channel."""
        async with self._db.transaction() as tx:
            await squares.set_shared(tx, square_id, shared=False)

    async def _unfinished(
        self, tx: Transaction, today: Day, user_id: int, day_id: int | None
    ) -> Sitting | None:
        row = await (days.by_id(tx, day_id) if day_id else days.latest(tx, today.guild_id, today.number))
        if row is None or row["guild_id"] != today.guild_id:
            return None
        day, begun = day_from(row), await squares.of_user(tx, user_id, row["id"])
        if begun and begun["score"] is None and (day_id or day.ranks_at(self._now())):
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

    def _in_play(self, square: Square, day: Day | None) -> Sitting:
        now = self._now()
        return Sitting(square, day, now >= day.closes_at, not day.ranks_at(now)) if day else Sitting(square)

    async def _sitting(self, square: Square, day: Day | None) -> Sitting:
        sitting = self._in_play(square, day)
        if not square.finished:
            return sitting
        if day is None:
            return replace(sitting, practice=Totals(*await squares.practice(self._db, square.user_id) or ()))
        finishes = await squares.finishes(self._db, day.guild_id, square.user_id)
        earlier = [row["day_id"] for row in finishes if row["number"] < day.number]
        listing = scorer.listing_of(day, Board.DAILY)
        return replace(
            sitting,
            too_late=not square.ranked,
            standing=await read_page(self._db, listing, reader=square.user_id, rows=1),
            streak=scorer.streak_of(finishes).days,
            review_id=day.id if sitting.overtime else earlier[-1] if earlier else None,
        )


async def _own(tx: Transaction, square_id: int, user_id: int) -> Square:
    row = await squares.by_id(tx, square_id)
    if row is None or row["user_id"] != user_id:
        raise Refused("That is not a game of yours in play. Use `/cribbage solitaire` or `/cribbage daily`.")
    return square_from(row)
