"""Times of day as people write them, for an event's start and for the daily post alike."""

import re
from typing import NamedTuple

from bot.runtime.errors import Refused
from bot.runtime.phrases import GAP, Phrase, respelt
from bot.runtime.zones import parse_zone

_NOON, _DAY = 12 * 60, 24 * 60
_CLOCK = (
    r"(?:(?P<shift>\d\d?)(?: min(?:ute)?s?| (?=past|after)|(?<=2[05])(?! to 2\d))"
    r" ?(?P<way>past|after|to|till|before) )?"
    r"(?:(?:12(?:[:.]00)? ?)?(?P<named>noon|midday|midnight)|(?P<hour>\d\d?)"
    r"(?:(?:[:.h]?| (?=0\d|1[5-9]|[2-5]\d)(?!\d\d(?:[:.]| ?h| ?uhr)))(?P<minute>\d\d)(?P<seconds>:\d\d)?)?"
    r"(?: ?o'? ?clock| ?(?P<unit>hours|hrs?|uhr|h)\b)?(?: ?(?P<half>[ap])(?:\.? ?m)?\b\.?)?)"
)
_UNNAMED = re.sub(r"\?P<\w+>", "?:", _CLOCK)
_SPAN = (
    rf"(?P<lead>at |from |between )?(?P<start>{_UNNAMED})"
    rf"(?:(?P<link> ?- ?| (?:to|until|'?till?|thru|through|and) )(?:(?P<end>{_UNNAMED})|late))?"
)
# The minutes after midnight that each part of a day can hold. A night runs on into the next day.
_PARTS = {
    "morning": range(_NOON),
    "afternoon": range(_NOON, 19 * 60),
    "evening": range(15 * 60, _DAY + 1),
    "night": range(16 * 60, _DAY + 5 * 60),
}
_UNREADABLE = "I can't read that time. Write it like `09:00`, `18:30` or `7pm`."


class TimeOfDay(NamedTuple):
    """Minutes after midnight, and the zone if the text named one."""

    minute: int
    zone: str | None = None


def read_time(text: str) -> TimeOfDay:
    """Read a time like `9:00`, `0730`, `half past seven` or `7pm EST`. A bare `9` is in the morning.

    >>> read_time("7pm EST")
    TimeOfDay(minute=1140, zone='America/New_York')
    """
    phrase = Phrase(re.sub(r"^(5|10) to ", r"\1 min to ", respelt(text[:100])))
    try:
        minutes = take_minutes(phrase, pattern=rf"^(?P<lead>at )?(?P<start>{_UNNAMED})(?P<link>)(?P<end>)")
    except Refused:
        minutes = []
    zone = phrase.rest.replace(GAP, "").strip(" .")
    if not minutes or zone.startswith("-"):
        raise Refused(_UNREADABLE)
    try:
        return TimeOfDay(minutes[-1] % _DAY, parse_zone(zone) if zone else None)
    except Refused as refusal:
        raise Refused(f"{_UNREADABLE} I took what follows it for a time zone. {refusal}") from None


def take_minutes(phrase: Phrase, *, tonight: bool = False, pattern: str = _SPAN) -> list[int]:
    """Each time that a `respelt` text may mean, in minutes from the start of its day. An end is dropped."""
    said = phrase.take(r"(?:in the |at |to)?(morning|afternoon|evening|night)s?")
    part = said[1] if said else "night" if tonight else ""
    if not (spans := phrase.find(pattern)):
        return []
    # In `Sunday 8 17:00` the 8 is left to be the date.
    span = phrase.remove(max(spans, key=_how_plainly_a_time))
    start, end = span["start"], span["end"]
    if end and start.isdigit() and 12 < int(start) <= 31 and end.endswith("m"):
        # The 16 of `Friday 16 - 7pm` is a date too.
        phrase.rest, start, end = f"{phrase.rest} {start}", end, ""
    minutes = _minutes(start, at_night=part in ("evening", "night"))
    if end and len(ends := _minutes(end)) == 1:
        minutes = [min(minutes, key=lambda minute: (ends[0] - minute - 1) % _DAY)]
    if end and start in ("5", "10") and span["link"] == " to " and span["lead"] in (None, "at "):
        minutes = [minute - int(start) for minute in _minutes(end)] + minutes
    if not part:
        # Friday's midnight may be at either end of Friday.
        return [_DAY, 0] if minutes == [0] and not start.startswith("0") else minutes
    if fitting := [at for minute in minutes for at in (minute, minute + _DAY) if at in _PARTS[part]]:
        return fitting
    raise Refused(f"`{start}` is not in the {part}.")


def _how_plainly_a_time(span: re.Match[str]) -> tuple[bool, bool, int]:
    return bool(re.search(r"[:a-z]", span["start"] + (span["end"] or ""))), bool(span["lead"]), span.start()


def _minutes(clock: str, *, at_night: bool = False) -> list[int]:
    """The minutes that a clock time can mean. With no am or pm it is both, unless written as 24-hour time."""
    found = re.fullmatch(_CLOCK, clock)
    assert found is not None
    hour, minute, shift = (int(found[name] or 0) for name in ("hour", "minute", "shift"))
    if found["unit"] in ("hours", "hr", "hrs") and hour <= 12 and not found["minute"]:
        raise Refused(f"`{clock}` is a length of time, and not a time of day.")
    # `19:30 pm` says it twice, and `13pm` is a slip.
    slip = found["half"] and not (
        1 <= hour <= 12 or (found["minute"] and (found["half"] == "p") == (hour > 12))
    )
    if slip or max(minute, shift) > 59 or 60 * hour + minute > _DAY:
        raise Refused(f"I can't read `{clock}` as a time.")
    hours = [hour]
    if found["named"]:
        hours = [0 if found["named"] == "midnight" else 12]
    elif found["half"] or (at_night and hour == 12):
        hours = [hour % 12 + (12 if found["half"] == "p" else 0)]
    elif 0 < hour < 12 and not (
        clock[0] == "0" or found["seconds"] or found["unit"] or re.search(r"\dh", clock)
    ):
        hours = [hour + 12, hour]
    minute += shift if found["way"] in ("past", "after") else -shift
    return [(60 * hour + minute) % _DAY for hour in hours]
