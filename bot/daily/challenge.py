"""What every daily challenge has: one attempt each, a streak, one share, a switch and its erasure.

To add one, follow `discard.py`:

1. Add a `DailyKind`, and a table of attempts with the columns that `db.daily.attempts.Attempts` names.
2. Subclass `Challenge` with its deal, its moves and its row on a board, and make one in `wiring.py`.
3. Write its screens, cog and admin option, its lines in the post, and its case in `cogs/daily/_opening.py`.
"""

from abc import ABC, abstractmethod
from typing import ClassVar

from bot.daily import calendar
from bot.daily.day import DailyKind, Day, day_from
from bot.runtime.clock import Now
from bot.runtime.durations import DAY
from bot.runtime.errors import Refused
from db import Database, Row, Transaction, players
from db.daily import attempts, days
from db.daily.attempts import Attempts
from db.reading import Source


class Challenge(ABC):
    """One kind of challenge. Making one adds it to the calendar's days."""

    kind: ClassVar[DailyKind]
    attempts: ClassVar[Attempts]
    # What is said for a button that names no attempt of the person who pressed it.
    not_theirs: ClassVar[str]

    def __init__(self, db: Database, server_days: calendar.Calendar, now: Now) -> None:
        self._db = db
        self._days = server_days
        self._now = now
        server_days.challenges[self.kind] = self

    @abstractmethod
    async def recount(self, tx: Transaction, day: Day, user_id: int) -> None:
        """Make a person's row on the board of this day's month agree with their attempts."""

    @abstractmethod
    async def end_streaks(self, tx: Transaction, today: Day) -> None:
        """Take off the boards the streaks that do not reach this day, which has just opened."""

    async def unshare(self, attempt_id: int, /) -> None:
        """Give back a share that never reached the channel."""
        async with self._db.transaction() as tx:
            await self.attempts.set_shared(tx, attempt_id, shared=False)

    async def erase(self, tx: Transaction, user_id: int) -> None:
        now = self._now()
        # Yesterday's too, whose result is on today's post.
        for day in map(day_from, await self.attempts.open_days_of(tx, user_id, now - DAY)):
            await days.touch(tx, day.guild_id, day.number)
            if day.closes_at > now:
                await attempts.spend_attempt(tx, day.id, day.digest(user_id, self.kind))
        await self.attempts.forget_user(tx, user_id)

    async def _admit(self, tx: Transaction, day: Day, user_id: int) -> None:
        """Refuse someone who may not begin an attempt."""
        if self.kind not in (await calendar.plan(tx, day.guild_id)).offered:
            raise Refused(
                f"An admin has turned off the {self.kind.label} in this server. "
                "Try `/cribbage practice` or `/cribbage solitaire`."
            )
        if await attempts.attempt_spent(tx, day.id, day.digest(user_id, self.kind)):
            raise Refused(
                "You saw today's cards before your data was erased, so you can't play them again. "
                f"The next deal comes <t:{day.closes_at:.0f}:R>. "
                "Meanwhile, try `/cribbage solitaire`."
            )

    async def _own(self, source: Source, attempt_id: int, user_id: int, tag: int) -> Row:
        """The attempt that a button names, if it is this person's and the one that it was made for."""
        row = await self.attempts.by_id(source, attempt_id)
        if row is None or row["user_id"] != user_id or row["tag"] != tag:
            raise Refused(self.not_theirs)
        return row

    async def _use_share(self, attempt_id: int, user_id: int, tag: int) -> None:
        async with self._db.transaction() as tx:
            row = await self._own(tx, attempt_id, user_id, tag)
            if not row["ranked"]:
                raise Refused("Only a finished, ranked daily can be shared. Play with `/cribbage daily`.")
            if row["shared"]:
                raise Refused("You have already shared this result. Come back for the next deal.")
            await self.attempts.set_shared(tx, attempt_id, shared=True)

    async def _is_listed(self, day: Day, user_id: int) -> bool:
        """False for someone whom an admin has taken off the boards, or who has not joined the open club."""
        account = await players.account(self._db, day.guild_id, user_id)
        return account is not None and not account["removed"]

    async def _still_to_play(self, day: Day, user_id: int) -> tuple[DailyKind, ...]:
        """The running day's challenges that the person has not finished."""
        offered = (await self._days.plan(day.guild_id)).offered if self._now() < day.closes_at else ()
        begun = {
            kind: await challenge.attempts.of_user(self._db, user_id, day.id)
            for kind, challenge in self._days.challenges.items()
            if kind in offered
        }
        return tuple(kind for kind, row in begun.items() if row is None or row["score"] is None)
