"""One person's reminder, and when it comes."""

from typing import NamedTuple

from bot.runtime.durations import HOUR
from bot.runtime.schedule import ONE_DAY, Schedule

MOST_IGNORED = 7
# A reminder that cannot be sent within this long of its hour is dropped, so an outage leaves no backlog.
LATEST_SECONDS = HOUR


class Reminder(NamedTuple):
    user_id: int
    # On the clocks of `zone`.
    hour: int
    zone: str
    due_at: float = 0
    sent_at: float | None = None
    # How many have been sent since the person last used one or finished a daily.
    ignored: int = 0
    # The last day that they had finished when `ignored` was counted. Any other means they played since.
    played_day_id: int = 0

    def next_after(self, now: float) -> float:
        """When it is next due: at its hour, on a local date that has not had a reminder."""
        day = self._schedule.day_at(now) + ONE_DAY
        if self.sent_at and self._schedule.local_date(self.sent_at) == day:
            day += ONE_DAY
        return self._schedule.start(day)

    def is_timely(self, now: float) -> bool:
        """Whether its hour has just come, on a local date that has not had one."""
        day = self._schedule.day_at(now)
        sent = self.sent_at is not None and self._schedule.local_date(self.sent_at) == day
        return not sent and now - self._schedule.start(day) < LATEST_SECONDS

    @property
    def _schedule(self) -> Schedule:
        return Schedule(minute=60 * self.hour, zone=self.zone)
