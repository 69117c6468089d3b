"""Where one person stands with today's challenges."""

from typing import NamedTuple

from bot.daily.calendar import Calendar
from bot.daily.day import DailyKind, Day, day_from
from bot.daily.scorer import streak_of
from bot.runtime.bans import Bans
from bot.runtime.places import OPEN_CLUB
from db import Database
from db.daily import attempts


class ChallengeStatus(NamedTuple):
    """How a person stands at one challenge. `streak` is 0 once ended, and includes today once finished."""

    kind: DailyKind
    finished: bool
    streak: int


class Today(NamedTuple):
    day: Day
    # Each challenge that the person can play today, or has.
    challenges: tuple[ChallengeStatus, ...]

    @property
    def unplayed(self) -> tuple[DailyKind, ...]:
        return tuple(progress.kind for progress in self.challenges if not progress.finished)

    @property
    def streak(self) -> int:
        """The longest streak that is still alive."""
        return max((progress.streak for progress in self.challenges), default=0)

    @property
    def is_unplayed(self) -> bool:
        """Whether there is a challenge to play, and none has been finished."""
        return 0 < len(self.unplayed) == len(self.challenges)


class Todays:
    def __init__(self, db: Database, days: Calendar, bans: Bans, *, open_club: bool) -> None:
        self._db = db
        self._days = days
        self._bans = bans
        self._open_club = open_club

    async def finished(self, user_id: int) -> list[Day]:
        """Each challenge's last finished day, in each place where they could play again. Newest first."""
        days = [
            day_from(row)
            for challenge in self._days.challenges.values()
            for row in await challenge.attempts.last_finished(
                self._db, user_id, servers_only=not self._open_club
            )
        ]
        days = [day for day in days if not self._bans.has(day.guild_id)]
        return sorted(days, key=lambda day: day.id, reverse=True)

    async def last_finished(self, user_id: int) -> Day | None:
        return next(iter(await self.finished(user_id)), None)

    async def of(self, user_id: int, guild_id: int | None = None) -> Today | None:
        """How a person stands in a server today. With no server, use the one with their longest streak, or
        else where they last played, or else the open club if it is on."""
        if guild_id is not None:
            return await self._in(guild_id, user_id)
        scopes = dict.fromkeys(day.guild_id for day in await self.finished(user_id))
        if found := [today for scope in scopes if (today := await self._in(scope, user_id))]:
            return max(found, key=lambda today: today.streak)
        return await self._in(OPEN_CLUB, user_id) if self._open_club else None

    async def _in(self, guild_id: int, user_id: int) -> Today | None:
        if not (offered := (await self._days.plan(guild_id)).offered):
            return None
        day = await self._days.today(guild_id)
        found = [await self._progress(day, user_id, kind) for kind in offered]
        return Today(day, tuple(filter(None, found)))

    async def _progress(self, day: Day, user_id: int, kind: DailyKind) -> ChallengeStatus | None:
        """How a person stands at one challenge, or None if they saw its cards and were then erased."""
        table = self._days.challenges[kind].attempts
        attempt = await table.of_user(self._db, user_id, day.id)
        if attempt is None and await attempts.attempt_spent(self._db, day.id, day.digest(user_id, kind)):
            return None
        streak = streak_of(await table.finishes(self._db, day.guild_id, user_id))
        finished = attempt is not None and attempt["score"] is not None
        return ChallengeStatus(kind, finished, streak.days if streak.last >= day.follows else 0)
