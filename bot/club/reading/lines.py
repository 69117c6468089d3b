"""One card, from a typed line or from a row under a header."""

import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from bot.club.reading.dates import take_date
from bot.players import names
from bot.runtime.errors import Refused
from bot.runtime.phrases import Phrase
from bot.runtime.text import escape

# A weekend tournament's card has up to 22, and a few have more.
MOST_CARD_GAMES = 36

_GAP = r"[ \t,;|\"]+"
_FIGURES = re.compile(
    rf"(?<![\d/])(?<!\d-)(?P<points>\d\d?)(?: ?/ ?|-|{_GAP})(?P<won>\d\d?)"
    rf"(?:(?:{_GAP}|[ /]*(?=[-+(])| ?/ ?)(?P<spread>\(?(?:[-+] ?)?\d{{1,3}}\)?))"
    r"(?:[ ,]*\(?(?:in (?P<games>\d\d?)(?: games)?|(?P<played>\d\d?) games)\)?)?"
    r"(?:[ \t,;|\".*!]|gs\b|grand slam)*$",
    re.IGNORECASE,
)
# A card that went wrong, such as `May 13 6` or `Jo 13/6/24`, must not pass for a date above the next cards.
_BEGUN_CARD = re.compile(
    r"[a-z]\W+(?:\d\d?[-/]\d[-/]\d\d?$|\d\d?[ /]\d\d?(?:$| ?[-+(]| \d{1,3}\b(?!:)))", re.IGNORECASE
)
_PLACE = re.compile(
    r"^(?:[-*•🥇🥈🥉🏆]|(?:[#=]|t-?)?\d{1,3}(?:st|nd|rd|th|=|t)?(?: place)?(?:[.):]|(?=[ \t,;|])))",
    re.IGNORECASE,
)
# `High card: Jo Doe 13/6 +44` may be one of the night's cards, or a record from another night.
LABELLED_CARD = r".*\w: +[^\W\d].*\d[ /]\d+\W+\d"
# In `2 June Carter`, June is in second place.
_PLACE_AND_NAME = re.compile(r"\w+\.? (?:jan|april|may|june|august)", re.IGNORECASE)
_NUMBER = re.compile(r"(?P<before>\(?[-+]?) ?(?P<number>\d{1,9}(?:[.,]\d+)?(?:E\+0\d)?)(?P<after>[-+]?)\)?")
_WON_AND_LOST = re.compile(r"(\d+) ?- ?(\d+)")
_EXAMPLE = "Write it like `Jo Doe 13/6 +44`."
LABELS = {
    "date": "date", "name": "name", "first": "first name", "last": "surname", "points": "game points",
    "won": "games won", "spread": "spread", "games": "games played", "lost": "games lost",
    "plus": "plus points", "minus": "minus points", "card": "card", "nights": "nights",
}  # fmt: skip

_tidy = lru_cache(maxsize=1024)(names.tidy)


class WrittenScorecard(NamedTuple):
    """A card as it was written. `games` and `plus` are None where it does not say."""

    name: str
    points: int
    won: int
    spread: int
    games: int | None = None
    plus: int | None = None

    @property
    def figures(self) -> tuple[int, int, int]:
        return self.points, self.won, self.spread

    @property
    def is_possible(self) -> bool:
        """Whether some number of games could give these figures: a win is worth 2 or 3 game points."""
        return self.won <= MOST_CARD_GAMES and 2 * self.won <= self.points <= 3 * self.won


def ends_in_a_card(line: str) -> bool:
    figures = _FIGURES.search(_signed(line))
    return bool(figures and not re.fullmatch(r"\d+([-/])\d+\1\d+\W*", figures[0]))


def looks_like_a_card(line: str) -> bool:
    return ends_in_a_card(line) or bool(_BEGUN_CARD.search(_signed(line)))


def split_date(line: str) -> tuple[str, str]:
    """A typed line's date, which may stand before its figures or after them, and the rest of the line."""
    figures = _FIGURES.search(line := _signed(line))
    found = take_date(Phrase(line[: figures.start()] if figures else line))
    if found and found.start() and re.fullmatch(r"\d+/\d+", found[0]):
        # After a name, `13/6` is a card.
        found = None
    if not found or _PLACE_AND_NAME.fullmatch(found[0]) or not (figures or re.search(r"\d{4}", found[0])):
        return "", line
    return found[0], line[: found.start()] + line[found.end() :]


def from_line(line: str) -> WrittenScorecard:
    """Read a card from a line like `1. Jo Doe: 13/6 (+44)` or `Jo Doe 12/5 plus 94`, or from pasted cells."""
    if not (found := _FIGURES.search(line := _signed(line).strip(' \t,;:|"'))):
        raise Refused(f"It does not end in game points, games won and a spread. {_EXAMPLE}")
    before = _PLACE.sub("", line[: found.start()])
    name = before.strip(' \t,;:|="(-*')
    # In `Jo 14 6-3 +20` the 14 is game points, but `Guest 14 6/3 +20` is a card.
    numbered = re.search(r" \d\d? +$", before) and "/" not in found[0]
    if numbered or re.search(r"[\t,;|] *[-+]?\d+$|\d/\d| [-+]\d+$", name):
        raise Refused(f"It has more than three figures. {_EXAMPLE}")
    if re.match(LABELLED_CARD, before + found[0]):
        raise Refused(f"It has a label before its name. {_EXAMPLE}")
    # In `Jo - 13/6 - 44`, the second dash may only be a gap like the first.
    dashes = before.endswith("- ") and found["spread"].startswith("- ")
    if dashes or re.fullmatch(r"\(\d+\)", found["spread"]) or re.match(r"\d+([-/])\d+\1\d", found[0]):
        raise Refused(f"Its spread could be plus or minus. {_EXAMPLE}")
    spread, games = int(re.sub(r"[ ()]", "", found["spread"])), found["games"] or found["played"]
    name = _tidy(name.replace('"', "").replace(";", " "))
    return WrittenScorecard(
        name, int(found["points"]), int(found["won"]), spread, int(games) if games else None
    )


def name_in(cells: Mapping[str, str]) -> str:
    """The player's name, put together from the `name`, `first` and `last` cells without repeating a part."""
    name = cells.get("name", "")
    first, last = cells.get("first", ""), cells.get("last", "")
    if first or last:
        words = f" {names.key(name)} "
        name = " ".join(
            part for part in (first, name, last) if part is name or f" {names.key(part)} " not in words
        )
    return _bare(name)


@lru_cache(maxsize=1024)
def _bare(name: str) -> str:
    # A spreadsheet's error, such as #N/A, is no name.
    if re.search(r"#[A-Z/0]{3}", name):
        return ""
    # Strip a place number before the name, and a footnote's star after it.
    return re.sub(r"^([^*]+)\*+$", r"\1", re.sub(r"^\d+[.)] ", "", name)).strip("' ")


def from_cells(cells: Mapping[str, str]) -> WrittenScorecard:
    """Read a card from a row's cells, which are keyed by field."""
    if not (name := name_in(cells)):
        raise Refused("It has no name.")
    if record := _WON_AND_LOST.fullmatch(cells.get("won", "")):
        cells = {**cells, "won": record[1], "lost": record[2]}
    games, lost, plus, minus = (
        abs(_number(cells[field], field)) if cells.get(field, "").strip("-") else None
        for field in ("games", "lost", "plus", "minus")
    )
    if "card" in cells:
        _, points, won, spread, typed_games, _ = from_line(
            f"Player {cells['card']} {cells.get('spread', '')}"
        )
        games = typed_games or games
    else:
        points, won = _number(cells["points"], "points"), _number(cells["won"], "won")
        spread = _number(cells["spread"], "spread") if "spread" in cells else (plus or 0) - (minus or 0)
    return WrittenScorecard(
        _tidy(name), points, won, spread, won + lost if games is None and lost is not None else games, plus
    )


@lru_cache(maxsize=4096)
def _number(cell: str, field: str) -> int:
    if not (text := _signed(cell).strip("'=\" ")):
        raise Refused(f"It has no {LABELS[field]}.")
    found = _NUMBER.fullmatch(text)
    if not found or not (number := float(found["number"].replace(",", "."))).is_integer() or ",000" in text:
        raise Refused(f"“{escape(text, 20)}” is not a whole number, for its {LABELS[field]}.")
    # An accountant's format shows a loss in brackets.
    return -int(number) if "-" in text or found["before"] == "(" else int(number)


@lru_cache(maxsize=16)
def _signed(text: str) -> str:
    text = re.sub("[−–—‒]", "-", unicodedata.normalize("NFKC", text.replace("´", "'")))
    return re.sub(r"(?i)(?<![a-z])(?:(plus)|minus) ?(?=\d)", lambda word: "+" if word[1] else "-", text)
