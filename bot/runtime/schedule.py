"""When a server's day turns."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

ONE_DAY = timedelta(days=1)


@dataclass(frozen=True, slots=True)
class Schedule:
    """A day is named for the local date on which it starts. With no `channel_id` there is no post."""

    channel_id: int | None = None
    minute: int = 0
    zone: str = "UTC"

    def start(self, day: date) -> float:
        """The Unix time when a day starts. A time that summer time skips comes an hour later."""
        return datetime.combine(day, time(*divmod(self.minute, 60)), ZoneInfo(self.zone)).timestamp()

    def local_date(self, moment: float) -> date:
        return datetime.fromtimestamp(moment, ZoneInfo(self.zone)).date()

    def day_at(self, moment: float) -> date:
        day = self.local_date(moment) + ONE_DAY
        while self.start(day) > moment:
            day -= ONE_DAY
        return day
