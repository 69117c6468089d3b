"""Looking back on a Daily Square that has closed, one grid at a time."""

from enum import IntEnum

from discord import ButtonStyle

from bot.daily.par import SquareReview
from bot.daily.ui.square_picture import cell_name
from bot.daily.ui.words import grid_picture, par_line
from bot.delivery.ids import ButtonId
from bot.delivery.screen import Button, Buttons, Screen
from bot.rules.square import CELLS, Grid
from bot.runtime.text import day_name, lines


class Tab(IntEnum):
    YOURS = 0
    PAR = 1
    BEST = 2


async def review_screen(review: SquareReview, tab: int = Tab.YOURS) -> Screen:
    day, square = review.day, review.square
    grids: dict[Tab, tuple[Grid, str]] = {}
    if square:
        grids[Tab.YOURS] = square.grid, _costliest(review)
    if day.par and day.best:
        grids[Tab.PAR] = day.par.grid, "**Par** is the computer's game, one card at a time like yours."
        grids[Tab.BEST] = day.best.grid, "**Best found** by a search that knew every card and the starter."
    heading = lines(
        f"### Review · {day_name(day.date)}",
        f"You scored **{square.score.total}** points." if square else "You did not finish this deal.",
        par_line(day),
    )
    if not grids:
        return Screen(heading, secret=True)
    shown = Tab(tab) if tab in grids else min(grids)
    grid, remark = grids[shown]
    tabs = [
        Button(
            offered.name.title(),
            ButtonId("daily-grid", day.id, day.tag, offered.value),
            ButtonStyle.primary if offered is shown else ButtonStyle.secondary,
            disabled=offered is shown,
        )
        for offered in grids
    ]
    picture = await grid_picture(grid, day.deal[CELLS], shown.name.title())
    return Screen(heading, picture, remark, Buttons(*tabs) if len(tabs) > 1 else None, secret=True)


def _costliest(review: SquareReview) -> str:
    slip = review.slip
    if slip is None:
        return "**No placement cost you much.** The computer would have done no better with any one card."
    return lines(
        "**Your costliest placement**",
        f"Card {slip.turn}, **{slip.card}**, went in {cell_name(slip.cell)}. "
        f"In **{cell_name(slip.better)}** it promised about **{slip.loss:.1f}** points more.",
        "-# Judged only by the cards that you had seen.",
    )
