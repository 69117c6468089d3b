"""Which season a night belongs to."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import pairwise

from bot.runtime.schedule import Schedule

_SEPTEMBER = 9
_EVENING = 19 * 60
_SUMMER_BREAK = timedelta(days=60)
_YEAR = timedelta(days=366)


@dataclass(frozen=True, slots=True)
class Filing:
    zone: str
    today: date
    # When each season after the first began.
    starts: Mapping[int, float]
    # The season of each date that has cards.
    filed: Mapping[date, int]

    @property
    def running(self) -> int:
        return max(self.starts, default=1)

    def season_of(self, day: date) -> int:
        """The one that was running that evening. Before the server's first, September starts each."""
        if day in self.filed:
            return self.filed[day]
        if day >= self.today:
            return self.running
        evening = Schedule(None, _EVENING, self.zone)
        if begun := [season for season, start in self.starts.items() if start <= evening.start(day)]:
            return max(begun)
        first_ended = evening.local_date(self.starts[2]) if 2 in self.starts else self.today
        first_known = min([first_ended, *(one for one, season in self.filed.items() if season == 1)])
        return 1 if _year_of(day) >= _year_of(first_known) else _year_of(day)

    def one_season(self, days: Collection[date]) -> bool:
        """Whether these are the nights of a club whose first season ran on through September."""
        ordered = sorted({*days, *(day for day, season in self.filed.items() if season == 1), self.today})
        breaks = (
            later - earlier > _SUMMER_BREAK
            for earlier, later in pairwise(ordered)
            if _year_of(earlier) != _year_of(later)
        )
        return self.running == 1 and ordered[-1] - ordered[0] < _YEAR and not any(breaks)


def _year_of(day: date) -> int:
    return day.year - (day.month < _SEPTEMBER)
