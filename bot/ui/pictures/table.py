"""The table: the pegboard above, the cards below."""

from dataclasses import replace
from functools import lru_cache

from bot.ui.pictures.board import PLATES_TOP, board_height, draw_board
from bot.ui.pictures.course import Course
from bot.ui.pictures.lettering import LONGEST_TEXT, drawable
from bot.ui.pictures.model import Row, Track
from bot.ui.pictures.palette import felt, to_png
from bot.ui.pictures.plates import draw_plates
from bot.ui.pictures.rows import Spread

_TOP_MARGIN = 8


@lru_cache(maxsize=4096)
def _drawn_name(name: str, side: int) -> str:
    """A name as its plate shows it. Partners joined by an ampersand fall back together."""
    partners = name.split(" & ")
    if len(partners) == 1:
        return drawable(name, f"Player {side + 1}")
    return drawable(name) if all(map(drawable, partners)) else f"Side {side + 1}"


def _relabelled(row: Row, names: dict[str, str]) -> Row:
    """The row, calling a side whatever its plate calls it."""
    mentioned = max((name for name in names if name in row.label), key=len, default="")
    if not mentioned or names[mentioned] == mentioned:
        return row
    return replace(row, label=row.label.replace(mentioned, names[mentioned], 1))


def table_picture(
    tracks: tuple[Track, ...], target: int, rows: tuple[Row, ...] = (), winner: int | None = None
) -> bytes:
    """The pegboard for two to four sides, to 121 or 61, over rows of cards, as a PNG."""
    if not 2 <= len(tracks) <= 4 or target not in (61, 121):
        raise ValueError("A pegboard has two to four tracks, and runs to 121 or 61.")
    plates = tuple(
        Track(_drawn_name(track.name[:LONGEST_TEXT], side), min(track.score, target), 0, track.crib)
        for side, track in enumerate(tracks)
    )
    names = {track.name: plate.name for track, plate in zip(tracks, plates, strict=True)}
    course = Course(len(tracks), target)
    spread = Spread(tuple(_relabelled(row, names) for row in rows))

    canvas = felt(board_height(course) + spread.height)
    draw_board(canvas, course, tracks)
    draw_plates(canvas, PLATES_TOP, plates, winner)
    spread.draw(canvas, board_height(course))
    return to_png(canvas)


def cards_picture(rows: tuple[Row, ...]) -> bytes:
    """Rows of cards alone on the felt, as a PNG."""
    spread = Spread(rows)
    canvas = felt(_TOP_MARGIN + spread.height)
    spread.draw(canvas, _TOP_MARGIN)
    return to_png(canvas)
