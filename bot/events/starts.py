"""When an event starts: a day and a time as people write them, and the same time each week."""

import calendar
import re
from contextlib import suppress
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from dateutil import parser
from dateutil.relativedelta import relativedelta

from bot.runtime.durations import DAY, HOUR, MINUTE
from bot.runtime.errors import Refused
from bot.runtime.schedule import Schedule
from bot.runtime.times import read_time

LONGEST_TEXT = 80
MOST_DAYS_AHEAD = 180

_HOW = "Write it like `7pm`, `Friday 19:30`, `3 March 7pm` or `in 20 minutes`."
_UNITS = {"m": MINUTE, "h": HOUR, "d": DAY, "w": 7 * DAY}
_LENGTH = re.compile(
    r"(\d+(?:\.\d+)?|an?\b|half an?\b) ?(m(?:in(?:ute)?s?)?|h(?:(?:ou)?rs?)?|d(?:ays?)?|w(?:eeks?)?)(?![a-z])"
)
_STAMP = re.compile(r"<t:(\d{1,12})(?::[a-z])?>")
_FILLER = frozenset({"at", "in", "on", "the", "of", "this", "every", "from", "@", "-", "coming"})
_DAYS_AHEAD = {"today": 0, "tonight": 0, "tonite": 0, "tomorrow": 1, "tmrw": 1, "tmr": 1}
_LATE_IN_THE_DAY = frozenset({"tonight", "tonite", "night", "evening", "afternoon"})
# An hour that is as likely to be in the evening as in the morning.
_BARE_HOUR = re.compile(
    r"(?:[1-9](?:[:.][0-5]\d)?|1[01])(?: o'?clock)?|half (?:past )?\w+|quarter (?:past|to) \w+"
)


def read_start(text: str, zone: str, now: float) -> tuple[float, str]:
    """The Unix time that the text means, and the zone that it was read in: the server's, or one it names."""
    if len(text) > LONGEST_TEXT:
        raise Refused(f"That is too long for a start time. {_HOW}")
    text = re.sub(r"(?<=\d{4}-\d\d-\d\d)t", " ", " ".join(text.lower().replace(",", " ").split()))
    if stamp := _STAMP.fullmatch(text):
        moment = float(stamp[1])
    elif (seconds := _seconds_ahead(text)) is not None:
        moment = now + seconds
    else:
        moment, zone = _day_and_time([word for word in text.split() if word not in _FILLER], zone, now)
    if moment < now - MINUTE:
        raise Refused(f"<t:{int(moment)}:F> has passed. Give a later time, or leave out `starts`.")
    if moment > now + MOST_DAYS_AHEAD * DAY:
        raise Refused(f"An event can be set up {MOST_DAYS_AHEAD} days ahead at most. Check the date.")
    return moment, zone


def next_week(first: float, zone: str, after: float) -> float:
    """The first time past `after` with the weekday and the local time of `first`."""
    local = datetime.fromtimestamp(first, ZoneInfo(zone))
    schedule = Schedule(None, 60 * local.hour + local.minute, zone)
    day = schedule.local_date(after) + relativedelta(weekday=local.weekday())
    return schedule.start(day if schedule.start(day) > after else day + timedelta(weeks=1))


def _seconds_ahead(text: str) -> float | None:
    if text == "now":
        return 0
    lengths = _LENGTH.findall(text)
    rest = set(_LENGTH.sub(" ", text).split())
    # With no "in", 19h is a time of day.
    if not lengths or rest - {"in", "and", "from", "now"} or (not rest and lengths[0][1] == "h"):
        return None
    return sum(
        _UNITS[unit[0]] * (float(n) if n[0].isdigit() else 0.5 if "half" in n else 1) for n, unit in lengths
    )


def _day_and_time(words: list[str], zone: str, now: float) -> tuple[float, str]:
    late, early = bool(_LATE_IN_THE_DAY.intersection(words)), "morning" in words
    words = [word for word in words if word in _DAYS_AHEAD or word not in {*_LATE_IN_THE_DAY, "morning"}]
    today = Schedule(zone=zone).local_date(now)
    # The longest run of words that is a day, so that what is left is the time and perhaps a zone.
    for start, end in sorted(_spans(len(words)), key=lambda span: span[0] - span[1]):
        if _days(words[start:end], today) is None:
            continue
        if not (rest := " ".join(words[:start] + words[end:])) and words:
            raise Refused(f"That is a day with no time. {_HOW}")
        try:
            minute, named = read_time(rest)
        except Refused:
            continue
        if _BARE_HOUR.fullmatch(rest) and minute < 12 * 60 and not (late or early):
            raise Refused(f"Is that in the morning or the evening? Write `{rest}am` or `{rest}pm`.")
        schedule = Schedule(None, minute + 12 * 60 * (late and 0 < minute < 12 * 60), named or zone)
        moments = [schedule.start(day) for day in _days(words[start:end], schedule.local_date(now)) or ()]
        return next((moment for moment in moments if moment >= now - MINUTE), moments[0]), schedule.zone
    raise Refused(f"I can't read that as a start time. {_HOW}")


def _spans(size: int) -> list[tuple[int, int]]:
    return [(0, 0), *((start, end) for start in range(size) for end in range(start + 1, size + 1))]


def _days(words: list[str], today: date) -> list[date] | None:
    """The days that these words can mean, the soonest first, or None if they are no day."""
    match words:
        case []:
            return [today, today + timedelta(1)]
        case [word] if word in _DAYS_AHEAD:
            return [today + timedelta(_DAYS_AHEAD[word])]
        case [word] | ["next", word] if (weekday := _weekday(word)) is not None:
            day = today + relativedelta(days=len(words) - 1, weekday=weekday)
            return [day, day + timedelta(weeks=1)]
    weekday = _weekday(words[0])
    day_ = _date(" ".join(words[weekday is not None :]), today)
    if day_ and weekday not in (None, day_.weekday()):
        raise Refused(f"{day_.day} {day_:%B} is a {day_:%A}. Check the day, and try again.")
    return [day_] if day_ else None


def _weekday(word: str) -> int | None:
    names = (f"{name.lower()}s" for name in calendar.day_name)
    word = "wed" if word == "weds" else word.rstrip(".")
    return next(
        (number for number, name in enumerate(names) if len(word) > 2 and name.startswith(word)), None
    )


def _date(text: str, today: date) -> date | None:
    """A date that gives its day and month. With no year, it is the next such date."""
    found = set()
    for day_first in {False, not re.match(r"\d{4}", text)}:
        with suppress(ValueError, OverflowError):
            # What the text leaves out comes from the default, so two defaults show what it gives.
            one, other = (
                parser.parse(text, default=datetime.fromisoformat(default), dayfirst=day_first, ignoretz=True)
                for default in ("2000-01-01 01:01", "2004-03-03 03:03")
            )
            gives_year = one.year == other.year
            if (one.month, one.day) != (other.month, other.day) or one.hour == other.hour:
                continue
            if gives_year and one.year - today.year not in (-1, 0, 1):
                continue
            day = one.date() if gives_year else one.date().replace(year=today.year)
            found.add(day if gives_year or day >= today else day.replace(year=today.year + 1))
    if len(found) > 1:
        first, second = (f"`{day.day} {day:%B}`" for day in sorted(found))
        raise Refused(f"Is that {first} or {second}? Write the month as a word.")
    return found.pop() if found else None
