"""The table: the pegboard above, the cards below."""

from dataclasses import replace
from functools import lru_cache

from bot.rules import PACK
from bot.ui.pictures.board import PLATES_TOP, board_height, draw_board
from bot.ui.pictures.course import Course
from bot.ui.pictures.lettering import LONGEST_TEXT, PARTNERS, drawable
from bot.ui.pictures.model import Row, Track
from bot.ui.pictures.palette import WIDTH, felt
from bot.ui.pictures.plates import draw_plates
from bot.ui.pictures.png import Band, stacked, to_band, to_png
from bot.ui.pictures.rows import Spread

_TOP_MARGIN = 6


@lru_cache(maxsize=4096)
def _drawn_names(name: str, side: int) -> tuple[tuple[str, str], ...]:
    """Each player of a side, by name and as drawn: by seat, if the font cannot spell the name."""
    players = name.split(PARTNERS, 1)
    return tuple((player, drawable(player, f"Player {side + 2 * n + 1}")) for n, player in enumerate(players))


def _sides(tracks: tuple[Track, ...]) -> list[tuple[tuple[str, str], ...]]:
    return [_drawn_names(track.name[:LONGEST_TEXT], side) for side, track in enumerate(tracks)]


def _relabelled(row: Row, names: dict[str, str]) -> Row:
    """The row, calling a player whatever their plate calls them."""
    mentioned = max((name for name in names if name.strip() and name in row.label), key=len, default="")
    if not mentioned or names[mentioned] == mentioned:
        return row
    return replace(row, label=row.label.replace(mentioned, names[mentioned], 1))


def table_picture(
    tracks: tuple[Track, ...], target: int, rows: tuple[Row, ...] = (), winner: int | None = None
) -> bytes:
    """The pegboard for two to four sides, to 121 or 61, over rows of cards, as a PNG."""
    if not 2 <= len(tracks) <= 4 or target not in (61, 121):
        raise ValueError("A pegboard has two to four tracks, and runs to 121 or 61.")
    names = dict(player for side in _sides(tracks) for player in side)
    spread = Spread(tuple(_relabelled(row, names) for row in rows), pack=True)
    board = _board_band(tracks, target, winner)
    if not rows:
        return stacked(board)
    canvas = felt(WIDTH, spread.height)
    spread.draw(canvas, 0)
    return stacked(board, to_band(canvas))


# Most cards score nothing and leave the board as it was. A band takes about 20 kB.
@lru_cache(maxsize=640)
def _board_band(tracks: tuple[Track, ...], target: int, winner: int | None) -> Band:
    plates = tuple(
        replace(track, name=PARTNERS.join(drawn for _, drawn in side), score=min(track.score, target))
        for track, side in zip(tracks, _sides(tracks), strict=True)
    )
    course = Course(len(tracks), target)
    canvas = felt(WIDTH, board_height(course))
    draw_board(canvas, course, tracks)
    draw_plates(canvas, PLATES_TOP, plates, winner)
    return to_band(canvas)


def cards_picture(rows: tuple[Row, ...]) -> bytes:
    """Rows of cards alone on the felt, as a PNG."""
    spread = Spread(rows)
    canvas = felt(WIDTH, _TOP_MARGIN + spread.height)
    spread.draw(canvas, _TOP_MARGIN)
    return to_png(canvas)


def warm_up() -> None:
    """Draw the usual board and every card once. After a restart, all the live tables want them together."""
    tracks = (Track("", 0, 0, crib=True), Track("", 0, 0))
    pack = Row("", PACK)
    for rows in ((pack,), (replace(pack, spent=len(PACK)),), (pack, pack)):
        table_picture(tracks, 121, rows)
