"""The time of day in a start time, or how long it is from now."""

import re

from bot.runtime.errors import Refused
from bot.runtime.starts.text import HOW, Text
from bot.runtime.times import read_time

_NOON, _DAY = 12 * 60, 24 * 60
_MERIDIEM = r" ?[ap](?:\.? ?m)?\b\.?"
_CLOCK = (
    r"(?:(?:a )?(?:half|quarter|\d\d?)(?: min(?:ute)?s?)? (?:past|after) |half "
    r"|(?:a )?(?:quarter|2[05](?! to 2\d)|\d\d? min(?:ute)?s?) (?:to|till|before) )?"
    r"(?:(?:12(?:[:.]00)? ?)?(?:noon|midday|midnight)"
    r"|\d\d?(?:[:.h]\d\d(?::\d\d)?|\d\d| (?:0\d|1[5-9]|[2-5]\d)(?![:.h]| ?(?:h|uhr)))?"
    rf"(?: ?(?:o'? ?clock|hours|hrs?|uhr|h)\b)?(?:{_MERIDIEM})?)"
)
_SPAN = (
    rf"(?P<lead>at |from |between )?(?P<start>{_CLOCK})"
    rf"(?:(?P<link> ?- ?| (?:to|until|'?till?|thru|through|and) )(?P<end>{_CLOCK}|late))?"
)
_AMOUNT = r"(?:\d+(?:\.\d+)?(?: and a half)?|an?\b|half(?: an?)?|(?:a )?quarter(?: of)?(?: an)?)"
_HOURS = rf"(?P<hours>{_AMOUNT}) ?h(?:(?:ou)?rs?)?(?P<half> and a half)?"
_MINUTES = r" ?m(?:in(?:ute)?s?)?"
_LENGTH = rf"(?:{_HOURS}(?:(?: and)? ?(?P<more>\d\d?)(?:{_MINUTES})?)?|(?P<minutes>\d+|a\b){_MINUTES})"
_DAYS_AND_HOURS = re.compile(r"(\d) ?d(?:ays?)?(?: and)? ?(?=\d\d? ?(?:hour|hr|m)|(?:\d|1[0-2]) ?h)")
# The minutes after midnight that each part of a day can hold. A night runs on into the next day.
_PARTS = {
    "morning": range(_NOON),
    "afternoon": range(_NOON, 19 * 60),
    "evening": range(15 * 60, _DAY + 1),
    "night": range(16 * 60, _DAY + 4 * 60),
}


def take_wait(text: Text) -> list[float]:
    """The minutes until it starts, if the text gives them. How long it lasts is dropped."""
    text.take(rf"(?:for |lasting |(?<=.\()){_LENGTH}(?<!\d)")
    # The days of `in 2 days and 3 hours` are left to be read as days.
    text.rest = _DAYS_AND_HOURS.sub(r"\1 days in ", text.rest)
    if found := text.take(r"in (\d+):([0-5]\d)"):
        return [60 * int(found[1]) + int(found[2])]
    if found := text.take(
        rf"(?:in |after |\+)(?:about )?{_LENGTH}(?:'? time| from now)?|(?<!from )(?:right )?now|asap"
    ):
        return [_length(found)]
    if found := text.take(rf"{_LENGTH} (?:from now|later)"):
        return [_length(found)]
    if found := re.fullmatch(r"in (\d+)", text.rest):
        return [int(text.remove(found)[1])]
    found = re.fullmatch(_LENGTH, text.rest)
    if not found or re.fullmatch(r"(?:0\d|1[3-9]|2[0-3]) ?h(?:rs?|\d\d)?|\d{3,4} ?h[a-z]*", text.rest):
        return []
    if re.fullmatch(r"(?:\d|1[0-2]) ?h(?:\d\d)?", text.rest):
        # `2h` is also a time of day, so it stays in the text to be read as one.
        return [_length(found)]
    return [_length(text.remove(found))]


def _length(found: re.Match[str]) -> float:
    hours = _amount(found["hours"]) + 0.5 * bool(found["half"])
    return 60 * hours + _amount(found["more"] or found["minutes"])


def _amount(words: str | None) -> float:
    if not words:
        return 0
    share = 0.5 * ("half" in words) + 0.25 * ("quarter" in words)
    return float(words.split()[0]) + share if words[0].isdigit() else share or 1


def take_minutes(text: Text, *, tonight: bool, of_24_hours: bool) -> list[int]:
    """Each time that the text may mean, likeliest first, in minutes from the start of its day."""
    said = text.take(r"(?:in the |at )?(morning|afternoon|evening|night|nite|eve)s?")
    part = {"nite": "night", "eve": "evening"}.get(said[1], said[1]) if said else "night" * tonight
    if not (spans := text.find(_SPAN)):
        return []
    span = text.remove(max(spans, key=_how_plainly_a_time))
    start, end = span["start"], (span["end"] or "late").replace("late", "")
    if end and start.isdigit() and 12 < int(start) <= 31 and re.search(_MERIDIEM, end):
        # In `Friday 16 - 7pm` the 16 is the date.
        text.rest, start, end = f"{text.rest} {start}", end, ""
    minutes = _minutes(start, of_24_hours)
    if end and len(ends := _minutes(end, of_24_hours)) == 1:
        minutes = [min(minutes, key=lambda minute: (ends[0] - minute - 1) % _DAY)]
    if start in ("5", "10") and span["link"] == " to " and span["lead"] in (None, "at "):
        minutes = [minute - int(start) for minute in _minutes(end or "12", of_24_hours)] + minutes
    if not part:
        # Friday's midnight may be at either end of Friday.
        return [_DAY, 0] if minutes == [0] and not start.startswith("0") else minutes
    if part in ("night", "evening") and re.fullmatch(r"12(?:[:. ]?\d\d)?(?: ?o.*)?", start):
        minutes = [minutes[0] - _NOON]
    hours = _PARTS[part]
    if fitting := [at for minute in minutes for at in (minute, minute + _DAY) if at in hours]:
        return fitting
    if part == "night" and minutes[0] < 6 * 60:
        return [minutes[0] + _DAY]
    raise Refused(f"`{start}` is not in the {part}. {HOW}")


def _how_plainly_a_time(span: re.Match[str]) -> tuple[bool, bool, int]:
    return bool(re.search(r"[:a-z]", span["start"] + (span["end"] or ""))), bool(span["lead"]), span.start()


def _minutes(clock: str, of_24_hours: bool) -> list[int]:
    """An hour with no am or pm may be either, unless it is written as a 24-hour clock has it."""
    if re.fullmatch(r"(?:\d|1[0-2]) ?(?:hours|hrs?)", clock):
        raise Refused(f"`{clock}` is a length of time, and not a time of day. {HOW}")
    try:
        minute = read_time(clock).minute
    except Refused:
        raise Refused(f"I can't read `{clock}` as a time. {HOW}") from None
    settled = re.search(rf"^0|^24|\dh|\d ?(?:hours|hrs?|uhr)|noon|mid|\d:\d\d:|(?<![a-z]){_MERIDIEM}$", clock)
    if settled or minute >= _NOON or (of_24_hours and ":" in clock and minute >= 10 * 60):
        return [minute]
    return [minute + _NOON, minute]
