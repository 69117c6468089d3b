"""The one public post of a day: yesterday's result, and who has finished today."""

from discord import ButtonStyle

from bot.rules.square import WINNING_TOTAL
from bot.services.daily.day import Day
from bot.services.daily.posts import Post, Recap
from bot.services.daily.schedule import ONE_DAY
from bot.services.daily.scorer import GRACE_SECONDS
from bot.services.standings.boards import Page
from bot.services.standings.entries import Board
from bot.ui.delivery.ids import ButtonId
from bot.ui.delivery.screen import FELT, GREY, Block, Button, Buttons, Screen
from bot.ui.screens.daily.words import day_name, grid_picture, grid_text, marks, moment, month_name
from bot.ui.screens.standings.boards import board_button
from bot.ui.screens.standings.rows import names, row
from bot.ui.screens.table.words import lines
from bot.ui.text import listed


def play_id(day: Day) -> ButtonId:
    """Only a day's post has this id, so it is how the post is known in a channel."""
    return ButtonId("daily", day.id, arg=1)


async def post_screen(post: Post) -> Screen:
    day, recap = post.day, post.recap
    invitation = (
        f"Place 16 cards to make eight hands; {WINNING_TOTAL} wins. Everyone gets the same deal and one try. "
        f"It closes {moment(day.closes_at)}."
    )
    return Screen(
        lines(
            f"## Daily Square · {day_name(day)}",
            "This deal has closed. **Play** opens the newest." if post.closed else invitation,
            f"🔥 Server streak: **{post.streak} days**" if post.streak > 1 else "",
        ),
        _finishers(post),
        Buttons(Button("Play", play_id(day), ButtonStyle.success), board_button("Scores", Board.DAILY)),
        *(await _recap(recap, day) if recap else ()),
        accent=GREY if post.closed else FELT,
    )


def _finishers(post: Post) -> str:
    if not post.finishers.total:
        return "" if post.closed else "Nobody has finished yet. Be the first!"
    return lines(
        f"**{post.finishers.total} finished{'' if post.closed else ' so far'}**", _rows(post.finishers)
    )


async def _recap(recap: Recap, today: Day) -> list[Block]:
    day, winner = recap.day, recap.winner
    when = "yesterday" if day.date + ONE_DAY == today.date else f"on {day_name(day)}"
    if winner is None:
        by = moment(day.closes_at + GRACE_SECONDS, "t")
        return [f"Someone is still playing the last deal. Its winner will be crowned here by {by}."]
    leaders = [line for line in recap.standings.lines if line.place == 1]
    crowned = listed([names(line) for line in leaders])
    if len(leaders) == len(recap.standings.lines) < recap.standings.total:
        crowned = f"{len(leaders)} or more players"
    return [
        lines(
            f"### 👑 {crowned} {'tied' if len(leaders) > 1 else 'won'} {when} with {winner.score.total}",
            marks(day),
        ),
        await grid_picture(winner.grid, winner.starter, leaders[0].names[0]),
        lines(f"-# {grid_text(winner.grid)} · starter {winner.starter}", _rows(recap.standings)),
        lines(f"**{month_name(day)}** · average against par", _rows(recap.month))
        if recap.month.lines
        else "",
        Buttons(Button("Review", ButtonId("daily-review", day.id)), board_button("Month", Board.MONTH)),
    ]


def _rows(page: Page) -> list[str]:
    more = page.total - len(page.lines)
    return [*map(row, page.lines), f"-# and {more} more" if more else ""]
