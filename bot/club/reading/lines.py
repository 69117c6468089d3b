"""One card, from a typed line or from a row under a header."""

import re
import unicodedata
from collections.abc import Mapping
from typing import NamedTuple

from bot.club.reading.dates import DATE
from bot.players import names
from bot.runtime.errors import Refused
from bot.runtime.text import escape

_GAP = r"[ \t,;|\"]+"
_FIGURES = re.compile(
    rf"(?<![\d/])(?P<points>\d\d?)(?: ?/ ?|-|{_GAP})(?P<won>\d\d?)"
    rf"(?:(?:{_GAP}|[ /]*(?=[-+(])| ?/ ?)(?P<spread>\(?(?:[-+] ?)?\d{{1,4}}\)?))"
    r"(?:[ ,]*\(?(?:in (?P<games>\d\d?)(?: games)?|(?P<played>\d\d?) games)\)?)?"
    r"(?:[ \t,;|\".*!]|gs\b|grand slam)*$",
    re.IGNORECASE,
)
_PLACE = re.compile(
    r"^(?:[-*•]|[#=t]?\d{1,3}(?:st|nd|rd|th|=|t)?(?:[.):]|(?=[ \t,;|])))[ \t,;|\"]*", re.IGNORECASE
)
_DATE = re.compile(
    rf"(?<![\w/.-])(?=[^\t,;]*\d{{4}}|\w+ \d\d?, \d{{4}}|\d\d?[-/.]\w+[-/.]\d){DATE}|^\d\d?/\d\d?(?=[ \t,;])",
    re.IGNORECASE,
)
_NUMBER = re.compile(
    r"(?P<open>\()?(?P<sign>[-+]?) ?(?P<digits>\d{1,9})(?:[.,]0{1,2}|\.0+)?(?P<after>[-+]?)\)?"
)
_LABELS = {"points": "game points", "won": "games won", "spread": "spread", "games": "games played"}
_EXAMPLE = "Write it like `Jo Doe 13/6 +44`."


class Written(NamedTuple):
    """A card as it was written. `date` is empty, and the last two are None, where it does not say."""

    name: str
    date: str
    points: int
    won: int
    spread: int
    games: int | None = None
    plus: int | None = None

    @property
    def figures(self) -> tuple[int, int, int]:
        return self.points, self.won, self.spread


def from_line(line: str) -> Written:
    """From the likes of `1. Jo Doe: 13/6 (+44)`, or cells pasted from a spreadsheet, perhaps with a date."""
    dated = _DATE.search(line)
    rest = line.replace(dated[0], " ", 1) if dated else line
    if not (found := _FIGURES.search(rest := _signed(rest).strip(' \t,;|"'))):
        raise Refused(f"It does not end in game points, games won and a spread. {_EXAMPLE}")
    if not dated and (
        dated := re.match(rf"{DATE}(?=[ \t,;:]+[^\W\d])", rest[: found.start()], re.IGNORECASE)
    ):
        return from_line(rest[dated.end() :])._replace(date=dated[0])
    name = _PLACE.sub("", rest[: found.start()]).strip(' \t,;:|="(-')
    if re.search(r"[\t,;|] *[-+]?\d+$|\d/\d| [-+]\d+$", name):
        raise Refused(f"It has more than three figures. {_EXAMPLE}")
    return _card(names.tidy(name.replace('"', "").replace(";", " ")), dated[0] if dated else "", found)


def from_cells(cells: Mapping[str, str]) -> Written:
    """`cells` are by field, for each column that the header has."""
    name = cells.get("name", "")
    name = (
        f"{cells.get('first', '' if 'last' not in cells else name)} {cells.get('last', '')}"
        if _in_parts(cells)
        else name
    )
    if not name.strip():
        raise Refused("It has no name.")
    name, day = names.tidy(name.strip("' ")), cells.get("date", "")
    if "points" not in cells:
        if not (found := _FIGURES.match(_signed(cells["card"]))):
            raise Refused("Its card is not written like `13/6 +44`.")
        return _card(name, day, found)
    plus = abs(_number(cells, "plus")) if cells.get("plus") else None
    if "spread" in cells:
        spread = _number(cells, "spread")
    else:
        spread = (plus or 0) - abs(_number(cells, "minus") if cells["minus"] else 0)
    games = _number(cells, "games") if cells.get("games") else None
    return Written(name, day, _number(cells, "points"), _number(cells, "won"), spread, games, plus)


def _in_parts(cells: Mapping[str, str]) -> bool:
    """`First` alone beside `Name` may count first places, but `Surname` beside it is the rest of the name."""
    return "name" not in cells or ("last" in cells and len(cells["name"].split()) == 1)


def _card(name: str, day: str, found: re.Match[str]) -> Written:
    if re.fullmatch(r"\(\d+\)", found["spread"]) or re.match(r"\d+-\d+-\d", found[0]):
        raise Refused(f"Its spread could be plus or minus. {_EXAMPLE}")
    spread, games = int(re.sub(r"[ ()]", "", found["spread"])), found["games"] or found["played"]
    return Written(name, day, int(found["points"]), int(found["won"]), spread, int(games) if games else None)


def _number(cells: Mapping[str, str], field: str) -> int:
    label = _LABELS.get(field, f"{field} points")
    if not (text := _signed(cells[field]).strip("'=\" ")):
        raise Refused(f"It has no {label}.")
    if re.fullmatch(r"-?\d(?:\.\d+)?E\+0\d", text):
        text = f"{float(text):g}"
    if not (found := _NUMBER.fullmatch(text)):
        raise Refused(f"“{escape(text, 20)}” is not a whole number, for its {label}.")
    # An accountant's format shows a loss in brackets.
    negative = "-" in (found["sign"], found["after"]) or (found["open"] and not found["sign"])
    return -int(found["digits"]) if negative else int(found["digits"])


def _signed(text: str) -> str:
    return (
        text
        if text.isascii()
        else re.sub("[−–—‒]", "-", unicodedata.normalize("NFKC", text.replace("´", "'")))
    )
