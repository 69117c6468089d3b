"""Times of day as people write them."""

import re
import unicodedata
from typing import NamedTuple

from bot.runtime.errors import Refused
from bot.runtime.zones import parse_zone

_MINUTES_A_DAY = 24 * 60
_NUMBERS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"]
_WORDS = {word: str(number) for number, word in enumerate(_NUMBERS, 1)} | {
    "fifteen": "15", "quarter": "15", "twenty": "20", "half": "30", "thirty": "30", "forty-five": "45",
}  # fmt: skip
_TIME = re.compile(
    r"""(?:at\ |@\ ?)?
    (?:(?:a\ )?(?P<shift>[0-9]{1,2})\ (?:min(?:ute)?s?\ )?(?P<way>past|after|to|till|before)\ )?
    (?:(?:12(?:[:.]00)?\ ?)?(?P<named>noon|midday|midnight)
    |(?P<hour>[0-9]{1,2}?)(?:(?:\ ?[:.,h]\ ?|\ )?(?P<minute>[0-9]{2})(?::[0-5][0-9])?)?(?![0-9:])
     (?:\ ?(?:o['’ ]?clock|hours|hrs?|uhr|h)\b)?
     (?:\ ?(?:(?P<half>[ap])(?:\.?\ ?m)?|(?:in\ the\ |at\ |to)?(?P<part>morning|afternoon|evening|night))\b)?)
    \.?(?:(?:,?\ |(?<=[0-9])(?=[a-z+]))(?P<zone>[^-–].*))?""",
    re.VERBOSE,
)
_UNREADABLE = "I can't read that time. Write it like `09:00`, `18:30` or `7pm`."


class TimeOfDay(NamedTuple):
    """Minutes after midnight, and the zone if the text named one."""

    minute: int
    zone: str | None = None


def read_time(text: str) -> TimeOfDay:
    """From the likes of `9:00`, `18.30`, `0730`, `21h`, `half past seven` and `7pm EST`."""
    words = unicodedata.normalize("NFKC", text[:100]).lower().strip(" `\"'“”").split()
    # `half seven` is half past.
    said = re.sub(r"^half (?!past|after)", "half past ", " ".join(words))
    found = _TIME.fullmatch(" ".join(_WORDS.get(word, word) for word in said.split()))
    if found is None or (minute := _minute(found)) is None:
        raise Refused(_UNREADABLE)
    if not found["zone"]:
        return TimeOfDay(minute)
    try:
        return TimeOfDay(minute, parse_zone(found["zone"]))
    except Refused as refusal:
        raise Refused(f"{_UNREADABLE} I took what follows it for a time zone. {refusal}") from None


def _minute(found: re.Match[str]) -> int | None:
    hour, minute, shift = (int(found[name] or 0) for name in ("hour", "minute", "shift"))
    if minute > 59 or shift > 59 or 60 * hour + minute > _MINUTES_A_DAY:
        return None
    if found["named"]:
        hour = 0 if found["named"] == "midnight" else 12
    elif found["part"] == "night" and (hour == 12 or hour < 5):
        hour %= 12
    elif found["half"] or found["part"]:
        late = found["half"] == "p" if found["half"] else found["part"] != "morning"
        # `19:30 pm` says it twice, and `13pm` is a slip.
        if not (1 <= hour <= 12 or (found["minute"] and late == (hour > 12))):
            return None
        hour = hour % 12 + 12 * late
    return (60 * hour + minute + (shift if found["way"] in ("past", "after") else -shift)) % _MINUTES_A_DAY
