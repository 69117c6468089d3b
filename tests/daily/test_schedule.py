from datetime import date

import pytest

from bot.runtime.schedule import ONE_DAY, Schedule


@pytest.mark.parametrize(
    "zone", ["America/New_York", "America/Santiago", "America/Nuuk", "Australia/Lord_Howe"]
)
@pytest.mark.parametrize("minute", [0, 90, 150, 23 * 60 + 30])
def test_every_moment_of_a_year_is_in_exactly_one_day(zone, minute):
    schedule = Schedule(None, minute, zone)
    for day in (date(2026, 1, 1) + ONE_DAY * number for number in range(365)):
        start, end = schedule.start(day), schedule.start(day + ONE_DAY)
        assert 23 <= (end - start) / 3600 <= 25
        assert schedule.day_at(start) == schedule.day_at(end - 1) == day
