from datetime import date

import pytest

from bot.services.daily.schedule import ONE_DAY, Schedule, parse_time, parse_zone
from bot.services.errors import Refused


@pytest.mark.parametrize(
    ("text", "minute"),
    [
        ("9", 540),
        ("09:05", 545),
        ("0730", 450),
        ("18.30", 1110),
        (" 7 PM ", 1140),
        ("12am", 0),
        ("noon", 720),
    ],
)
def test_times_are_read_as_people_write_them(text, minute):
    assert parse_time(text) == minute


@pytest.mark.parametrize("text", ["24:00", "9:60", "13pm", "0am", "soon", "-1", "９"])
def test_a_time_that_is_none_is_refused(text):
    with pytest.raises(Refused):
        parse_time(text)


def test_a_zone_is_found_by_its_city_in_any_case():
    assert [parse_zone(text) for text in ("utc", "new york", "EUROPE/london")] == [
        "UTC",
        "America/New_York",
        "Europe/London",
    ]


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
