"""When a series of events comes back: every week or few, or on days like the 2nd and 4th Sundays."""

import calendar
import re
from collections.abc import Iterator
from datetime import date, datetime, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from dateutil import rrule
from dateutil.relativedelta import relativedelta

from bot.events.model import EventPlan
from bot.runtime.errors import Refused
from bot.runtime.schedule import Schedule
from bot.runtime.text import escape, listed

LONGEST_RULE = 60
MOST_WEEKS = 4

_HOW = "Write it like `week`, `2 weeks` or `2nd and 4th Sundays`."
_NTHS = {1: "1st", 2: "2nd", 3: "3rd", 4: "4th", -1: "last"}
_SAID = {
    "first": "1st", "second": "2nd", "third": "3rd", "fourth": "4th",
    "one": "1", "two": "2", "three": "3", "four": "4", "other": "2", "alternate": "2",
    "weeks": "week", "weekly": "week", "wk": "week", "wks": "week", "w": "week", "weds": "wed",
    "fortnight": "2 week", "fortnightly": "2 week", "biweekly": "2 week", "bi": "2",
    "months": "month", "monthly": "month",
    **dict.fromkeys(("every", "each", "once", "a", "the", "and", "of", "on", "in", "per"), ""),
}  # fmt: skip
_NEVER = ("never", "no", "none", "off", "stop", "once")


class Rule(NamedTuple):
    """When a series repeats. `weekday` defaults to its first event's. `nths` of -1 is the month's last."""

    weeks: int = 1
    weekday: int | None = None
    nths: tuple[int, ...] = ()

    def __str__(self) -> str:
        """The words after "every", as `EventPlan.every` stores them and `read_rule` reads them."""
        day = "" if self.weekday is None else calendar.day_name[self.weekday]
        if self.nths:
            return f"{listed([_NTHS[nth] for nth in self.nths])} {day} of the month"
        if self.weeks == 1:
            return day or "week"
        return f"{self.weeks} weeks on {day}" if day else f"{self.weeks} weeks"


def read_rule(text: str, first: date) -> Rule | None:
    """Read how often a series repeats, or None for "never". Gaps are filled from the `first` event's date.

    >>> str(read_rule("monthly", date(2026, 3, 8)))
    '2nd Sunday of the month'
    """
    typed = re.findall(r"\d+(?:st|nd|rd|th)?|[^\W\d]+", text[:LONGEST_RULE].lower())
    words = " ".join(_SAID.get(word, word) for word in typed).split()
    if " ".join(typed) in _NEVER:
        return None
    days = {day for word in words if (day := _weekday(word)) is not None}
    nths = tuple(nth for nth, name in _NTHS.items() if name in words)
    rest = [word for word in words if _weekday(word) is None and word not in _NTHS.values()]
    if len(days) > 1:
        raise Refused("A series meets on one day of the week. Make an event for each day.")
    weekday = next(iter(days), None)
    match nths, rest:
        case (2,), ["week"]:
            return Rule(2, weekday)
        case (2,), []:
            raise Refused("Is that every other week, or monthly? Write `2 weeks`, or add `of the month`.")
        case (_, *_), [] | ["month"]:
            return Rule(1, first.weekday() if weekday is None else weekday, nths)
        case (), ["month"] | ["1", "month"] if weekday is None:
            return Rule(1, first.weekday(), ((first.day + 6) // 7 if first.day <= 28 else -1,))
        case (), [] | ["week"] if words:
            return Rule(1, weekday)
        case (), [number] | [number, "week"] if number.isdecimal() and len(words) > 1:
            if not 1 <= int(number) <= MOST_WEEKS:
                raise Refused(f"A series comes back every 1 to {MOST_WEEKS} weeks. {_HOW}")
            return Rule(int(number), weekday)
    raise Refused(f"I can't tell when “{escape(text, LONGEST_RULE)}” comes back. {_HOW}")


def following(plan: EventPlan, after: float) -> float:
    """The series' first time past both `after` and `plan.first_at`."""
    first_at = plan.first_at or after
    return next(at for at in times(plan, first_at, max(after, first_at)) if at > max(after, first_at))


def times(plan: EventPlan, first_at: float, since: float) -> Iterator[float]:
    """The series' times, at the local hour of `first_at`, from the day of `since`, which may be earlier."""
    first = datetime.fromtimestamp(first_at, ZoneInfo(plan.zone))
    schedule = Schedule(None, 60 * first.hour + first.minute, plan.zone)
    rule, day = read_rule(plan.every, first.date()) or Rule(), schedule.local_date(since)
    weekday = rrule.weekday(first.weekday() if rule.weekday is None else rule.weekday)
    if rule.nths:
        days = rrule.rrule(rrule.MONTHLY, day, byweekday=[weekday(nth) for nth in rule.nths])
    else:
        anchor = first.date() + relativedelta(weekday=weekday)
        days = rrule.rrule(rrule.WEEKLY, day + timedelta((anchor - day).days % (7 * rule.weeks)), rule.weeks)
    return (schedule.start(occurrence.date()) for occurrence in days)


def local_day(moment: float, zone: str) -> date:
    return Schedule(zone=zone).local_date(moment)


def _weekday(word: str) -> int | None:
    names = (f"{name.lower()}s" for name in calendar.day_name)
    return next((day for day, name in enumerate(names) if len(word) > 2 and name.startswith(word)), None)
