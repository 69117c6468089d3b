"""Which season a night belongs to."""

from collections.abc import Collection, Mapping
from datetime import date, timedelta
from itertools import pairwise

from bot.events.model import FIRST_YEAR
from bot.runtime.schedule import Schedule

_SEPTEMBER = 9
_EVENING = 19 * 60
_SUMMER_BREAK = timedelta(days=60)
_YEAR = timedelta(days=366)


class Filing:
    """`starts` has when each season after the first began, and `filed` the season of each stored night."""

    def __init__(self, zone: str, now: float, starts: Mapping[int, float], filed: Mapping[date, int]) -> None:
        self._evening = Schedule(None, _EVENING, zone)
        self._starts = starts
        self._filed = filed
        self.today = self.local_date(now)
        self.running = max(starts, default=1)
        first_ended = self.local_date(starts[2]) if 2 in starts else self.today
        self._first_year = _year_of(
            min([first_ended, *(day for day, season in filed.items() if season == 1)])
        )

    def local_date(self, moment: float) -> date:
        return self._evening.local_date(moment)

    def season_of(self, day: date, *, together: bool = False) -> int:
        """The season for a new night: the one that was running that evening, or with `together` the present.

        Before the server's first season, a night goes in the year that began on the 1st of September.
        """
        if day >= self.today or (together and self._filed.get(day, 0) < FIRST_YEAR):
            return self.running
        if begun := [season for season, start in self._starts.items() if start <= self._evening.start(day)]:
            return max(begun)
        if day in self._filed:
            return self._filed[day]
        return 1 if _year_of(day) >= self._first_year else _year_of(day)

    def one_season(self, days: Collection[date]) -> bool:
        """Whether nights on these days all belong to a first season that has run on through a September.

        They do if they span less than a year, with no summer break.
        """
        ordered = sorted({*days, *(day for day, season in self._filed.items() if season == 1), self.today})
        breaks = (
            later - earlier > _SUMMER_BREAK
            for earlier, later in pairwise(ordered)
            if _year_of(earlier) != _year_of(later)
        )
        return self.running == 1 and ordered[-1] - ordered[0] < _YEAR and not any(breaks)


def _year_of(day: date) -> int:
    return day.year - (day.month < _SEPTEMBER)
