"""The days of a series, and moving one of its events."""

from dataclasses import replace
from datetime import date, datetime
from zoneinfo import ZoneInfo

import pytest

from bot.events.model import EventKind, EventPlan
from bot.events.scheduling.series import following, read_rule
from bot.rules import Rules
from bot.runtime.errors import Refused
from bot.tables.setup import Setup

ZONE = "America/New_York"
SUNDAY = date(2027, 1, 10)


def at(text):
    return datetime.fromisoformat(text).replace(tzinfo=ZoneInfo(ZONE)).timestamp()


def plan(first, every="week"):
    night = EventPlan(
        EventKind.NIGHT, "Night", Setup(Rules()), 9, repeats=True, zone=ZONE, first_at=at(first)
    )
    return replace(night, every=every)


@pytest.mark.parametrize(
    ("rule", "texts"),
    [
        ("week", ["week", "Weekly", "every week", "1 week", "once a week"]),
        ("2 weeks", ["two weeks", "2weeks", "fortnight", "bi-weekly", "every other week", "2nd week"]),
        ("Sunday", ["Sundays", "every sun"]),
        ("2 weeks on Sunday", ["other Sunday", "alternate Sundays"]),
        ("2nd and 4th Sunday of the month", ["the 2nd and 4th Sundays", "fourth & second Sun.", "2nd/4th"]),
        ("2nd Sunday of the month", ["month", "monthly", "second Sunday of each month"]),
        ("1st and last Friday of the month", ["first and last Fridays"]),
        ("None", ["never", "No", "once"]),
    ],
)
def test_a_rule_is_read_as_people_write_it_and_as_it_is_stored(rule, texts):
    assert {str(read_rule(text, SUNDAY)) for text in [*texts, rule]} == {rule}


@pytest.mark.parametrize(
    "text",
    [
        "2nd Sunday",
        "twice a month",
        "day",
        "2",
        "9 weeks",
        "0 weeks",
        "Mon and Thu",
        "5th Sunday",
        "2 months",
        "?",
    ],
)
def test_a_rule_that_is_unclear_is_refused(text):
    with pytest.raises(Refused):
        read_rule(text, SUNDAY)


@pytest.mark.parametrize(
    ("every", "days"),
    [
        ("week", ["03-07", "03-14", "03-21"]),
        ("2 weeks", ["03-14", "03-28", "04-11"]),
        ("1st and 3rd Sunday of the month", ["03-07", "03-21", "04-04"]),
        ("last Friday of the month", ["03-26", "04-30", "05-28"]),
        ("2 weeks on Tuesday", ["03-02", "03-16", "03-30"]),
    ],
)
def test_a_series_keeps_its_local_time_through_the_change_to_summer_time(every, days):
    series = plan("2027-02-28 19:00", every)
    moment = series.first_at
    assert [moment := following(series, moment) for _ in days] == [at(f"2027-{day} 19:00") for day in days]


def test_an_hour_that_summer_time_skips_is_late_only_once():
    series = plan("2027-03-07 02:30")
    skipped = following(series, series.first_at)
    assert (skipped, following(series, skipped)) == (at("2027-03-14 03:30"), at("2027-03-21 02:30"))
