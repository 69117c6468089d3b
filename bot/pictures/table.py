"""The table: the pegboard above, the cards below."""

from dataclasses import replace
from functools import lru_cache, partial

from bot.pictures.board import PLATES_TOP, board_height, draw_board
from bot.pictures.caches import picture_cache
from bot.pictures.course import Course
from bot.pictures.lettering import LONGEST_TEXT, PARTNERS
from bot.pictures.model import Row, Track
from bot.pictures.names import drawn_names
from bot.pictures.palette import WIDTH, felt
from bot.pictures.plates import as_on_plate, draw_plates
from bot.pictures.png import Band, stacked, to_band, to_png
from bot.pictures.rows import Spread
from bot.rules import PACK

_TOP_MARGIN = 6


@lru_cache(maxsize=4096)
def _drawn_sides(sides: tuple[str, ...]) -> tuple[tuple[str, ...], dict[str, str]]:
    """What each side's plate says, and what each player is called there."""
    teams = [side.split(PARTNERS, 1) for side in sides]
    # Partners sit opposite each other, so this is the order of the seats.
    places = sorted((n, side) for side, team in enumerate(teams) for n in range(len(team)))
    names = [teams[side][n] for n, side in places]
    shown = partial(as_on_plate, sides=len(teams), shared=len(names) > len(teams))
    drawn = dict(zip(places, drawn_names(names, shown), strict=True))
    plates = tuple(PARTNERS.join(drawn[n, side] for n in range(len(team))) for side, team in enumerate(teams))
    # A row's label cannot say which of two namesakes it means.
    return plates, {
        name: its for name, its in zip(names, drawn.values(), strict=True) if names.count(name) == 1
    }


def _relabelled(row: Row, names: dict[str, str]) -> Row:
    """The row, calling a player whatever their plate calls them."""
    for name, drawn in names.items():
        if row.label == name or row.label.startswith(f"{name}'s "):
            return replace(row, label=drawn + row.label.removeprefix(name))
    return row


def table_picture(
    tracks: tuple[Track, ...],
    target: int,
    rows: tuple[Row, ...] = (),
    winner: int | None = None,
    skunks: bool = True,
    lowball: bool = False,
) -> bytes:
    """The pegboard for two to four sides, to 121 or 61, over rows of cards, as a PNG."""
    if not 2 <= len(tracks) <= 4 or target not in (61, 121):
        raise ValueError("A pegboard has two to four tracks, and runs to 121 or 61.")
    finishes = tuple(track.target or target for track in tracks)
    course = Course(len(tracks), target, finishes if set(finishes) != {target} else (), skunks, lowball)
    _, names = _drawn_sides(tuple(track.name[:LONGEST_TEXT] for track in tracks))
    spread = Spread(tuple(_relabelled(row, names) for row in rows), pack=True)
    board = _board_band(tracks, course, winner)
    if not rows:
        return stacked(board)
    canvas = felt(WIDTH, spread.height)
    spread.draw(canvas, 0)
    return stacked(board, to_band(canvas))


# Most cards score nothing and leave the board as it was. A band takes about 20 kB.
@picture_cache(128)
def _board_band(tracks: tuple[Track, ...], course: Course, winner: int | None) -> Band:
    names, _ = _drawn_sides(tuple(track.name[:LONGEST_TEXT] for track in tracks))
    plates = tuple(
        replace(
            track,
            name=names[side],
            score=min(track.score, course.finish(side)),
            target=course.finish(side) if course.finishes else None,
        )
        for side, track in enumerate(tracks)
    )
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
