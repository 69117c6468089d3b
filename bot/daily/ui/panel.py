"""The private panel that is the board of one game, and the result that may be shared."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.daily.day import DailyKind, Day
from bot.daily.square import Square
from bot.daily.square_play import SquareAttempt
from bot.daily.ui.buttons import (
    REMIND_ME,
    next_challenges,
    play_too,
    scores_buttons,
    share_button,
    today_button,
)
from bot.daily.ui.square_picture import COLUMNS, cell_name, square_picture
from bot.daily.ui.words import RESTORED, boards_note, days_running, grid_picture, grid_text, title
from bot.delivery.ids import ButtonId
from bot.delivery.rows import button_rows
from bot.delivery.screen import FELT, GOLD, Button, Buttons, Picture, Screen
from bot.pictures.drawing_thread import in_drawing_thread
from bot.rules.cards import spell
from bot.rules.square import CELLS, LINES, SIDE, WINNING_TOTAL, legal_cells
from bot.runtime.text import day_name, escape, lines, moment, ordinal, plural
from bot.standings.entries import Board
from bot.tables.ui.calls import spoken

_RULES = (
    f"Each row and column is a hand, with a starter turned last. Try for **{WINNING_TOTAL}**. "
    "A card must touch another by a side or a corner. No undo."
)
_ROWS, _COLUMNS = 1, 2
_LINE_NAMES = (*(f"Row {row + 1}" for row in range(SIDE)), *(f"Column {letter}" for letter in COLUMNS))
# The least points for each tile of a shared result. The shapes differ too, for eyes that mix the colours.
_TILES = ((12, "🔥"), (8, "🟩"), (4, "🔸"), (0, "▫️"))


async def panel(attempt: SquareAttempt, *, away: bool = False) -> Screen:
    """The board or the result. `away` means outside the daily's server, with no sharing and no board."""
    return await _result(attempt, away=away) if attempt.square.finished else await _board(attempt)


def counts_screen(attempt: SquareAttempt, page: int) -> Screen:
    """A finished game's rows, or its columns, counted aloud."""
    square, grid, rows = attempt.square, attempt.square.grid, page == _ROWS
    half = slice(SIDE) if rows else slice(SIDE, None)
    counts = [
        f"**{name}:** {spell(filter(None, (grid[cell] for cell in cells)))}"
        f" · **{count.total}**\n-# {spoken(count)}"
        for name, cells, count in zip(_LINE_NAMES[half], LINES[half], square.score.lines[half], strict=True)
    ]
    other = _turn(square, "Columns", _COLUMNS) if rows else _turn(square, "Rows", _ROWS)
    return Screen(
        lines(f"-# {_title(attempt)}", f"The starter is **{square.starter}**."),
        lines(counts),
        Buttons(_turn(square, "‹ Back", 0), other),
        secret=True,
    )


def shared(attempt: SquareAttempt, name: str) -> Screen:
    """The result to share: no cards, and lines only roughly, since an exact 20 would be a hint."""
    assert attempt.day is not None
    score = attempt.square.score
    tiles = [next(tile for least, tile in _TILES if line.total >= least) for line in score.lines]
    return Screen(
        lines(
            f"**{escape(name)}** scored **{score.total}**"
            + (f" and reached {WINNING_TOTAL}" if score.won else ""),
            f"{''.join(tiles[:SIDE])} rows",
            f"{''.join(tiles[SIDE:])} columns",
            f"-# {_title(attempt)}{days_running(attempt.streak)}",
        ),
        Buttons(play_too(attempt.day, DailyKind.SQUARE)),
        accent=GOLD if score.won else FELT,
    )


def _title(attempt: SquareAttempt) -> str:
    return title(attempt.day, DailyKind.SQUARE) if attempt.day else "Cribbage Square · practice"


def _short_title(attempt: SquareAttempt) -> str:
    return day_name(attempt.day.date) if attempt.day else "Practice"


async def _board(attempt: SquareAttempt) -> Screen:
    square = attempt.square
    grid, totals = square.grid, square.lines_so_far
    legal = legal_cells(grid)
    name = DailyKind.SQUARE.label if attempt.day else "Cribbage Square"
    if attempt.day and attempt.day.in_open_club:
        name = "Open club Square"
    png = await in_drawing_thread(square_picture, grid, None, totals, _short_title(attempt))
    return Screen(
        f"-# {name} · card {len(square.cells) + 1} of {CELLS}",
        _notice(attempt),
        Picture(png, f"Your grid. {grid_text(grid)}"),
        lines(_totals(totals) if square.cells else "", f"## Place {square.next_card}"),
        *(Buttons(*(_cell(square, cell, legal) for cell in row)) for row in LINES[:SIDE]),
        secret=True,
    )


def _cell(square: Square, cell: int, legal: tuple[int, ...]) -> Button:
    return Button(
        cell_name(cell),
        ButtonId("square", square.id, len(square.cells), square.tag * CELLS + cell),
        ButtonStyle.success if cell in legal else ButtonStyle.secondary,
        disabled=cell not in legal,
    )


def _notice(attempt: SquareAttempt) -> str:
    if attempt.day and attempt.day.restored:
        return RESTORED
    if attempt.too_late:
        return "This day's result is in. You can finish, but it will not be ranked."
    if attempt.overtime:
        return "This day has ended, but your game still counts if you finish now."
    if attempt.square.cells:
        return ""
    if attempt.day:
        return (
            f"{_RULES}\n-# One try. It closes {moment(attempt.day.closes_at)}. "
            "Finish by then, or it counts as a low score."
        )
    return f"{_RULES}\n-# Every tap is saved. `/cribbage solitaire` brings this game back."


async def _result(attempt: SquareAttempt, *, away: bool) -> Screen:
    square = attempt.square
    score = square.score
    verdict = f"{WINNING_TOTAL} reached!" if score.won else f"{WINNING_TOTAL - score.total} short"
    return Screen(
        lines(f"-# {_title(attempt)}", f"## {score.total} points, {verdict}", _standing(attempt)),
        await grid_picture(square.grid, square.starter, _short_title(attempt)),
        lines(f"The starter is **{square.starter}**.", _totals([line.total for line in score.lines])),
        boards_note(attempt.day, away=away, listed=attempt.listed) if attempt.day and square.ranked else "",
        *_after(attempt, away=away),
        secret=True,
        accent=GOLD if score.won else FELT,
    )


def _totals(totals: Sequence[int]) -> str:
    rows, columns = (", ".join(map(str, half)) for half in (totals[:SIDE], totals[SIDE:]))
    return f"-# Points in rows 1–4: {rows}\n-# In columns A–D: {columns}"


def _standing(attempt: SquareAttempt) -> str:
    if attempt.day is None:
        totals = attempt.practice
        games = plural(totals.games, "practice game")
        return f"You have reached {WINNING_TOTAL} in {totals.wins} of {games}. Best: {totals.best} points."
    if not attempt.square.ranked:
        return RESTORED if attempt.day.restored else "Finished after the day's result was in, so not ranked."
    if attempt.rank is None:
        return "An admin has taken you off this server's boards."
    place, streak = f"**{ordinal(attempt.rank.place)}** of {attempt.rank.among}", days_running(attempt.streak)
    if attempt.overtime:
        return lines(place + streak, _par(attempt.day))
    next_deal = f"-# The next deal comes {moment(attempt.day.closes_at)}."
    return lines(f"{place} so far{streak}", _par(attempt.day), next_deal)


def _par(day: Day) -> str:
    """The line on par, for the open club only. A server sees par on its next post."""
    return f"Par is **{day.par.score}**, the computer's score." if day.in_open_club and day.par else ""


def _after(attempt: SquareAttempt, *, away: bool) -> list[Buttons]:
    square, day = attempt.square, attempt.day
    counts = _turn(square, "Counts", _ROWS)
    if day is None:
        return [Buttons(Button("Play again", ButtonId("solitaire"), ButtonStyle.success), counts)]
    first = [*scores_buttons(day, Board.DAILY, day.id, away=away, listed=attempt.listed), counts]
    if square.ranked and not away:
        first.insert(0, share_button(ButtonId("daily-share", square.id, square.tag), used=square.shared))
    second = next_challenges(day, attempt.still_to_play)
    if attempt.overtime:
        second.append(today_button("Today", day.guild_id, DailyKind.SQUARE))
    if attempt.review_id:
        label = "Review" if attempt.overtime else "Review last"
        second.append(Button(label, ButtonId("daily-review", attempt.review_id, attempt.review_tag)))
    return [Buttons(*first), *button_rows([*second, REMIND_ME])]


def _turn(square: Square, label: str, page: int) -> Button:
    return Button(label, ButtonId("square-counts", square.id, square.tag, page))
