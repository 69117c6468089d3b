from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from bot.events.starts import next_week, read_start
from bot.runtime.errors import Refused

ZONE = "America/Chicago"


def at(text, zone=ZONE):
    return datetime.fromisoformat(text).replace(tzinfo=ZoneInfo(zone)).timestamp()


# A Friday afternoon, two days before the clocks go forward.
NOW = at("2027-03-12 15:00")


@pytest.mark.parametrize(
    ("local", "texts"),
    [
        (
            "2027-03-12 19:00",
            ["7pm", " 7 PM ", "19:00", "1900", "19h", "tonight at 7", "Friday 7pm", "7 tonight"],
        ),
        (
            "2027-03-12 19:30",
            ["7.30pm", "today 19:30", "fri, 7:30 p.m.", "this evening at 7:30", "half past 7 in the evening"],
        ),
        (
            "2027-03-13 09:00",
            ["9am", "09:00", "tomorrow 9am", "9am tomorrow", "Sat 09:00", "tomorrow morning at 9"],
        ),
        ("2027-03-19 14:00", ["friday 2pm", "next Friday at 2pm", "every Friday 14:00", "Fridays at 2pm"]),
        (
            "2027-03-16 20:00",
            [
                "tues 8pm",
                "Tuesday night at 8",
                "8pm on Tuesday",
                "Tue 16 March 8pm",
                "16/3 20:00",
                "3/16 8pm",
            ],
        ),
        (
            "2027-04-03 19:00",
            [
                "3 April 7pm",
                "April 3rd at 7pm",
                "2027-04-03 19:00",
                "2027-04-03T19:00",
                "7pm, the 3rd of April 2027",
            ],
        ),
        ("2027-03-12 15:20", ["in 20 minutes", "20 min", "in 20m", "20 minutes from now"]),
        ("2027-03-12 16:30", ["in 1h30m", "in 1.5 hours", "in an hour and 30 minutes"]),
        ("2027-03-12 15:30", ["in half an hour", f"<t:{int(NOW) + 1800}:F>"]),
        ("2027-03-12 18:00", ["7pm EST", "today 7pm New York"]),
        ("2027-03-12 15:00", ["now"]),
    ],
)
def test_a_start_is_read_as_people_write_it(local, texts):
    assert {text: read_start(text, ZONE, NOW)[0] for text in texts} == dict.fromkeys(texts, at(local))


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("7", "morning or the evening"),
        ("saturday 7:30", "morning or the evening"),
        ("4/5 7pm", "5 April` or `4 May"),
        ("Friday", "no time"),
        ("3 April", "no time"),
        ("Monday 3 April 7pm", "is a Saturday"),
        ("today 9am", "has passed"),
        ("2026-12-01 19:00", "has passed"),
        ("in 99999999999 weeks", "180 days"),
        ("31 April 7pm", "can't read"),
        ("25:00", "can't read"),
        ("soon", "can't read"),
        ("at", "can't read"),
        ("7pm " * 30, "too long"),
    ],
)
def test_what_is_unclear_is_refused_with_the_cause(text, reason):
    with pytest.raises(Refused, match=reason):
        read_start(text, ZONE, NOW)


def test_a_weekly_event_keeps_its_local_time_through_summer_time_and_outages():
    first = at("2027-03-12 19:00")
    assert next_week(first, ZONE, first) == at("2027-03-19 19:00") == first + 7 * 86400 - 3600
    assert next_week(first, ZONE, at("2027-11-06 12:00")) == at("2027-11-12 19:00")


def test_a_time_that_summer_time_skips_moves_for_that_week_alone():
    first = at("2027-03-07 02:30")
    skipped = next_week(first, ZONE, first)
    assert (skipped, next_week(first, ZONE, skipped)) == (at("2027-03-14 03:30"), at("2027-03-21 02:30"))
