"""The one public post of a day: today's challenges, and the last day's winner and answer."""

from discord import ButtonStyle

from bot.daily.day import DailyKind, Day
from bot.daily.posts import Post, Recap
from bot.daily.scorer import GRACE_SECONDS
from bot.daily.ui.buttons import play_id
from bot.daily.ui.discard import answer_button, answer_lines
from bot.daily.ui.words import grid_picture, month_name, par_line, title
from bot.delivery.ids import ButtonId
from bot.delivery.screen import FELT, GREY, Block, Button, Buttons, Screen
from bot.rules.square import WINNING_TOTAL
from bot.runtime.schedule import ONE_DAY
from bot.runtime.text import day_name, lines, listed, moment
from bot.standings.entries import Board
from bot.standings.ui.boards import board_button
from bot.standings.ui.rows import names, row


async def post_screen(post: Post) -> Screen:
    day, recap, answer = post.day, post.recap, post.answer
    first = next(iter(post.offered), DailyKind.SQUARE)
    today = [
        Button("Play" if kind is first else kind.title(), play_id(day, kind), ButtonStyle.success)
        for kind in post.offered
    ]
    scores = (Board.DAILY, day.id) if first is DailyKind.SQUARE else (Board.DISCARD, day.month)
    earlier = [answer_button(answer.day)] if answer else []
    if recap and recap.winner:
        review = Button("Review", ButtonId("daily-review", recap.day.id, recap.day.tag))
        earlier = [review, *earlier, board_button("Month", Board.MONTH, recap.day.month)]
    return Screen(
        lines(f"### {title(day, first)}", f"-# {_status(post)}"),
        _square(post) if DailyKind.SQUARE in post.offered else "",
        _discard(post, alone=first is DailyKind.DISCARD) if DailyKind.DISCARD in post.offered else "",
        Buttons(*today, board_button("Scores", *scores)),
        *(await _recap(recap, day) if recap else ()),
        answer_lines(answer, _when(answer.day, day)) if answer else "",
        Buttons(*earlier),
        accent=GREY if post.closed else FELT,
    )


def _status(post: Post) -> str:
    streak = f"🔥 Server streak: **{post.streak} days**" if post.streak > 1 else ""
    if post.closed:
        status = "This day has closed. **Play** opens the newest."
    elif post.day.restored:
        status = "Restored from a backup: nothing more is ranked today, and no streak ends."
    else:
        status = f"One try each. Closes {moment(post.day.closes_at)}."
    return "\n-# ".join(filter(None, [status, streak]))


def _square(post: Post) -> str:
    finishers = post.finishers
    if not finishers.total:
        invitation = (
            f"Place 16 cards to make eight hands, and try for {WINNING_TOTAL}. Be the first to finish!"
        )
        return "" if post.closed else invitation
    return lines(
        f"**{finishers.total} finished{'' if post.closed else ' so far'}**", [*map(row, finishers.lines)]
    )


def _discard(post: Post, *, alone: bool) -> str:
    heading = "" if alone else f"**{DailyKind.DISCARD.label}** · "
    if post.thrown:
        return f"{heading}{post.thrown} answered"
    return "" if post.closed else f"{heading}Which two of six cards would you throw?"


def _when(day: Day, today: Day) -> str:
    return "yesterday" if day.date + ONE_DAY == today.date else f"on {day_name(day.date)}"


async def _recap(recap: Recap, today: Day) -> list[Block]:
    day, winner, standings = recap.day, recap.winner, recap.standings
    if winner is None:
        by = moment(day.closes_at + GRACE_SECONDS, "t")
        return [f"Someone is still playing the last deal. Its winner will be crowned here by {by}."]
    leaders = [line for line in standings.lines if line.place == 1]
    crowned = listed([names(line) for line in leaders])
    if len(leaders) == len(standings.lines) and len(leaders) > 2:
        crowned = f"{len(leaders)}{' or more' * (len(leaders) < standings.total)} players"
    verb = "tied" if len(leaders) > 1 else "won"
    month = [f"{names(line)} leads {month_name(day)}" for line in recap.month.lines]
    return [
        f"**👑 {crowned} {verb} {_when(day, today)} with {winner.score.total}**",
        await grid_picture(winner.grid, winner.starter, leaders[0].names[0], compact=True),
        lines([*map(row, standings.lines)], [f"-# {line}" for line in (par_line(day), *month) if line]),
    ]
