"""The private panel that is the board of one game, and the result that may be shared."""

import asyncio

from discord import ButtonStyle

from bot.rules.cards import spell
from bot.rules.square import CELLS, LINES, SIDE, WINNING_TOTAL, legal_cells
from bot.services.daily.square import Square
from bot.services.daily.square_play import Sitting
from bot.services.standings.entries import Board
from bot.ui.delivery.ids import ButtonId
from bot.ui.delivery.screen import FELT, GOLD, Button, Buttons, Picture, Screen
from bot.ui.pictures import square_picture
from bot.ui.screens.calls import spoken
from bot.ui.screens.daily.words import day_name, grid_picture, moment
from bot.ui.screens.standings.boards import board_button
from bot.ui.screens.standings.rows import ordinal
from bot.ui.screens.table.words import lines
from bot.ui.text import escape, plural

_RULES = (
    "Each row and column counts as a cribbage hand, with a starter turned last. "
    f"**{WINNING_TOTAL}** wins. A card must touch another by a side or a corner. No undo."
)
# A blank that Discord does not trim. It makes an empty cell about as wide as a card, so columns line up.
_PAD = "\u2800"
# The least points for each tile of a shared result. The shapes differ too, for eyes that mix the colours.
_TILES = ((12, "🔥"), (8, "🟩"), (4, "🔸"), (0, "▫️"))


async def panel(sitting: Sitting) -> Screen:
    return await _result(sitting) if sitting.square.finished else await _board(sitting)


def shared(sitting: Sitting, name: str) -> Screen:
    """It names no card, and gives each line only roughly: an exact 20 would hint at what is coming."""
    assert sitting.day is not None
    score = sitting.square.score
    tiles = [next(tile for least, tile in _TILES if line.total >= least) for line in score.lines]
    return Screen(
        lines(
            f"**{escape(name)}** scored **{score.total}**{' and won' if score.won else ''}",
            f"{''.join(tiles[:SIDE])} rows",
            f"{''.join(tiles[SIDE:])} columns",
            f"-# {_title(sitting)}" + (f" · {sitting.streak} days running" if sitting.streak > 1 else ""),
        ),
        Buttons(Button("Play", ButtonId("daily", sitting.day.id), ButtonStyle.success)),
        accent=GOLD if score.won else FELT,
    )


def _title(sitting: Sitting) -> str:
    return f"Daily Square · {day_name(sitting.day)}" if sitting.day else "Cribbage Square · practice"


def _short_title(sitting: Sitting) -> str:
    return day_name(sitting.day) if sitting.day else "Practice"


async def _board(sitting: Sitting) -> Screen:
    square = sitting.square
    grid, totals = square.grid, square.lines_so_far
    legal = legal_cells(grid)
    rows, columns = (", ".join(map(str, half)) for half in (totals[:SIDE], totals[SIDE:]))
    # Discord dims a disabled button's label, so the placed cards are drawn as well.
    png = await asyncio.to_thread(square_picture, grid, None, totals, _short_title(sitting))
    return Screen(
        f"-# {_title(sitting)} · card {len(square.cells) + 1} of {CELLS}",
        _notice(sitting),
        Picture(png, "Your grid so far. The buttons below hold the same cards."),
        lines(
            f"-# Rows {rows} · columns {columns}",
            f"## Place {square.next_card}",
        ),
        *(Buttons(*(_cell(square, cell, legal) for cell in row)) for row in LINES[:SIDE]),
        secret=True,
    )


def _cell(square: Square, cell: int, legal: tuple[int, ...]) -> Button:
    button = ButtonId("square", square.id, len(square.cells), cell)
    if card := square.grid[cell]:
        return Button(str(card), button, disabled=True)
    if cell in legal:
        return Button(f"{_PAD}+{_PAD}", button, ButtonStyle.success)
    return Button(f"{_PAD}·{_PAD}", button, disabled=True)


def _notice(sitting: Sitting) -> str:
    if sitting.too_late:
        return "This day's result is in. You can finish, but it will not be ranked."
    if sitting.overtime:
        return "This day has ended, but your game still counts if you finish now."
    if sitting.square.cells:
        return ""
    if sitting.day:
        return (
            f"{_RULES}\n-# One try each, with the same cards. It closes {moment(sitting.day.closes_at)}. "
            "Left unfinished, it counts against your month."
        )
    return f"{_RULES}\n-# Every tap is saved. `/cribbage solitaire` brings this game back."


async def _result(sitting: Sitting) -> Screen:
    square = sitting.square
    score, grid = square.score, square.grid
    verdict = "a win!" if score.won else f"{WINNING_TOTAL - score.total} short"
    counts = [
        f"**{'Row' if number < SIDE else 'Column'} {number % SIDE + 1}:** "
        f"{spell(filter(None, (grid[cell] for cell in cells)))} · **{count.total}**\n-# {spoken(count)}"
        for number, (cells, count) in enumerate(zip(LINES, score.lines, strict=True))
    ]
    return Screen(
        lines(f"-# {_title(sitting)}", f"## {score.total} points, {verdict}", _standing(sitting)),
        await grid_picture(grid, square.starter, _short_title(sitting)),
        lines(f"The starter is **{square.starter}**.", counts),
        _after(sitting),
        secret=True,
        accent=GOLD if score.won else FELT,
    )


def _standing(sitting: Sitting) -> str:
    if sitting.day is None:
        totals = sitting.practice
        return f"You have won {totals.wins} of {plural(totals.games, 'practice game')}. Best: {totals.best}."
    if sitting.standing is None or sitting.standing.own is None:
        return "Finished after the day's result was in, so not ranked."
    place = f"**{ordinal(sitting.standing.own.place)}** of {sitting.standing.total}"
    streak = f" · **{sitting.streak}** days running" if sitting.streak > 1 else ""
    if sitting.overtime:
        return place + streak
    return f"{place} so far{streak}\nThe next deal comes {moment(sitting.day.closes_at)}."


def _after(sitting: Sitting) -> Buttons:
    square = sitting.square
    if sitting.day is None:
        return Buttons(Button("Play again", ButtonId("solitaire"), ButtonStyle.success))
    offered = []
    if square.ranked:
        share = ButtonId("daily-share", square.id)
        offered.append(Button("Share", share, ButtonStyle.primary, disabled=square.shared))
    if sitting.overtime:
        offered.append(Button("Today", ButtonId("daily"), ButtonStyle.success))
    else:
        offered.append(board_button("Scores", Board.DAILY))
    if sitting.review_id:
        label = "Review" if sitting.overtime else "Review last"
        offered.append(Button(label, ButtonId("daily-review", sitting.review_id)))
    return Buttons(*offered)
