"""Wording and pictures that the daily screens share."""

from collections.abc import Sequence

from bot.daily.day import DailyKind, Day
from bot.daily.ui.square_picture import cell_name, compact_square_picture, square_picture
from bot.delivery.screen import Picture
from bot.pictures.drawing_thread import in_drawing_thread
from bot.rules import Card, Cards, score_square
from bot.rules.square import CELLS, SIDE
from bot.runtime.text import day_name

_AWAY = "-# To share this or see the scores, use `/cribbage daily` in the server."
RESTORED = "-# Not ranked: the bot was restored from a backup, so these cards may be known. No streak ends."
_RANKS = {1: "ace", 11: "jack", 12: "queen", 13: "king"}
_SUITS = ("clubs", "diamonds", "hearts", "spades")


def title(day: Day, kind: DailyKind) -> str:
    club = " · open club" if day.in_open_club else ""
    return f"{kind.label} · {day_name(day.date)}{club}"


def boards_note(day: Day, *, away: bool, listed: bool) -> str:
    """What a ranked result says of its place on the boards."""
    if not day.in_open_club:
        return _AWAY if away else ""
    return "" if listed else "-# Nobody sees your name unless you join the open club."


def days_running(streak: int) -> str:
    return f" · **{streak}** days running" if streak > 1 else ""


def month_name(day: Day) -> str:
    """The month that a day counts in."""
    return f"{day.date.replace(month=day.month % 100, day=1):%B}"


def par_line(day: Day) -> str:
    if day.par is None or day.best is None:
        return ""
    return f"Par **{day.par.score}** points · best found **{day.best.score}**"


def grid_text(grid: Sequence[Card | None]) -> str:
    """A grid in words, a sentence to a row, for whoever cannot see the picture."""
    cells = [f"{cell_name(cell)} {_in_words(card) if card else 'empty'}" for cell, card in enumerate(grid)]
    return " ".join(", ".join(cells[start : start + SIDE]) + "." for start in range(0, CELLS, SIDE))


def _in_words(card: Card) -> str:
    return f"{_RANKS.get(card.rank, card.rank)} of {_SUITS[card.suit]}"


async def grid_picture(
    grid: Sequence[Card | None], starter: Card, title: str, *, compact: bool = False
) -> Picture:
    cards: Cards = tuple(filter(None, grid))
    score = score_square(cards, starter)
    totals = tuple(line.total for line in score.lines)
    if compact:
        png = await in_drawing_thread(compact_square_picture, cards, starter, totals)
    else:
        png = await in_drawing_thread(square_picture, cards, starter, totals, title)
    return Picture(png, f"{grid_text(cards)} Starter: {_in_words(starter)}. {score.total} points.")
