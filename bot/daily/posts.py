"""The daily post: which are due, what each says, and what became of it."""

from dataclasses import dataclass
from enum import Enum

from bot.daily import calendar
from bot.daily.day import DailyKind, Day, day_from
from bot.daily.discard import Answer, answer_of
from bot.daily.scorer import listing_of
from bot.daily.square import Square, square_from
from bot.runtime.bans import Bans
from bot.runtime.clock import Now
from bot.runtime.durations import DAY, HOUR, MINUTE
from bot.standings.boards import BoardPage, read_page
from bot.standings.entries import Board
from db import Database, Transaction
from db.daily import days, squares

BATCH = 25
_FINISHERS, _YESTERDAY, _MONTH = 4, 3, 1


class Trouble(Enum):
    """Why a post was not sent: the seconds until the next try, and what an admin is told."""

    UNSURE = (MINUTE, "Discord did not answer. I am trying again.")
    REFUSED = (HOUR, "Discord would not let me post there. Check my permissions; I try again every hour.")
    CHANNEL_GONE = (0, "Its channel was deleted.")


@dataclass(frozen=True, slots=True)
class Recap:
    """The last day that was played. `winner` is a winning game, and None until the day is settled."""

    day: Day
    standings: BoardPage
    month: BoardPage
    winner: Square | None


@dataclass(frozen=True, slots=True)
class Post:
    day: Day
    closed: bool
    finishers: BoardPage
    streak: int
    recap: Recap | None
    offered: tuple[DailyKind, ...] = (DailyKind.SQUARE,)
    # How many have thrown in today's discard, and the last one's answer.
    thrown: int = 0
    answer: Answer | None = None


class Posts:
    def __init__(self, db: Database, server_days: calendar.Calendar, now: Now, bans: Bans) -> None:
        self._db = db
        self._days = server_days
        self._now = now
        self._bans = bans

    async def due(self) -> tuple[list[int], float]:
        """A batch of the servers whose post is due, and the seconds until the soonest one is."""
        rows, now = await days.soonest_posts(self._db, BATCH), self._now()
        wait = rows[0]["due_at"] - now if rows else DAY
        return [row["guild_id"] for row in rows if row["due_at"] <= now], wait

    async def unconfirmed(self, guild_id: int) -> Day | None:
        """Today, if its post was sent and it is not known whether it arrived."""
        day = await calendar.latest(self._db, guild_id)
        return day if day and day.sent_at and not day.message_id and day.closes_at > self._now() else None

    async def begin(self, guild_id: int) -> Post | None:
        """Note on disk that today's post is about to be sent, and return it, unless none is needed now."""
        async with self._db.transaction() as tx:
            now, plan = self._now(), await calendar.plan(tx, guild_id)
            if plan.due_at is None or plan.due_at > now:
                return None
            if self._bans.has(guild_id):
                # Keep the schedule, since the ban may be lifted.
                await days.set_due(tx, guild_id, now + HOUR)
                return None
            day = await self._days.open_today(tx, guild_id)
            if day.message_id or not plan.offered or day.closes_at - now < calendar.LEAST_TIME_LEFT:
                await days.set_due(tx, guild_id, day.closes_at)
                return None
            await days.set_sending(tx, day.id, plan.schedule.channel_id, now)
            return await self._compose(tx, day.id)

    async def arrived(self, day: Day, message_id: int, version: int) -> None:
        """Record that the day's post is this message, and shows at least this version."""
        async with self._db.transaction() as tx:
            await days.set_drawn(tx, day.id, message_id, version)
            if not day.message_id:
                # Read again, for an admin may have moved the day's end meanwhile.
                await days.set_due(tx, day.guild_id, (await calendar.by_id(tx, day.id)).closes_at)

    async def presumed(self, day: Day) -> None:
        """Assume that the post arrived, and send no other. A tap on its button will give its id."""
        async with self._db.transaction() as tx:
            await days.set_due(tx, day.guild_id, day.closes_at)

    async def failed(self, guild_id: int, trouble: Trouble, day: Day | None = None) -> None:
        seconds, reason = trouble.value
        async with self._db.transaction() as tx:
            if day and trouble is not Trouble.UNSURE:
                await days.set_sending(tx, day.id, None, None)
            if day and day.channel_id and trouble is Trouble.CHANNEL_GONE:
                await days.drop_channel(tx, guild_id, day.channel_id)
            await days.set_due(tx, guild_id, self._now() + seconds, reason)

    async def undrawn(self, after: int) -> list[int]:
        """A batch of the days whose post is out of date, by rising id."""
        return await days.undrawn(self._db, after, BATCH)

    async def behind(self, day_id: int) -> Post | None:
        """What a day's post should now say, or None if it is up to date."""
        async with self._db.transaction() as tx:
            row = await days.by_id(tx, day_id)
            if row and row["message_id"] and row["drawn"] < row["version"]:
                return await self._compose(tx, day_id)
        return None

    async def _compose(self, tx: Transaction, day_id: int) -> Post:
        day = await calendar.by_id(tx, day_id)
        before = day_from(row) if (row := await days.to_recap(tx, day.guild_id, day.number)) else None
        discard = await answer_of(tx, day)
        return Post(
            day,
            self._now() >= day.closes_at,
            await read_page(tx, listing_of(day, Board.DAILY), rows=_FINISHERS),
            await days.streak(tx, day.guild_id, day.number),
            await _recap(tx, before) if before else None,
            (await calendar.plan(tx, day.guild_id)).offered,
            discard.people if discard else 0,
            await answer_of(tx, before) if before else None,
        )


async def _recap(tx: Transaction, day: Day) -> Recap | None:
    standings = await read_page(tx, listing_of(day, Board.DAILY), rows=_YESTERDAY)
    if day.settled and not standings.lines:
        return None
    row = await squares.of_user(tx, standings.lines[0].user_ids[0], day.id) if day.settled else None
    if day.settled and row is None:
        row = await squares.of_forgotten(tx, day.id, standings.lines[0].entry.merit)
    if row and not day.shown:
        # Before the grid is sent, so that no game is ranked after its cards could have been seen.
        await days.set_shown(tx, day.id)
    month = await read_page(tx, listing_of(day, Board.MONTH), rows=_MONTH)
    return Recap(day, standings, month, square_from(row) if row else None)
