"""When a server's day turns."""

import re
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from bot.services.errors import Refused

ONE_DAY = timedelta(days=1)

_TIME = re.compile(r"([0-9]{1,2})(?:[:.h]?([0-9]{2}))?\s*(?:([ap])\.?m?\.?)?")
# Offered before anything is typed.
_COMMON_ZONES = (
    "UTC", "America/New_York", "America/Chicago", "America/Denver", "America/Los_Angeles", "America/Toronto",
    "America/Halifax", "Europe/London", "Europe/Berlin", "Australia/Sydney", "Pacific/Auckland",
)  # fmt: skip


@dataclass(frozen=True, slots=True)
class Schedule:
    """A day is named for the local date on which it starts. With no `channel_id` there is no post."""

    channel_id: int | None = None
    minute: int = 0
    zone: str = "UTC"

    def start(self, day: date) -> float:
        """A time that summer time skips comes an hour later, and one that it repeats counts once."""
        return datetime.combine(day, time(*divmod(self.minute, 60)), ZoneInfo(self.zone)).timestamp()

    def local_date(self, moment: float) -> date:
        return datetime.fromtimestamp(moment, ZoneInfo(self.zone)).date()

    def day_at(self, moment: float) -> date:
        day = self.local_date(moment) + ONE_DAY
        while self.start(day) > moment:
            day -= ONE_DAY
        return day


def parse_time(text: str) -> int:
    """Minutes after midnight, from the likes of `9:00`, `18.30`, `0730` and `7pm`."""
    text = text.strip().lower()
    if match := _TIME.fullmatch({"noon": "12", "midnight": "0"}.get(text, text)):
        hour, minute, half = int(match[1]), int(match[2] or 0), match[3]
        if minute < 60 and (1 <= hour <= 12 if half else hour < 24):
            return 60 * (hour % 12 + 12 * (half == "p") if half else hour) + minute
    raise Refused("I can't read that time. Write it like `09:00`, `18:30` or `7pm`.")


def parse_zone(text: str) -> str:
    """A zone's name, from that name or its city, in any case."""
    key = _key(text)
    zones = _zones()
    found = [zones[key]] if key in zones else [zones[name] for name in zones if name.endswith(f"/{key}")]
    if len(found) != 1:
        raise Refused(
            "I don't know that time zone. Start typing a large city near you, "
            "and pick from the list, like `America/Chicago`."
        )
    return found[0]


def zones_like(text: str, limit: int) -> list[str]:
    """Zones that hold the text, with those whose city starts with it first."""
    if not (key := _key(text)):
        return list(_COMMON_ZONES)
    names = sorted((name for name in _zones() if key in name), key=lambda name: f"/{key}" not in f"/{name}")
    return [_zones()[name] for name in names[:limit]]


def _key(text: str) -> str:
    return text.strip().lower().replace(" ", "_")


@cache
def _zones() -> dict[str, str]:
    # The signs of Etc/GMT+5 and the like are the reverse of what people mean, and these two are no places.
    names = sorted(available_timezones() - {"localtime", "Factory"})
    return {name.lower(): name for name in names if not name.startswith("Etc/GMT")}
