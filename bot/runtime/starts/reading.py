"""When an event starts, as people write it. Every word is understood, or else named in a refusal."""

import re
from collections.abc import Iterator
from datetime import date, datetime, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.runtime.durations import DAY, MINUTE
from bot.runtime.errors import Refused
from bot.runtime.phrases import GAP, Phrase, respelt
from bot.runtime.schedule import Schedule
from bot.runtime.starts.days import Days, DayWords
from bot.runtime.text import day_name, escape, moment
from bot.runtime.times import take_minutes
from bot.runtime.zones import zone_name, zones_meant

LONGEST_TEXT = 80
MOST_DAYS_AHEAD = 180
MOST_READINGS = 4

_HOW = "Write it like `7pm`, `Friday 19:30`, `3 March 7pm` or `in 20 minutes`."
_STAMP = r"<t:(\d{1,12})(?::[a-z])?>"
_ISO = r"\d{4}-\d\d-\d\d \d\d:\d\d(?:(?::\d\d)?(?:\.\d+)? ?(?:z|\+\d\d:?\d\d)|:\d\d(?:\.\d+)? ?-\d\d:?\d\d)"
# After a date, an hour that is earlier than the start is an offset and not the end.
_ISO += r"|\d{4}-\d\d-\d\d (?:1[3-9]|2\d):\d\d-(?:0[3-9]|10):[03]0"
_OFFSET = r"(?:etc/)?(?:utc|gmt) ?[+-] ?\d\d?(?:[:.]?\d\d|\.5)?|\+\d\d?(?::?\d\d)?|(?<= )-0\d[03]0"
_MINUTES = r" ?m(?:in(?:ute)?s?)?"
_HOURS = r"(?P<hours>\d+(?:\.\d+)?)(?: ?h(?:(?:ou)?rs?)?|:(?=\d\d))"
_LENGTH = rf"(?:{_HOURS}(?:(?: and)? ?(?P<more>\d\d?)(?:{_MINUTES})?)?|(?P<minutes>\d+){_MINUTES})"
# The same time again for another zone, as in `7pm ET / 4pm PT`.
_RESTATED = re.compile(r"(.*\d ?[ap]m [a-z]+) ?[/(|,] ?(\d[\d:.]* ?[ap]m [a-z]+)\)?", re.IGNORECASE)
_FILLER = re.compile(
    "at|in|on|the|of|this|coming|every|each|from|starts?|starting|begins|sharp|prompt(ly)?|about|around|approx"
    "|ish|please|onwards|weekly|my|our|local|server|time"
)
# Everyday words that also name a place: "or" is Oregon, "and" is Andorra, "to" is Tonga.
_NOT_A_PLACE = re.compile("or|and|to|by|me|ok|so|is|it|as|no|be|do|am|pm|hi|oh|are|can|bar|christmas|easter")
# A place smaller than this, such as Sunset or Best, may match by chance, so it is only offered.
_WELL_KNOWN = 250_000
# Until this hour, some people still call the coming day "tomorrow".
_SMALL_HOURS = 4


class ZoneNeeded(Refused):
    """The text gives a time by the clock, and no zone is known."""


class Start(NamedTuple):
    """A start time. `zone` is the one that the text named, or else the one that was given, or else UTC."""

    at: float
    zone: str

    @property
    def label(self) -> str:
        """Plain text, like `Fri 16 Oct, 7:00 pm New York`."""
        local = datetime.fromtimestamp(self.at, ZoneInfo(self.zone))
        clock = f"{local.hour % 12 or 12}:{local.minute:02} {'am' if local.hour < 12 else 'pm'}"
        return f"{day_name(local.date())}, {clock} {zone_name(self.zone)}"

    @property
    def text(self) -> str:
        """What `read_starts` reads as this start and no other."""
        return f"<t:{self.at:.0f}> {self.zone}"


def read_starts(text: str, zone: str | None, now: float, on: datetime | None = None) -> list[Start]:
    """Each start that the text may mean.

    `on` is the local time of an event that is being moved. It gives a day or an hour that is left out.
    Looking up a place reads a file, so call this in a thread.
    """
    if len(text) > LONGEST_TEXT:
        raise Refused(f"That is too long for a start time. {_HOW}")
    if restated := _RESTATED.fullmatch(text.strip()):
        starts, again = (read_starts(part, zone, now, on) for part in restated.groups())
        if agreed := [start for start in starts if (start.at - again[0].at) % DAY == 0]:
            return agreed
        raise Refused("Those are two different times. Give just one.")
    found: dict[float, Start] = {}
    try:
        for start in _readings(Phrase(respelt(text)), zone, now, on):
            found.setdefault(start.at, start)
    except Refused as refusal:
        raise type(refusal)(f"{refusal} {_HOW}") from None
    if not (coming := [start for start in found.values() if start.at >= now - MINUTE]):
        raise Refused(f"{moment(max(*found, 0), 'F')} has passed. Give a later time.")
    if not (near := [start for start in coming if start.at <= now + MOST_DAYS_AHEAD * DAY]):
        raise Refused(f"An event can be set up {MOST_DAYS_AHEAD} days ahead at most. Check the date.")
    return near[:MOST_READINGS]


def _readings(phrase: Phrase, known: str | None, now: float, on: datetime | None) -> Iterator[Start]:
    if moments := _take_moments(phrase):
        zones = _take_zones(phrase, known, "")
        yield from (Start(at, zones[0] if zones else "UTC") for at in moments)
        return
    wait = _take_wait(phrase)
    offset = phrase.take(_OFFSET) or re.search(r"(?<=\d)\+\d\d:?\d\d", phrase.rest)
    phrase.rest = phrase.rest.replace(offset[0], " ") if offset else phrase.rest
    day = DayWords(phrase, Schedule().local_date(now).year)
    whole, minutes = phrase.rest, take_minutes(phrase, tonight=day.named == "tonight")
    if day.date and day.date[0][:4].isdigit():
        # Whoever writes `2026-10-17 11:00` uses a 24-hour clock.
        minutes = [minute for minute in minutes if minute < 22 * 60 or minute - 12 * 60 not in minutes]
    day.take_figures(phrase)
    zones = _take_zones(phrase, known, offset[0] if offset else "")
    if wait is not None:
        if day.dated or day.named == "tomorrow" or (minutes and GAP in whole):
            raise Refused("That gives both a wait and a day or a time.")
        days = (day.readings(date.min)[0][0] - date.min).days if day.counted else 0
        yield Start(now + days * DAY + wait * MINUTE, zones[0] if zones else "UTC")
        if not (minutes and zones):
            return
    if not minutes and on and day.given:
        minutes = [60 * on.hour + on.minute]
    if not minutes and not day.counted:
        raise Refused("That is a day with no time." if day.given else "That has no time in it.")
    if minutes and not zones:
        raise ZoneNeeded("I don't know your time zone yet.")
    for zone in zones or ["UTC"]:
        local = datetime.fromtimestamp(now, ZoneInfo(zone))
        for meant in _days(day, local, on.date() if on else None):
            if day.dated and not day.date and whole.strip(f"{GAP} ") == str(meant[0].day):
                raise Refused(f"Is {meant[0].day} the date or the hour?")
            for minute in minutes or [60 * local.hour + local.minute]:
                clock = Schedule(None, minute % (24 * 60), zone)
                times = [clock.start(fitting + timedelta(minute // (24 * 60))) for fitting in meant]
                yield Start(next((at for at in times if at >= now - MINUTE), times[-1]), zone)


def _days(day: DayWords, local: datetime, on: date | None) -> list[Days]:
    today, yesterday = local.date(), local.date() - timedelta(1)
    if not day.given:
        return [[on]] if on else [[yesterday, today, today + timedelta(1)]]
    if local.hour < _SMALL_HOURS and not day.dated and day.named in ("tonight", "tomorrow"):
        return (
            [[yesterday, today]] if day.named == "tonight" else day.readings(today) + day.readings(yesterday)
        )
    if on and day.weekday_alone:
        # "Thursday" means one next to the night being moved, however far off that night is.
        before = on - timedelta((on - day.readings(today)[0][0]).days % 7)
        beside = [on] if before == on else [before + timedelta(7), before]
        return [[near] for near in beside if near >= today] + day.readings(today)
    return day.readings(today)


def _take_moments(phrase: Phrase) -> list[float]:
    """Discord's timestamps, of which a range means the first, and times that carry their own offset."""
    if found := phrase.take(rf"{_STAMP} ?(?:-|to|until|till) ?{_STAMP}", r"^(1\d{9})$"):
        return [float(found[1])]
    if found := phrase.take(_ISO):
        try:
            return [datetime.fromisoformat(found[0].upper().replace(" Z", "Z")).timestamp()]
        except ValueError:
            raise Refused(f"There is no such time as `{found[0]}`.") from None
    return [float(found[1]) for found in iter(lambda: phrase.take(_STAMP), None)]


def _take_wait(phrase: Phrase) -> float | None:
    """The minutes until it starts, if the text gives them. How long it lasts is dropped."""
    phrase.take(rf"(?:for |lasting |(?<=.\()){_LENGTH}(?<!\d)")
    # The days of `in 2 days and 3 hours` are left to be read as days.
    days_and_hours = r"(\d) ?d(?:ays?)?(?: and)? ?(?=\d\d? ?(?:hour|hr|m)|(?:\d|1[0-2]) ?h)"
    phrase.rest = re.sub(r"^in (\d+)$", r"\g<0> min", re.sub(days_and_hours, r"\1 days in ", phrase.rest))
    found = phrase.take(
        rf"(?:in |after |\+)(?:about )?{_LENGTH}(?:'? time| from now)?|(?<!from )(?:right )?now|asap",
        rf"{_LENGTH} (?:from now|later)",
    )
    # Alone, `19h`, `1900 hrs` and `7:30` are times of day. `2h` can be either, so it stays in the text.
    if not found and not re.fullmatch(
        r"(?:0\d|1[3-9]|2[0-3]) ?h(?:rs?|\d\d)?|\d{3,4} ?h.*|.*:.*", phrase.rest
    ):
        either = re.fullmatch(r"(?:\d|1[0-2]) ?h(?:\d\d)?", phrase.rest)
        found = re.fullmatch(_LENGTH, phrase.rest) if either else phrase.take(rf"^{_LENGTH}$")
    return 60 * float(found["hours"] or 0) + float(found["more"] or found["minutes"] or 0) if found else None


def _take_zones(phrase: Phrase, known: str | None, offset: str) -> list[str]:
    """The zones that the words left over may name. With no words left, the `known` zone."""
    runs = [[offset]] if offset else []
    for words in phrase.left_over():
        # After a time, `AT` is Atlantic time.
        while (
            words
            and _FILLER.fullmatch(words[0])
            and not (words == ["at"] and re.search(r"\| +at$", phrase.rest))
        ):
            words = words[1:]
        runs += [words] if words else []
    if not runs:
        return [known] if known else []
    words = runs[0]
    # The last word of `London, ON` is part of the place, and that of `London sharp` is not.
    while not (matches := zones_meant(" ".join(words))) and words[1:] and _FILLER.fullmatch(words[-1]):
        words = words[:-1]
    matches = [] if _NOT_A_PLACE.fullmatch(" ".join(words)) else matches
    if not matches or runs[1:]:
        unknown = escape(" ".join(runs[1] if matches else words), LONGEST_TEXT)
        raise Refused(f"I don't understand “{unknown}” in a start time.")
    zones = [match.zone for match in matches]
    if known and words[0].upper() in {
        datetime(2025, month, 1, tzinfo=ZoneInfo(known)).tzname() for month in (1, 7)
    }:
        # Arizona's MST is its own, and in a British summer GMT may be meant or not.
        return [known, *(zones if zones == ["UTC"] else [])]
    return [*zones, known] if known and 1 < matches[0].weight < _WELL_KNOWN else zones
