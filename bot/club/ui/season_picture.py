"""A season's table in black on white, as wide as a sheet of A4 or Letter at 150 dots an inch."""

import io

from PIL import Image, ImageDraw

from bot.club.seasons import SeasonRow
from bot.pictures.lettering import cut_to_fit, text_mask, write
from bot.pictures.names import drawn_names

ROWS = 30
_WIDTH, _MARGIN, _TOP = 1240, 48, 270
_ROWS_HEIGHT, _TALLEST_ROW = 1320, 72
_BLACK, _GREY, _RULE = (0, 0, 0), (70, 70, 70), (190, 190, 190)
_NAME_LEFT, _NAME_ROOM = 150, 390
# Each column's heading, on two lines, and its right edge.
_COLUMNS = (
    ("Club", "points", 640),
    ("Best", "card", 740),
    ("", "Nights", 860),
    ("Games", "won", 985),
    ("", "Titles", 1085),
    ("Grand", "slams", 1192),
)


def season_picture(title: str, subtitle: str, standings: tuple[SeasonRow, ...]) -> bytes:
    height = min(_TALLEST_ROW, _ROWS_HEIGHT // len(standings))
    size, right = round(0.64 * height), _WIDTH - _MARGIN
    image = Image.new("RGB", (_WIDTH, _TOP + height * len(standings) + _MARGIN), "white")
    draw = ImageDraw.Draw(image)
    write(image, text_mask(title, 56, right - _MARGIN), (_MARGIN, 72), _BLACK, align=0)
    write(image, text_mask(subtitle, 36, right - _MARGIN), (_MARGIN, 134), _GREY, align=0)
    write(image, text_mask("Player", 30), (_NAME_LEFT, _TOP - 26), _GREY, align=0)
    for upper, lower, edge in _COLUMNS:
        write(image, text_mask(upper, 30), (edge, _TOP - 60), _GREY, align=1)
        write(image, text_mask(lower, 30), (edge, _TOP - 26), _GREY, align=1)
    draw.line((_MARGIN, _TOP, right, _TOP), _BLACK, 3)
    names = drawn_names(
        [row.player.name for row in standings], lambda name: cut_to_fit(name, size, _NAME_ROOM)
    )
    for at, ((place, _, total), name) in enumerate(zip(standings, names, strict=True)):
        bottom, middle = _TOP + (at + 1) * height, _TOP + (at + 0.5) * height
        write(image, text_mask(str(place), size), (_NAME_LEFT - 28, middle), _BLACK, align=1)
        write(image, text_mask(name, size, _NAME_ROOM), (_NAME_LEFT, middle), _BLACK, align=0)
        entry, share = total.entry, f"{total.won / total.games:.0%}" if total.games else ""
        best = entry.best_points if entry.nights else ""
        figures = (entry.points, best, entry.nights, share, entry.titles or "", entry.slams or "")
        for figure, (_, _, edge) in zip(figures, _COLUMNS, strict=True):
            write(image, text_mask(str(figure), size), (edge, middle), _BLACK, align=1)
        draw.line((_MARGIN, bottom, right, bottom), _RULE, 1)
    png = io.BytesIO()
    image.convert("L").save(png, "PNG", dpi=(150, 150))
    return png.getvalue()
