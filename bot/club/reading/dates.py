"""The date of a night, as a sheet or an organiser gives it."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import date, timedelta
from functools import lru_cache, partial
from itertools import pairwise
from typing import NamedTuple

from bot.runtime import dates
from bot.runtime.dates import MONTH, TH, WEEKDAY
from bot.runtime.phrases import Phrase

_DAYS_AGO = {"today": 0, "tonight": 0, "yesterday": 1, "last night": 1}
# Spreadsheets count days from here, and show the count when a cell loses its format.
_DAY_ZERO = date(1899, 12, 30)
_YEARS = range(1970, 2050)
_NOT_A_NIGHT = re.compile(
    r"(?i)(?:printed|updated|revised|created|exported|generated|as of|through |thru |next |"
    rf"\b(?:until|till|back|returns?) (?:on )?(?:(?:\d+{TH}? )?{MONTH}|\d+/)).*?(?=played|$)"
)
_FOUNDED = re.compile(r"(?i)\b(?:est|established|founded|since|copyright|rev|revised|no)\b|[©#]")
_RESPELT = (
    (r"[–_]", "-"),
    (r"^(\d\d?) (\d\d?) (?=\d\d\d?\d?$)", r"\1/\2/"),
    (r" ?/ ?", "/"),
    (r"(?<=\d)\.(?=[a-z]{3})|(?<=[a-z]{3})(?:/(?=\d)|\.(?=\d{4}))", "-"),
    # The 5 of `Week 5 Oct 14` or `Club 5 October 14, 2025` is no day.
    (rf"(?:week|wk|round|#|no\.) ?\d+ (?={MONTH} ?\d\d?(?:{TH})?\b)", ": "),
    (rf"\b\d+ (?={MONTH} ?(?:\d\d?{TH}|\d\d?,? \d{{4}}|\d$))", ": "),
)
# A weekend, like `20-21 April` or `4/20-21/2024`, goes by its first day.
_WEEKEND = rf"\b(\d\d?){TH}? ?[-&] ?(\d\d?){TH}?(?= {MONTH}|/\d)"
# Among other words, `10/14` may be a card or a fraction.
_BEFORE_A_DATE = rf".*\b(?:date|played|results|scores|week \d+|{WEEKDAY})(?: for| on)?\W+"
_SHORT_DATE = rf"(?i)(?:{_BEFORE_A_DATE})?(?:\d\d?/\d\d?\)?|4\d{{4}})"


class When(NamedTuple):
    """A date read with its day first, and with its month first. Most spellings give the same either way."""

    day_first: date | None
    month_first: date | None

    @property
    def unclear(self) -> bool:
        return None not in self and self.day_first != self.month_first

    def read(self, *, day_first: bool) -> date | None:
        return (self.day_first or self.month_first) if day_first else (self.month_first or self.day_first)


def order_shown(whens: Iterable[When | None]) -> bool | None:
    """Whether the day comes first, if a day past the 12th shows it and none shows the opposite."""
    orders = {when.month_first is None for when in whens if when and None in when}
    return orders.pop() if len(orders) == 1 else None


def take_date(phrase: Phrase) -> re.Match[str] | None:
    return dates.take_date(phrase, _YEARS) if re.search(r"\d", phrase.rest) else None


def _phrase(text: str) -> Phrase:
    text = " ".join(unicodedata.normalize("NFKC", text).split()).strip("'=\"")
    if not re.fullmatch(r"[-\d]*", text):
        for written, meant in _RESPELT:
            text = re.sub(written, meant, text, flags=re.IGNORECASE)
        if (days := re.search(_WEEKEND, text, re.IGNORECASE)) and 0 < int(days[2]) - int(days[1]) < 3:
            text = text.replace(days[0], days[1])
    return Phrase(text)


@lru_cache(maxsize=4096)
def read_date(text: str, today: date) -> When | None:
    """Read a night's date. With no year, take the latest that has passed. Any weekday must agree."""
    phrase = _phrase(text)
    if serial := re.fullmatch(r"([2-6]\d{4})(?:[.,]\d+)?", phrase.rest):
        return When(*[_DAY_ZERO + timedelta(int(serial[1]))] * 2)
    if not (found := take_date(phrase) or phrase.take(dates.TWO_FIGURES)):
        return None
    orders = dates.days_meant(found, (today.year - 1, today.year))
    past = [
        max((day for day in days if len(days) == 1 or (day - today).days < 2), default=None)
        for days in orders
    ]
    if named := phrase.take(WEEKDAY):
        fitting = [day for day in past if day and day.weekday() == dates.weekday_number(named)]
        past = [fitting[0], fitting[-1]] if fitting else []
    return When(*past) if any(past) else None


def read_given_date(text: str, today: date) -> When | None:
    """Read a date that an organiser typed, which may also be `yesterday` or `last Tuesday`."""
    ago = _DAYS_AGO.get(text.lower())
    if found := re.fullmatch(rf"(?P<last>last )?{WEEKDAY}", text.lower()):
        ago = (today.weekday() - dates.weekday_number(found)) % 7 or (7 if found["last"] else 0)
    return read_date(text, today) if ago is None else When(*[today - timedelta(ago)] * 2)


def dates_in(row: list[str], today: date) -> list[str]:
    """The texts in a title row that could be a night's date. One of printing or of a return is left out."""
    found = []
    for label, cell in pairwise(["", *filter(None, row)]):
        if _NOT_A_NIGHT.search(label) and not re.search(r"\d", label):
            continue
        text = _NOT_A_NIGHT.sub("", cell)
        written = [match[0] for match in iter(partial(take_date, _phrase(text)), None)]
        written = [day for day in written if not re.fullmatch(dates.TWO_FIGURES, day)]
        # The whole text is kept where it can be, for its weekday.
        found += written if written[1:] else [text] if written or re.fullmatch(_SHORT_DATE, text) else []
    return [text for text in found if read_date(text, today)]


def last_day(titles: list[str], today: date) -> date:
    """The latest that a date with no year can be, under a title like `Season 2023-24` or `Peg Club 2023`."""
    ends = []
    for title in titles:
        spans = re.findall(r"\b20(\d\d) ?[-–/] ?(?:20)?(\d\d)\b(?![-/])", title)
        seasons = [2000 + int(first) for first, last in spans if int(last) == int(first) + 1]
        if (alone := re.fullmatch(r"\D*\b(20\d\d)\b\D*", title)) and not _FOUNDED.search(title):
            if "season" in title.casefold():
                seasons.append(int(alone[1]))
            else:
                ends.append(date(int(alone[1]), 12, 31))
        # A season ends with August, and `read_date` allows one day more.
        ends += [date(first + 1, 8, 30) for first in seasons]
    return min(today, max(ends, default=today))
