"""What a row under a header is: a card, a total, someone who was away, or a card that cannot be read."""

import re
import zlib
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from bot.club.reading import lines
from bot.club.reading.dates import When, read_date
from bot.club.reading.headings import FIGURES, fields_of
from bot.club.reading.lines import WrittenScorecard
from bot.runtime.errors import Refused
from bot.runtime.text import escape

_TOTAL_OR_NOTE = re.compile(
    rf"(?!{lines.LABELLED_CARD})\W*(?:(?:grand|sub|night|season|club)[ -]?)?"
    r"(?:totals?|averages?|avg|mean|median|high(?:est)?|lowest|players|entries|attendance|pot)"
    r"(?: (?:points|cards?|games|hand|score|for .*|of .*))?\b(?![-,]? ?[^\W\d])|#+(?: \D|$)"
    r"|(?:season|club) (?:best|record)$|(?-i:e\.g\.)",
    re.IGNORECASE,
)

_AWAY = re.compile(r"(?i)absent|abs|away|sick|dnp|n/?a|no|none|x+|[^\w?]*|0")
_NUMBER = (
    r"\b(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|"
    r"(?:twen|thir|for|fif|six|seven|eigh|nine)ty)\b"
)
_NUMBER_WORD = re.compile(_NUMBER, re.IGNORECASE)
_TWO_NUMBER_WORDS = re.compile(rf"{_NUMBER}\W+(?:(?:game )?points\W+)?{_NUMBER}", re.IGNORECASE)
_STILL_TO_COME = re.compile(r"(?i)\?|\b(?:tb[acd]|pending|missing|(?<!no )card)\b")


class CardLine(NamedTuple):
    """A card that was read. `where` is like `Row 7`, and is already escaped for Discord."""

    where: str
    card: WrittenScorecard
    when: When | None


class Unusable(NamedTuple):
    """A row that cannot be used. `who` is its name or start, as written. `cause` is escaped for Discord."""

    where: str
    who: str
    cause: str
    mark: int = 0
    # Its date if that can be read, and how many cards stand before it.
    when: When | None = None
    after: int = 0


@lru_cache(maxsize=1024)
def _is_total_or_note(text: str) -> bool:
    return bool(_TOTAL_OR_NOTE.match(text))


def mark_of(figures: object) -> int:
    """A hash that recognises an unusable row when it is sent again. Only digits go in, never a name."""
    return zlib.crc32(" ".join(re.findall(r"\d+", str(figures))).encode())


def _is_a_card_in_words(figures: list[str], *, typed: bool) -> bool:
    """Whether words in place of figures may be a real card, like `sixteen, eight`, and not just `absent`."""
    if typed:
        return bool(_TWO_NUMBER_WORDS.search(figures[0]))
    words = {cell.casefold() for cell in figures if not _AWAY.fullmatch(cell)}
    if any(map(fields_of, words)):
        return False
    return len(words) > 2 or any(
        _STILL_TO_COME.search(cell) or _NUMBER_WORD.fullmatch(cell) for cell in words
    )


@dataclass(slots=True)
class Rows:
    lines: list[CardLine] = field(default_factory=list)
    unusable: list[Unusable] = field(default_factory=list)
    # How many rows have a name and no figures.
    absent: int = 0

    def add(self, where: str, cells: dict[str, str], label: str, shifted: list[str], today: date) -> None:
        """`cells` are by field. With no header, the whole row is under `typed`. `label` is its first cell.

        `shifted` is a name and figures that the row has in the wrong columns, or is empty.
        """
        day, typed = lines.split_date(cells["typed"]) if "typed" in cells else ("", "")
        day, name = day or cells["date"], typed.replace("\t", " ") or lines.name_in(cells)
        figures = [cell for cell in (typed, *map(cells.get, (*FIGURES, "plus", "minus"))) if cell]
        # Beside a name, `Total` may belong to another table.
        labelled = _is_total_or_note(label)
        nameless = not any(map(str.isalpha, name))
        if _is_total_or_note(name) or (labelled and nameless):
            return
        when = read_date(day, today) if day else None
        if shifted:
            cause = "Its cells are not under their headings. Move them along."
            when = None if nameless else when
            self.unusable.append(
                Unusable(where, shifted[0], cause, mark_of(shifted[1:]), when, len(self.lines))
            )
            return
        if (labelled or nameless or re.fullmatch(r"(?i)sum[\W\d]*", name)) and self._is_sum(figures):
            return
        if not figures and lines.looks_like_a_card(label):
            figures = [label]
        # A row of zeros is an absence. An error such as #REF! in the game points may hide a card.
        in_words = not nameless and _is_a_card_in_words(figures, typed=bool(typed))
        if not (in_words or re.search(r"^#|[^\D0]", " ".join(figures))):
            self.absent += any(map(str.isalpha, name))
            return
        try:
            card = lines.from_line(typed) if typed else lines.from_cells(cells)
            if day and not when:
                raise Refused(f"“{escape(day)}” is not a date. Write it like `2026-10-06`.")
            self.lines.append(CardLine(where, card, when))
        except Refused as refusal:
            who = name or " ".join(figures)
            self.unusable.append(Unusable(where, who, str(refusal), mark_of(figures), when, len(self.lines)))

    def add_beside(self, where: str, cells: list[str]) -> None:
        """Note any card in the cells of a row that are past the last heading."""
        if len(filled := [cell for cell in cells if cell]) < 2:
            return
        with suppress(Refused):
            card = lines.from_line("\t".join(filled))
            if card.won and card.is_possible and card.name and not _is_total_or_note(card.name):
                cause = "It stands beside the table. Copy the headings over it, or move it under them."
                mark = mark_of(card.figures)
                self.unusable.append(Unusable(where, card.name, cause, mark, after=len(self.lines)))

    def _is_sum(self, figures: list[str]) -> bool:
        """Whether a row is a total: a lone figure, or the sum of the last few cards."""
        wanted, total = [int(number) for number in re.findall(r"\d+", " ".join(figures))[:3]], [0, 0, 0]
        for count, line in enumerate(reversed(self.lines), 1):
            total = [so_far + more for so_far, more in zip(total, line.card.figures, strict=True)]
            if total[:2] >= wanted[:2]:
                return len(wanted) < 2 or (count > 1 and [*map(abs, total[: len(wanted)])] == wanted)
        return len(wanted) < 2
