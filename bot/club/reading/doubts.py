"""Columns whose heading says one thing, while their cells or their place suggest another."""

import re
from collections.abc import Iterator, Mapping, Sequence
from statistics import mode

from bot.club.reading.files import MOST_COLUMNS

# The cells under a header, by the position of their column.
Cells = Mapping[int, Sequence[str]]

# With fewer rows than this, a column's cells are no evidence.
_ENOUGH = 6


def doubts(
    taken: Mapping[str, int], spare: Mapping[str, list[int]], cells: Cells, gaps: list[int]
) -> Iterator[tuple[str, list[int]]]:
    """Each field to ask about, and its other columns. `spare` has the unused ones that could be each field.

    `gaps` are the columns with no heading and no cells.
    """
    yield from _in_another_table(taken, spare, gaps)
    yield from _rest_of_the_name(taken, spare["last"], cells)
    unheaded = [at for at in spare["date"] if at < MOST_COLUMNS and cells[at][0]]
    if unheaded and taken.get("date", 0) >= MOST_COLUMNS:
        # A title has a date, and so has a column whose heading is unknown.
        yield "date", unheaded
    if "won" not in taken:
        return
    wins = cells[taken["won"]]
    for field in (field for field in ("games", "lost") if field in taken):
        pairs = _numbers(wins, cells[taken[field]])
        lengths = [number + won if field == "lost" else number for won, number in pairs]
        if len(pairs) >= _ENOUGH and not _can_be_lengths(lengths, sum(won for won, _ in pairs)):
            yield field, []
    if "spread" in taken and not re.search(r"[-−–—(]\s*\d|\d-", "|".join(cells[taken["spread"]])):
        # Only a list of qualifiers has no spread below 0.
        counts = [won for won, _ in _numbers(wins, wins) if won]
        if len(counts) >= _ENOUGH and 2 * min(counts) <= max(counts):
            yield "spread", spare["spread"]


def _in_another_table(
    taken: Mapping[str, int], spare: Mapping[str, list[int]], gaps: list[int]
) -> Iterator[tuple[str, list[int]]]:
    """Fields whose column is across an empty one from the game points, and so may belong to another table."""
    points = taken.get("points", taken.get("card", 0))
    left = max((at for at in gaps if at < points), default=-1)
    right = min((at for at in gaps if at > points), default=MOST_COLUMNS)
    for field in ("name", "spread", "date"):
        if field in taken and taken[field] < MOST_COLUMNS and not left < taken[field] < right:
            nearer = [
                at for at in spare[field] if left < at < right or (field == "date" and at >= MOST_COLUMNS)
            ]
            if nearer:
                yield field, nearer


def _rest_of_the_name(
    taken: Mapping[str, int], spare: list[int], cells: Cells
) -> Iterator[tuple[str, list[int]]]:
    """If names are one word, offer a neighbouring column of varied words as the other half of each."""
    named = [field for field in ("name", "first", "last") if field in taken]
    names = [cell for cell in cells[taken[named[0]]] if cell]
    if len(named) == 1 and 2 * sum(" " in name for name in names) < len(names):
        beside = [at for at in spare if abs(at - taken[named[0]]) == 1]
        if halves := [at for at in beside if 2 * len(set(cells[at]) - {""}) > len(set(names))]:
            yield "first" if named == ["last"] else "last", halves


def _can_be_lengths(lengths: list[int], wins: int) -> bool:
    """Whether a column could be games played. A field wins about half, and qualifiers more."""
    alike = 4 * lengths.count(mode(lengths)) >= 3 * len(lengths)
    return 0.42 * sum(lengths) <= wins <= (1 if alike else 0.58) * sum(lengths)


def _numbers(cells: Sequence[str], others: Sequence[str]) -> list[tuple[int, int]]:
    pairs = zip(cells[:500], others, strict=False)
    return [(int(cell), int(other)) for cell, other in pairs if cell.isdecimal() and other.isdecimal()]
