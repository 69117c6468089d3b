"""The date of a night, as a sheet or an organiser gives it."""

import re
import unicodedata
from datetime import date, timedelta
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from bot.runtime import dates
from bot.runtime.phrases import Phrase

_DAYS_AGO = {"today": 0, "tonight": 0, "yesterday": 1, "last night": 1}
# Spreadsheets count days from here, and show the count when a cell loses its format.
_DAY_ZERO = date(1899, 12, 30)
_NOT_A_NIGHT = re.compile(r"printed|updated|revised|created|exported|generated|as of|next ", re.IGNORECASE)


class When(NamedTuple):
    """A date read with its day first, and with its month first. Most spellings give the same either way."""

    day_first: date | None
    month_first: date | None

    @property
    def unclear(self) -> bool:
        return None not in self and self.day_first != self.month_first

    def read(self, *, day_first: bool) -> date | None:
        return (self.day_first or self.month_first) if day_first else (self.month_first or self.day_first)


def take_date(phrase: Phrase, today: date) -> re.Match[str] | None:
    return dates.take_date(phrase, range(1970, today.year + 2)) if re.search(r"\d", phrase.rest) else None


@lru_cache(maxsize=4096)
def read_date(text: str, today: date) -> When | None:
    """With no year, it is the latest such date. A weekday beside it must agree."""
    phrase = Phrase(" ".join(unicodedata.normalize("NFKC", text).replace("–", "-").split()).strip("'=\""))
    if serial := re.fullmatch(r"([2-6]\d{4})(?:[.,]\d+)?", phrase.rest):
        return When(*[_DAY_ZERO + timedelta(int(serial[1]))] * 2)
    if not (found := take_date(phrase, today) or phrase.take(dates.TWO_FIGURES)):
        return None
    orders = dates.days_meant(found, (today.year - 1, today.year))
    past = [
        max((day for day in days if len(days) == 1 or (day - today).days < 2), default=None)
        for days in orders
    ]
    if named := phrase.take(dates.WEEKDAY):
        fitting = [day for day in past if day and day.weekday() == dates.weekday_number(named)]
        past = [fitting[0], fitting[-1]] if fitting else []
    return When(*past) if any(past) else None


def read_given_date(text: str, today: date) -> When | None:
    """An organiser can also say `yesterday` or `last Tuesday`."""
    ago = _DAYS_AGO.get(text.lower())
    if found := re.fullmatch(rf"(?P<last>last )?{dates.WEEKDAY}", text.lower()):
        ago = (today.weekday() - dates.weekday_number(found)) % 7 or (7 if found["last"] else 0)
    return read_date(text, today) if ago is None else When(*[today - timedelta(ago)] * 2)


def dates_in(row: list[str], today: date) -> list[str]:
    """The cells of a title that hold a night's date. One of printing is none, nor is `1/2` among words."""
    found = []
    for label, cell in pairwise(["", *filter(None, row)]):
        text = _NOT_A_NIGHT.split(cell)[0]
        written = take_date(Phrase(text), today)
        alone = re.fullmatch(rf"(?i)(?:date\W+|{dates.WEEKDAY},? )?(?:\d\d?/\d\d?|4\d{{4}})", text)
        is_date = alone or (written and not re.fullmatch(dates.TWO_FIGURES, written[0]))
        if is_date and read_date(text, today) and (re.search(r"\d", label) or not _NOT_A_NIGHT.search(label)):
            found.append(text)
    return found
