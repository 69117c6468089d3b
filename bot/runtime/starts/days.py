"""The day in a start time."""

import calendar
import re
from datetime import date, timedelta

from dateutil.relativedelta import relativedelta

from bot.runtime import dates
from bot.runtime.dates import MONTH, TH, WEEKDAY
from bot.runtime.errors import Refused
from bot.runtime.phrases import Phrase

# One reading of the words: the days that fit it, of which the first that is still to come is meant.
Days = list[date]

_WEEK = timedelta(weeks=1)
_NTH = rf"(?:[1-5]{TH}|last)"


class DayWords:
    """Takes the day out of a text. A zone may follow in the text, so today's date is given later."""

    def __init__(self, phrase: Phrase, year: int) -> None:
        self._nth = phrase.take(
            rf"(?P<nth>{_NTH}(?: (?:and|&) {_NTH})?) {WEEKDAY}"
            rf"(?: (?:of|in) (?:{MONTH}(?: {year}| {year + 1})?|(?P<which>the|each|every|this|next) month))?"
        )
        self.date = dates.take_date(phrase, range(year - 1, year + 3)) or phrase.take(rf"(?P<day>\d\d?){TH}")
        self._week = phrase.take(r"(next) week|this week(?:end)?")
        self._later = phrase.take(
            r"(?:in )?(?P<count>\d+) ?(?P<unit>d(?:ays?)?|w(?:ee)?ks?|w|months?)(?:'? time)?"
            r"(?: (?:from now|from|after))?"
        )
        self._weekday = phrase.take(rf"(?:(?P<next>next) )?{WEEKDAY}(?P<week> week)?")
        named = phrase.take(r"today|tonight|tomorrow|this(?= (?:morning|afternoon|evening))")
        self.named = named[0] if named else ""

    def take_figures(self, phrase: Phrase) -> None:
        """After the time has been taken, take any figures that are left as the date."""
        self.date = self.date or phrase.take(
            dates.TWO_FIGURES, *([r"(?P<day>\d\d?)"] if self._weekday else [])
        )

    @property
    def dated(self) -> bool:
        return bool(self._nth or self.date or self._weekday or self._week)

    @property
    def counted(self) -> bool:
        """Whether the day is given as a count, like `in ten days`, which needs no time of day."""
        return bool(self._later) and not (self.dated or self.named)

    @property
    def given(self) -> bool:
        return self.dated or bool(self._later or self.named)

    @property
    def weekday_alone(self) -> bool:
        found, others = self._weekday, (self.date, self._nth, self.named, self._later, self._week)
        return bool(found and not (found["next"] or found["week"] or any(others)))

    def readings(self, today: date) -> list[Days]:
        """Each reading of the day's words on which all of their parts agree."""
        later = self._how_much_later()
        parts = [[_nth_days(self._nth, today)]] if self._nth else []
        parts += [_dates(self.date, today)] if self.date else []
        if self.named or self.counted:
            parts.append([[today + timedelta(self.named == "tomorrow") + later]])
        if not parts:
            return [[day + later for day in days] for days in self._weekdays(today)]
        agreed = set.intersection(*({day for days in part for day in days} for part in parts))
        found = [kept for days in parts[0] if (kept := [day for day in days if day in agreed])]
        if not found or (self._later and (self.date or self._nth)) or (self._week and self.named):
            raise Refused("That names two different days.")
        if not self._weekday:
            return found
        if fitting := [
            days[:1] for days in found if days[0].weekday() == dates.weekday_number(self._weekday)
        ]:
            return fitting
        raise Refused(f"{found[0][0].day} {found[0][0]:%B} is a {found[0][0]:%A}.")

    def _how_much_later(self) -> relativedelta:
        # The cap is far enough to be refused as too far, and near enough to be a valid date.
        count, unit = (
            (min(int(self._later["count"]), 999), self._later["unit"][0]) if self._later else (0, "d")
        )
        return (
            relativedelta(months=count)
            if unit == "m"
            else relativedelta(days=count * (7 if unit == "w" else 1))
        )

    def _weekdays(self, today: date) -> list[Days]:
        if not self._weekday:
            raise Refused("Which day of the week is that?")
        number = dates.weekday_number(self._weekday)
        day, in_this_week = today + relativedelta(weekday=number), today + timedelta(number - today.weekday())
        if self._week and self._week[1]:
            # Some start their week on a Sunday.
            return [[in_this_week + _WEEK], *([[day + _WEEK]] if today.weekday() == calendar.SUNDAY else [])]
        if self._later and self._later[0].startswith("in "):
            return [[day], [in_this_week]]
        if self._weekday["week"] or (self._weekday["next"] and day == today):
            return [[day + _WEEK]]
        # While that day of this week is still to come, "next" means either.
        either = self._weekday["next"] and today.isoweekday() % 7 + (day - today).days <= 7
        return [[day], [day + _WEEK]] if either else [[day, day + _WEEK]]


def _nth_days(found: re.Match[str], today: date) -> Days:
    """The days that fit words like `2nd and 4th Sundays`, or `last Friday of May`."""
    if found["nth"] == "last" and not (found["month"] or found["which"]):
        raise Refused("That day has passed.")
    month = dates.month_number(found["month"]) if found["month"] else 0
    month = {"this": today.month, "next": today.month % 12 + 1}.get(found["which"], month)
    days = [
        day
        for day in (
            today + relativedelta(weeks=weeks, weekday=dates.weekday_number(found)) for weeks in range(53)
        )
        if month in (0, day.month)
        and (str((day.day + 6) // 7) in found["nth"] or ("last" in found["nth"] and (day + _WEEK).day < 8))
    ]
    if not days:
        raise Refused("That month has no such day.")
    return days


def _dates(found: re.Match[str], today: date) -> list[Days]:
    """Each reading of a date. With no year or no month, it is the next such date."""
    readings = dates.days_meant(found, (today.year, today.year + 1))
    if not any(readings):
        raise Refused(f"There is no such date as `{found[0]}`.")
    return sorted([day for day in days if day >= today] or days for days in readings if days)
