"""The day in a start time."""

import calendar
import re
from collections.abc import Callable
from contextlib import suppress
from datetime import date, timedelta

from dateutil.relativedelta import relativedelta, weekday

from bot.runtime.errors import Refused
from bot.runtime.starts.text import HOW, Text

# One reading of the words: the days that fit it, of which the first that is still to come is meant.
Days = list[date]

_WEEK = timedelta(weeks=1)
_ON = r"(?:on )?(?:the )?"
_TH = r"(?:st|nd|rd|th)"
_WEEKDAY = r"(?P<weekday>(?:mon|tues?|wed(?:nes|s)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:days?)?)\b\.?"
_MONTH = (
    r"(?P<month>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)(?![a-z])\.?"
)
_NOT_AN_HOUR = r"(?! ?[ap]\.?m\b| o'?clock)"
_NTH = rf"(?:[1-5]{_TH}|last)"


class DayWords:
    """Takes the day out of a text. A zone may follow in the text, so today's date is given later."""

    def __init__(self, text: Text, year: int) -> None:
        # Other figures after a date are its time, such as 2030 or 19.
        years = "|".join([*map(str, range(year - 1, year + 2)), "20[0-5][1-46-9]"])
        short = rf"(?:['-]| (?={year % 100}|{year % 100 + 1}))(?P<short>\d\d)(?=\s|$)"
        and_year = rf"(?:[ -](?P<year>{years})|{short})?"
        self._nth = text.take(
            rf"{_ON}(?P<nth>{_NTH}(?: (?:and|&) {_NTH})?) {_WEEKDAY}"
            rf"(?: (?:of|in) (?:{_MONTH}(?: {year}| {year + 1})?|(?P<which>the|each|every|this|next) month))?"
        )
        self._date = (
            text.take(rf"{_ON}(?P<year>\d{{4}})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)")
            or text.take(rf"{_ON}{_MONTH} ?(?:the )?(?P<day>\d\d?){_TH}{and_year}")
            or text.take(rf"(?<!\bat ){_ON}(?P<day>\d\d?){_TH}?(?: of |[ -]|\. )?{_MONTH}{and_year}")
            or text.take(rf"{_ON}{_MONTH} ?(?P<day>\d\d?){_NOT_AN_HOUR}{and_year}")
            or text.take(rf"{_ON}(?P<one>\d\d?)([-/.])(?P<other>\d\d?)\2(?P<year>\d{{4}}|\d\d){_NOT_AN_HOUR}")
            or text.take(rf"{_ON}(?P<one>\d\d?)/(?P<other>\d\d?){_NOT_AN_HOUR}")
            or text.take(rf"{_ON}(?P<day>\d\d?)\.(?P<month>0?[1-9]|1[0-2])\.")
            or text.take(rf"{_ON}(?P<day>\d\d?){_TH}")
        )
        self._next_week = text.take(r"next week")
        self._this_week = text.take(r"this week(?:end)?")
        self._later = text.take(
            r"(?:in )?(?P<count>\d+|an?\b) ?(?P<unit>d(?:ays?)?|w(?:ee)?ks?|w|months?)(?:'? time)?"
            r"(?: (?:from now|from|on|after))?"
        ) or text.take(r"(?:the )?(?P<count>)(?P<unit>day) after")
        self._weekday = text.take(rf"(?:on )?(?:(?P<next>next) )?{_WEEKDAY}(?P<week> week)?")
        self._named = text.take(r"today|tonight|tomorrow|this(?= (?:morning|afternoon|evening))")

    def take_number(self, text: Text) -> None:
        """Once the time has been taken, figures that could have been one are the date."""
        self._date = self._date or text.take(rf"{_ON}(?P<one>\d\d?)[-.](?P<other>\d\d?)")
        if self._weekday:
            self._date = self._date or text.take(rf"{_ON}(?P<day>\d\d?)")

    @property
    def given(self) -> bool:
        return self.dated or bool(self._later or self._named)

    @property
    def dated(self) -> bool:
        return bool(self._nth or self._date or self._weekday or self._next_week or self._this_week)

    @property
    def has_date(self) -> bool:
        return bool(self._date)

    @property
    def counted(self) -> bool:
        """Like `in ten days`, which needs no time of day."""
        return bool(self._later) and not (self.dated or self._named)

    @property
    def named(self) -> str:
        return self._named[0] if self._named else ""

    @property
    def year_first(self) -> bool:
        return bool(self._date and re.match(rf"{_ON}\d{{4}}", self._date[0]))

    def readings(self, today: date) -> list[Days]:
        """Every part that was given must agree with the rest."""
        later = self._how_much_later()
        parts = [self._nth_days(self._nth, today)] if self._nth else []
        parts += [_dates(self._date, today)] if self._date else []
        if self._named or (self._later and not self.dated):
            parts.append([[today + timedelta(self.named == "tomorrow") + later]])
        if not parts:
            return [[day + later for day in days] for days in self._weekdays(today)]
        found = parts[0]
        for other in parts[1:]:
            found = _fitting(found, {day for days in other for day in days}.__contains__)
        if not found or (self._later and (self._date or self._nth)) or (self._next_week and self._named):
            raise Refused(f"That names two different days. {HOW}")
        if not self._weekday:
            return found
        number = _weekday_number(self._weekday)
        found = [[next((day for day in days if day >= today), days[0])] for days in found]
        if fitting := _fitting(found, lambda day: day.weekday() == number):
            return fitting
        day = found[0][0]
        raise Refused(f"{day.day} {day:%B} is a {day:%A}. Check the day, and try again.")

    @property
    def weekday_alone(self) -> bool:
        found, others = self._weekday, (self._date, self._nth, self._named, self._later, self._next_week)
        return bool(found and not (found["next"] or found["week"] or any(others)))

    def _how_much_later(self) -> relativedelta:
        if not self._later:
            return relativedelta()
        # Far enough to be refused as too far, and near enough to be a date.
        count = min(int(self._later["count"]), 999) if self._later["count"].isdigit() else 1
        unit = self._later["unit"][0]
        return relativedelta(days=count * {"d": 1, "w": 7, "m": 0}[unit], months=count * (unit == "m"))

    def _weekdays(self, today: date) -> list[Days]:
        if not self._weekday:
            raise Refused(f"Which day of the week is that? {HOW}")
        number = _weekday_number(self._weekday)
        day, in_this_week = today + relativedelta(weekday=number), today + timedelta(number - today.weekday())
        if self._next_week:
            # Some start their week on a Sunday.
            sunday = today.weekday() == calendar.SUNDAY
            return [[in_this_week + _WEEK], *([[day + _WEEK]] if sunday else [])]
        if self._later and self._later[0].startswith("in "):
            return [[day], [in_this_week]]
        if self._weekday["week"]:
            return [[day + _WEEK]]
        if not self._weekday["next"]:
            return [[day, day + _WEEK]]
        if day == today:
            return [[day + _WEEK]]
        # While that day of this week is still to come, "next" means either.
        return [[day], [day + _WEEK]] if today.isoweekday() % 7 + (day - today).days <= 7 else [[day]]

    def _nth_days(self, found: re.Match[str], today: date) -> list[Days]:
        if found["nth"] == "last" and not (found["month"] or found["which"]):
            raise Refused("That day has passed. Give a later one.")
        months = [today + relativedelta(day=1, months=ahead) for ahead in range(13)]
        if found["month"]:
            months = [first for first in months if first.month == _month_number(found["month"])]
        months = {"this": months[:1], "next": months[1:2]}.get(found["which"], months)
        days = [
            day
            for first in months
            for nth in (int(one or -1) for one in re.findall(r"(\d)|last", found["nth"]))
            if (
                day := first
                + relativedelta(day=31 if nth < 0 else 1, weekday=weekday(_weekday_number(found), nth))
            ).month
            == first.month
        ]
        if not days:
            raise Refused("That month has no such day. Check the date.")
        return [sorted(days)]


def _dates(found: re.Match[str], today: date) -> list[Days]:
    """With no year or no month, it is the next such date."""
    parts = {name: value for name, value in found.groupdict().items() if value}
    if "one" in parts:
        orders = [(parts["one"], parts["other"]), (parts["other"], parts["one"])]
    else:
        orders = [(parts["day"], parts.get("month", ""))]
    year = int(parts.get("year") or parts.get("short") or 0)
    readings = []
    for day, month in orders:
        if not month:
            firsts = [today + relativedelta(day=1, months=ahead) for ahead in range(3)]
            months = [(first.year, first.month) for first in firsts]
        else:
            years = [year + 2000 * (year < 100)] if year else [today.year, today.year + 1]
            months = [(one, _month_number(month)) for one in years]
        days = []
        for year_and_month in months:
            with suppress(ValueError):
                days.append(date(*year_and_month, int(day)))
        readings += [days] if days else []
    if not readings:
        raise Refused(f"There is no such date as `{found[0]}`. {HOW}")
    return sorted(readings, key=lambda days: next((day for day in days if day >= today), date.max))


def _fitting(readings: list[Days], fits: Callable[[date], bool]) -> list[Days]:
    return [kept for days in readings if (kept := [day for day in days if fits(day)])]


def _weekday_number(found: re.Match[str]) -> int:
    return ["mon", "tue", "wed", "thu", "fri", "sat", "sun"].index(found["weekday"][:3])


def _month_number(month: str) -> int:
    names = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
    return int(month) if month.isdigit() else names.index(month[:3]) + 1
