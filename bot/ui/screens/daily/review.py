"""Looking back on a daily that has closed."""

from bot.rules.square import CELLS
from bot.services.daily.par import Review
from bot.ui.delivery.screen import Block, Screen
from bot.ui.screens.daily.words import cell_name, day_name, grid_picture, grid_text, marks
from bot.ui.screens.table.words import lines


async def review_screen(review: Review) -> Screen:
    day, square = review.day, review.square
    blocks: list[Block] = [
        lines(
            f"### Review · {day_name(day)}",
            f"You scored **{square.score.total}**." if square else "You did not finish this deal.",
            marks(day),
        )
    ]
    starter = day.deal[CELLS]
    if square:
        blocks += [_costliest(review), await grid_picture(square.grid, starter, "Yours")]
    if day.par and day.best:
        for mark, title, how in (
            (day.par, "Par", "the computer, one card at a time like you"),
            (day.best, "Best found", "with all the cards and the starter known"),
        ):
            blocks.append(f"**{title} {mark.score}**: {how}\n-# {grid_text(mark.grid)} · starter {starter}")
            blocks.append(await grid_picture(mark.grid, starter, title))
    return Screen(*blocks, secret=True)


def _costliest(review: Review) -> str:
    slip = review.slip
    if slip is None:
        return "**No placement cost you much.** The computer would have done no better with any one card."
    return lines(
        "**Your costliest placement**",
        f"Card {slip.turn}, **{slip.card}**, went in {cell_name(slip.cell)}. "
        f"In **{cell_name(slip.better)}** it promised about **{slip.loss:.1f}** points more.",
        "-# Judged only by the cards that you had seen.",
    )
