import json
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest

from bot.runtime.errors import Refused
from bot.runtime.starts.reading import ZoneNeeded, read_starts

ZONE = "America/Chicago"


def at(text, zone=ZONE):
    return datetime.fromisoformat(text).replace(tzinfo=ZoneInfo(zone)).timestamp()


def moments(text, zone, now, on=None):
    return [start.at for start in read_starts(text, zone, now, on)]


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
    assert {text: moments(text, ZONE, NOW) for text in texts} == {text: [at(local)] for text in texts}


CASES = json.loads(Path(__file__).with_name("starts.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("case", CASES, ids=[case["text"] for case in CASES])
def test_what_was_meant_comes_first_and_alone_unless_there_is_cause_to_ask(case):
    first, *others = moments(case["text"], case["zone"], at(case["now"], case["zone"]))
    assert first == at(case["means"], case["zone"])
    assert case.get("may_ask") or not others


NEW_YORK = "America/New_York"
WEDNESDAY = at("2026-10-14 15:00", NEW_YORK)
# Every reading, in order, in New York's time in 2026.
READINGS = {
    "10-14 15:05": ["in 5", "+5m", "5 mins"],
    "10-14 16:30": ["in an hour and a half", "in 90 mins", "in 1:30", "in 1,5 hours", "90 minutes later"],
    "10-14 17:00, 10-15 02:00": ["2h"],
    "10-14 18:00": ["7pm AT"],
    "10-14 18:55, 10-14 17:00": ["5 to 7pm"],
    "10-14 19:00": ["1900 hrs", "7pmEST", "7pm ET / 4pm PT", "around 7pm", "11pm UTC", "4pm Pacific Time"],
    "10-14 19:25": ["twenty five past 7pm", "seven twenty-five pm"],
    "10-14 19:30": ["19h30", "half seven tonight", "seven thirty pm", "19,30"],
    "10-14 19:30, 10-15 07:30": ["half 7", "seven-thirty", "7:30", "730", "7.30ish"],
    "10-15 00:00": ["midnight", "12am", "tonight at 12"],
    "10-15 07:30": ["0730", "07:30", "7:30am"],
    "10-15 13:00": ["7pm GMT+2", "19:00+02:00", "7pm Europe/Berlin"],
    "10-15 19:00": ["Thurs @ 7pm", "tommorow 7pm", "Tomorrow, Thursday 7pm"],
    "10-16 14:00": ["7pm London on Friday", "Friday 7pm UK time", "Friday 7pm (London) sharp"],
    "10-16 18:00": ["in 2 days 3 hours", "in 2 days and 3 hours", "2d 3h", "2d2h60m"],
    "10-16 19:00": [
        "Oct 16th, 7pm", "16 Oct 7-9pm", "16-Oct-26 7pm", "10-16 7pm", "16.10 19:00", "Oct 16 1900",
        "October 16, 2026 at 7:00 PM EDT", "Fri, 16 Oct 2026 19:00:00 -0400", "2026-10-16T23:00:00.000Z",
        "Friday the 16th - 7pm", "Friday 16 - 7pm", "Friday 7pm til late", "between 7 and 9pm Friday",
        "Friday 7pm for 3 hours", "day after tomorrow 7pm", "Friday at 7 o'clock in the evening",
        "1792191600", "<t:1792191600> - <t:1792195200>", "Friday 7pm–10pm",
        "fri7pm", "🕖 Friday/7pm", "Friday 7pm EST - 9pm EST", "Friday 7pm (2 hours)", "16 Oct 26 7pm",
        "2026-10-16 16:00-07:00", "Fri 19", "16 Oct '26 7pm", "Friday 19:00 America/New_York",
    ],
    "10-16 19:00, 10-23 19:00": ["next Friday 7pm"],
    "10-16 19:30, 10-16 07:30": ["Friday 7:30-9"],
    "10-17 00:00, 10-16 00:00": ["Friday midnight", "Friday 12am"],
    "10-17 11:00": ["11-2pm Saturday", "Saturday 11:00-14:00", "Saturday morning 11", "2026-10-17 11:00"],
    "10-19 19:00": ["next Monday 7pm", "the 19th at 7pm"],
    "10-23 19:00": ["Friday next week 7pm", "Friday week 7pm", "a week from Friday at 7pm"],
    "10-25 14:00": ["2nd and 4th Sundays 2pm", "last Sunday of October 2pm"],
    "10-28 15:00": ["in a fortnight", "2 weeks from today 3pm"],
    "11-04 15:00": ["in 3 weeks", "first Wednesday of next month 3pm"],
    "11-06 22:00": ["Nov 6 10 pm"],
    "11-12 19:00, 12-11 19:00": ["11/12 7pm"],
    "11-16 19:00, 11-16 07:00": ["at 7 Nov 16", "16 Nov 7"],
}  # fmt: skip


@pytest.mark.parametrize(("readings", "texts"), READINGS.items())
def test_a_text_has_just_these_readings(readings, texts):
    meant = [at(f"2026-{local}", NEW_YORK) for local in readings.split(", ")]
    assert {text: moments(text, NEW_YORK, WEDNESDAY) for text in texts} == dict.fromkeys(texts, meant)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Friday", "no time"),
        ("3 April", "no time"),
        ("at", "no time"),
        ("Monday 3 April 7pm", "is a Saturday"),
        ("Friday 13th 7pm", "13 March is a Saturday"),
        ("today 9am", "has passed"),
        ("last Friday 7pm", "has passed"),
        ("2026-12-01 19:00", "has passed"),
        ("in 99999999999 weeks", "180 days"),
        ("in 99999999999999999999 hours", "180 days"),
        ("31 April 7pm", "no such date"),
        ("25:00", "can't read `25:00`"),
        ("Fri 12", "the date or the hour"),
        ("3 April 2028", "no time"),
        ("tomorrow 2 hours", "a length of time"),
        ("soon", "“soon”"),
        ("every other Friday 7pm", "“other”"),
        ("Christmas 7pm", "“christmas”"),
        ("not Friday 7pm", "“not”"),
        ("Friday 7pm or", "“or”"),
        ("7pm at the Legion", "“legion”"),
        ("Friday or Saturday 7pm", "“or saturday”"),
        ("tomorrow morning 7pm", "not in the morning"),
        ("in 2 hours at 7pm", "both a wait"),
        ("7pm ET (5pm PT)", "two different times"),
        ("7pm " * 30, "too long"),
    ],
)
def test_what_is_unclear_is_refused_with_the_cause(text, reason):
    with pytest.raises(Refused, match=reason):
        read_starts(text, ZONE, NOW)


def test_with_no_zone_known_only_a_time_by_the_clock_needs_one():
    assert moments("in 20 minutes", None, NOW) == [NOW + 1200]
    assert read_starts("7pm Chicago", None, NOW) == [(at("2027-03-12 19:00"), ZONE)]
    with pytest.raises(ZoneNeeded):
        read_starts("Friday 7pm", None, NOW)


def test_an_abbreviation_is_the_servers_own_zone_where_that_uses_it():
    july = at("2026-07-01 09:00")
    assert [start.zone for start in read_starts("7pm MST", "America/Phoenix", july)] == ["America/Phoenix"]
    assert [start.zone for start in read_starts("7pm GMT", "Europe/London", july)] == ["Europe/London", "UTC"]
    assert len(read_starts("7pm IST", ZONE, july)) == 3


def test_in_the_small_hours_tonight_is_still_going_and_tomorrow_is_asked_about():
    now = at("2027-03-10 00:30")
    assert moments("tonight at 1am", ZONE, now) == [at("2027-03-10 01:00")]
    assert moments("tomorrow 7pm", ZONE, now) == [at("2027-03-11 19:00"), at("2027-03-10 19:00")]


def test_a_time_alone_keeps_the_day_of_a_night_that_is_being_moved():
    assert moments("8pm", ZONE, NOW, datetime(2027, 3, 20, 19, tzinfo=ZoneInfo(ZONE))) == [
        at("2027-03-20 20:00")
    ]
    assert moments("Sunday 8pm", ZONE, NOW, datetime(2027, 3, 20, 19, tzinfo=ZoneInfo(ZONE))) == [
        at("2027-03-21 20:00"),
        at("2027-03-14 20:00"),
    ]


@pytest.mark.parametrize("text", ["Friday 7pm", "3 April 7pm St Johns", "tomorrow 9:15 UTC-5", "5pm Kolkata"])
def test_a_reading_that_is_offered_reads_back_as_itself(text):
    for start in read_starts(text, ZONE, NOW):
        assert read_starts(start.text, "Europe/London", NOW) == [start]
        assert moments(start.label, ZONE, NOW) == [start.at]
