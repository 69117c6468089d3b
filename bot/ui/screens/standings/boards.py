"""A page of a leaderboard, with the way to every other."""

from typing import NamedTuple

from discord import ButtonStyle

from bot.services.daily.scorer import WORST_MARGIN
from bot.services.standings.entries import QUALIFYING_DAYS, Board
from bot.services.standings.rating import PROVISIONAL_GAMES
from bot.services.standings.service import Leaderboard
from bot.ui.delivery.ids import ButtonId
from bot.ui.delivery.screen import GOLD, Button, Buttons, Screen
from bot.ui.screens.daily.words import day_name, moment, month_name
from bot.ui.screens.standings.rows import row
from bot.ui.screens.table.words import lines

BOARDS = tuple(Board)


class _Wording(NamedTuple):
    title: str
    note: str
    empty: str


_NO_GAMES = "No rated game has finished yet. Start one against a person with `/cribbage start`."
_WORDING = {
    Board.RATING: _Wording(
        "Skill rating", f"Games between people. A rating has a ? until {PROVISIONAL_GAMES} games.", _NO_GAMES
    ),
    Board.WINS: _Wording("Wins and skunks", "Wins–losses in rated games. Skunks break ties.", _NO_GAMES),
    Board.PAIRS: _Wording(
        "Partnerships",
        "Wins–losses in rated games of pairs. Skunks break ties.",
        "No pairs have finished a rated game yet. Try `/cribbage start players:4`.",
    ),
    Board.HANDS: _Wording(
        "Best hands",
        "Each player's best hand or crib, with its starter.",
        "No hands yet. They are entered when a game from `/cribbage start` ends.",
    ),
    Board.DAILY: _Wording(
        "Daily Square", "", "Nobody has finished yet. Be the first with `/cribbage daily`."
    ),
    Board.MONTH: _Wording(
        "Dailies",
        "Average points against the computer's par on the same deals. "
        f"An unfinished game is −{-WORST_MARGIN}. An average has a ? until {QUALIFYING_DAYS} days.",
        "Nobody has finished a daily this month. Be the first with `/cribbage daily`.",
    ),
    Board.STREAKS: _Wording(
        "Daily streaks",
        "Days running with a finished daily.",
        "Nobody has a streak going. Start one with `/cribbage daily`.",
    ),
}


def board_button(label: str, board: Board) -> Button:
    """Opens a board in a message of its own."""
    return Button(label, ButtonId("leaders", arg=BOARDS.index(board)))


def board_screen(found: Leaderboard) -> Screen:
    page, wording = found.page, _WORDING[found.board]
    rows = [row(line, own=line == page.own) for line in page.lines]
    if page.own is None and page.lines:
        rows.append("-# You are not on this board yet.")
    elif page.own and page.own not in page.lines:
        own = row(page.own, own=True)
        rows = [own, "⋯", *rows] if page.own.place < page.lines[-1].place else [*rows, "⋯", own]
    note = wording.note
    if found.board is Board.DAILY and found.today:
        note = f"{page.total} finished. It closes {moment(found.today.closes_at)}."
    # 0 stands for whichever season is running when the button is pressed.
    season = found.season if found.season < found.latest_season else 0

    tabs = [
        Button(board.title(), ButtonId("leaders-tab", season, 0, BOARDS.index(board)))
        for board in BOARDS
        if board is not found.board
    ]

    def turn(label: str, number: int) -> Button:
        button = ButtonId("leaders-page", season, max(number, 0), BOARDS.index(found.board))
        return Button(label, button, ButtonStyle.primary, disabled=not 0 <= number < page.pages)

    paged = page.pages > 1
    return Screen(
        lines(f"### {wording.title}{_period(found)}", rows or wording.empty),
        f"-# {f'Page {page.number + 1} of {page.pages}. ' * paged}{note}" if rows else "",
        Buttons(turn("‹ Previous", page.number - 1), turn("Next ›", page.number + 1)) if paged else None,
        Buttons(*tabs[:3]),
        Buttons(*tabs[3:]),
        accent=GOLD,
    )


def _period(found: Leaderboard) -> str:
    if found.today is None:
        return f" · season {found.season}" if found.latest_season > 1 else ""
    if found.board is Board.MONTH:
        return f" · {month_name(found.today)}"
    return f" · {day_name(found.today)}" if found.board is Board.DAILY else ""
