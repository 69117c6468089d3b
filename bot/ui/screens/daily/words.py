"""Wording and pictures that the screens of Cribbage Square share."""

import asyncio
from collections.abc import Sequence

from bot.rules import Card, Cards, score_square
from bot.rules.cards import spell
from bot.rules.square import CELLS, SIDE
from bot.services.daily.day import Day
from bot.ui.delivery.screen import Picture
from bot.ui.pictures import square_picture


def day_name(day: Day) -> str:
    return f"{day.date:%a} {day.date.day} {day.date:%b}"


def month_name(day: Day) -> str:
    """The month that a day counts in, which a change of time zone does not move."""
    return f"{day.date.replace(month=day.month % 100, day=1):%B}"


def moment(seconds: float, style: str = "R") -> str:
    """A time that Discord shows in each reader's own zone."""
    return f"<t:{seconds:.0f}:{style}>"


def marks(day: Day) -> str:
    if day.par is None or day.best is None:
        return ""
    return f"Computer's par **{day.par.score}** · best found **{day.best.score}**"


def cell_name(cell: int) -> str:
    return f"row {cell // SIDE + 1}, column {cell % SIDE + 1}"


def grid_text(grid: Sequence[Card | None]) -> str:
    """A full grid on one line, for whoever cannot see the picture."""
    return " / ".join(spell(filter(None, grid[start : start + SIDE])) for start in range(0, CELLS, SIDE))


async def grid_picture(grid: Sequence[Card | None], starter: Card, title: str) -> Picture:
    cards: Cards = tuple(filter(None, grid))
    score = score_square(cards, starter)
    totals = tuple(line.total for line in score.lines)
    png = await asyncio.to_thread(square_picture, cards, starter, totals, title)
    return Picture(png, f"The grid by rows: {grid_text(cards)}. Starter {starter}. Total {score.total}.")
