"""The date of a night, as a sheet or an organiser gives it."""

import re
import unicodedata
from contextlib import suppress
from datetime import date, datetime, timedelta
from functools import lru_cache
from typing import NamedTuple

from dateutil import parser
from dateutil.relativedelta import relativedelta

_WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_WEEKDAY = r"(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\b"
_MONTH = r"(?:(?:jan|febr?)(?:uary)?|mar(?:ch)?|apr(?:il)?|may|ju[nl][ey]?|aug(?:ust)?|oct(?:ober)?"
_MONTH += r"|(?:sept?|nov|dec)(?:ember)?)\b\.?"
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_IN_FIGURES = r"\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](?:\d{4}|\d\d)"
DATE = (
    rf"(?:{_WEEKDAY}\.?,? )?(?:{_IN_FIGURES}|{_DAY}(?: of |\.? |-)?{_MONTH}(?:,? \d{{4}}|-\d{{4}}|-\d\d)?"
    rf"|{_MONTH} {_DAY}(?:,? \d{{4}})?)(?!\d)"
)
_DAYS_AGO = {"today": 0, "tonight": 0, "yesterday": 1, "last night": 1}
# Spreadsheets count days from here, and show the count when a cell loses its format.
_DAY_ZERO = date(1899, 12, 30)


class When(NamedTuple):
    """A date read with its day first, and with its month first. Most spellings give the same either way."""

    day_first: date | None
    month_first: date | None

    @property
    def unclear(self) -> bool:
        return None not in self and self.day_first != self.month_first

    def read(self, *, day_first: bool) -> date | None:
        return (self.day_first or self.month_first) if day_first else (self.month_first or self.day_first)


@lru_cache(maxsize=4096)
def read_date(text: str, today: date) -> When | None:
    """With no year, it is the latest such date."""
    text = " ".join(unicodedata.normalize("NFKC", text).lower().strip("'=\" ").replace("–", "-").split())
    day = None
    if text in _DAYS_AGO:
        day = today - timedelta(_DAYS_AGO[text])
    elif found := re.fullmatch(rf"(last )?({_WEEKDAY})", text):
        day = today - timedelta(bool(found[1]))
        day -= timedelta((day.weekday() - _WEEKDAYS.index(found[2][:3])) % 7)
    elif found := re.fullmatch(r"([2-6]\d{4})(?:[.,]\d+)?", text):
        day = _DAY_ZERO + timedelta(int(found[1]))
    if day:
        return When(day, day)
    text = re.sub(r"^(\d\d?)\. ?(\d\d?)\.? ?(?=\d{4}|$)", r"\1/\2/", text).removesuffix("/")
    first, other = _parsed(text, today, day_first=True), _parsed(text, today, day_first=False)
    if found := re.search(r"(?<![\d:])(?<!\d[-/.])(\d\d?)[-/.](\d\d?)(?![\d:])", text):
        # The parser falls back on the other order, which would hide that a day past the 12th settles it.
        first = first if first and first.day == int(found[1]) else None
        other = other if other and other.month == int(found[1]) else None
    else:
        first = other
    if named := re.search(rf"\b{_WEEKDAY}", text):
        fitting = [one for one in (first, other) if one and one.weekday() == _WEEKDAYS.index(named[0][:3])]
        first, other = (fitting[0], fitting[-1]) if fitting else (None, None)
    return When(first, other) if first or other else None


def dates_in(text: str, today: date) -> set[When]:
    """Those in a title, such as `Results for Tuesday, October 6, 2026`."""
    found = re.findall(rf"(?<![\w/.-]){DATE}", text, re.IGNORECASE) or re.findall(
        r"^\d\d?/\d\d?$|^4\d{4}$", text
    )
    return {when for one in found if (when := read_date(one, today))}


def settle_dates(
    whens: set[When | None], given: When | None, day_first: bool | None
) -> dict[When | None, date | None] | When:
    """The day that each stands for, or else one to ask about. A day past the 12th settles the order.

    The date that is `given` is for cards that have none, and overrules a single night's own.
    """
    meant = {when: given if when is None or (given and len(whens) == 1) else when for when in whens}
    orders = {when.month_first is None for when in meant.values() if when and None in when}
    if len(orders) == 1:
        day_first = orders.pop()
    elif day_first is None and (unclear := [when for when in meant.values() if when and when.unclear]):
        return min(unclear)
    return {when: one and one.read(day_first=bool(day_first)) for when, one in meant.items()}


def _parsed(text: str, today: date, *, day_first: bool) -> date | None:
    with suppress(ValueError, OverflowError):
        # What the text leaves out comes from the default, so two defaults show what it gives.
        one, other = (
            parser.parse(
                text, default=datetime.fromisoformat(default), dayfirst=day_first, ignoretz=True
            ).date()
            for default in ("2000-01-01", "2004-03-03")
        )
        if (one.month, one.day) == (other.month, other.day):
            latest = one + relativedelta(year=today.year)
            return one if one == other else latest - relativedelta(years=latest > today + timedelta(1))
    return None
