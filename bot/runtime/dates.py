"""Dates as people write them, for an event's start and for a club's cards alike."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date
from functools import cache

from bot.runtime.phrases import Phrase

WEEKDAY = r"(?P<weekday>(?:mon|tues?|wed(?:nes|s)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:days?)?)\b\.?"
MONTH = (
    r"(?P<month>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)(?![a-z])\.?"
)
TH = r"(?:st|nd|rd|th)"
# Like `10-16`, which is a date only where it cannot be hours or a score.
TWO_FIGURES = r"(?P<first>\d\d?)[-/.](?P<second>\d\d?)"


def take_date(phrase: Phrase, years: range) -> re.Match[str] | None:
    """Take a date out of a phrase. A year must be one of `years`: `16 Oct 1900` ends in a time."""
    return phrase.take(*_forms(years))


@cache
def _forms(years: range) -> tuple[str, ...]:
    long = "|".join(str(year) for year in years)
    short = "|".join(f"{year % 100:02}" for year in years)
    not_an_hour = r"(?! ?[ap]\.?m\b| o'?clock)"
    # A weekend, like `April 20-21, 2024`, goes by its first day.
    and_year = rf"(?:(?:(?: ?[-–&] ?\d\d?{TH}?)?,? ?|[-/] ?| ?'(?=\d\d\b))(?P<year>{long}|(?<=')\d\d))?"
    return (
        r"(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)",
        rf"(?P<year>{long})(?P<month>\d\d)(?P<day>\d\d)",
        rf"{MONTH} ?(?:the )?(?P<day>\d\d?){TH}{and_year}",
        rf"(?<!\bat )(?P<day>\d\d?){TH}?(?: of |[-/ ]|\. )?{MONTH}(?:,?[-/ ]?'?(?P<year>{long}|{short}))?",
        rf"{MONTH}[- ]?(?P<day>\d\d?){not_an_hour}{and_year}",
        rf"(?P<first>\d\d?)([-/]|\. ?)(?P<second>\d\d?)\2(?P<year>\d{{4}}|\d\d){not_an_hour}",
        rf"(?P<first>\d\d?)/(?P<second>\d\d?){not_an_hour}",
        r"(?P<day>\d\d?)\.(?P<month>0?[1-9]|1[0-2])\.",
    )


def days_meant(found: re.Match[str], years: Iterable[int]) -> list[list[date]]:
    """The days that a matched date can mean: those with its day first, and those with its month first. With
    no year it is tried in each of `years`, and with no month in every month."""
    parts = {name: value for name, value in found.groupdict().items() if value}
    year = int(parts.get("year", 0))
    years = [year + (2000 if year < 70 else 1900 if year < 100 else 0)] if "year" in parts else [*years]
    if "first" in parts:
        first, second = int(parts["first"]), int(parts["second"])
        return [_existing(years, [second], first), _existing(years, [first], second)]
    months = [month_number(parts["month"])] if "month" in parts else range(1, 13)
    return [_existing(years, months, int(parts["day"]))] * 2


def _existing(years: Iterable[int], months: Iterable[int], day: int) -> list[date]:
    days = []
    for year in years:
        for month in months:
            with suppress(ValueError):
                days.append(date(year, month, day))
    return days


def weekday_number(found: re.Match[str]) -> int:
    return ["mon", "tue", "wed", "thu", "fri", "sat", "sun"].index(found["weekday"][:3].lower())


def month_number(month: str) -> int:
    names = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
    return int(month) if month.isdigit() else names.index(month[:3].lower()) + 1
