"""The top of the home screen: what waits for its reader, or else one thing to do next."""

from collections.abc import Callable

from discord import ButtonStyle

from bot.daily.today import ChallengeStatus, Today
from bot.daily.ui.buttons import today_button
from bot.delivery.ids import ButtonId
from bot.delivery.rows import button_rows
from bot.delivery.screen import Block, Button, Buttons
from bot.finding.search import Search
from bot.home.ui.play import usual_button
from bot.home.usual import Usual
from bot.home.waiting import Waiting
from bot.runtime.text import escape, lines, moment
from bot.tables.model import Table
from bot.tables.ui.games import opening_button, state_of, summary
from bot.tables.ui.strangers import FIND

# Any more would push the rest of the home screen off a phone.
_GAMES_SHOWN = 2
_SERVER_NAME = 24


def waiting_blocks(
    waiting: Waiting, user_id: int, deadline: Callable[[Table], float | None], server: str
) -> list[Block]:
    """The blocks for what waits. `server` names whose dailies these are, for a reader who is outside it."""
    blocks: list[Block] = []
    if tables := [*waiting.turns, *waiting.challenges]:
        shown, more = tables[:_GAMES_SHOWN], len(tables) - _GAMES_SHOWN
        rows = [
            lines(summary(table, user_id), f"-# {state_of(table, user_id, deadline(table))}")
            for table in shown
        ]
        blocks.append(lines(rows, f"-# And {more} more in **My games**" if more > 0 else ""))
        blocks += button_rows(opening_button(table, user_id) for table in shown)
    if waiting.searches:
        blocks += [_searching(waiting.searches), Buttons(FIND._replace(label="My search"))]
    if waiting.today and waiting.today.challenges:
        blocks += _dailies(waiting.today, server)
    if waiting.slip_game:
        blocks.append(f"You slipped in game {waiting.slip_game}.")
        blocks.append(Buttons(Button("Try it again", ButtonId("drill-slip"), ButtonStyle.success)))
    return blocks


def guided_game(*, midway: bool) -> list[Block]:
    said = "Your guided game is where you left it." if midway else "Never played? Learn in ten minutes."
    label = "Carry on" if midway else "Guided game"
    return [said, Buttons(Button(label, ButtonId("home-lesson"), ButtonStyle.success))]


def a_game(usual: Usual) -> list[Block]:
    return ["Nothing waits for you. Time for a game?", Buttons(usual_button(usual))]


def _searching(searches: list[Search]) -> str:
    if any(search.held_for and not search.ready for search in searches):
        return "🟢 I have found you an opponent."
    return f"I am looking for a {' or '.join(f'**{search.pace}**' for search in searches)} game."


def _dailies(today: Today, server: str) -> list[Block]:
    day = today.day
    heading = f"**Today's puzzles** in {escape(server, _SERVER_NAME)}" if server else "**Today's puzzles**"
    when = "They close" if today.unplayed else "The next come"
    begun = any(progress.finished or progress.streak for progress in today.challenges)
    buttons = [today_button(kind.title(), day.guild_id, kind) for kind in today.unplayed]
    return [
        lines(
            heading,
            [*map(_progress, today.challenges)] if begun else [],
            f"-# {when} {moment(day.closes_at)}.",
        ),
        Buttons(*buttons),
    ]


def _progress(progress: ChallengeStatus) -> str:
    streak = f" · 🔥 {progress.streak}-day streak" if progress.streak else ""
    return f"{progress.kind.title()}: {'done' if progress.finished else 'to play'}{streak}"
