"""Joining the open club, a member's panel, blocks and reports."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.delivery.confirming import CANCEL
from bot.delivery.ids import ButtonId
from bot.delivery.paging import page_of, turning
from bot.delivery.rows import button_rows
from bot.delivery.screen import GREY, Button, Buttons, Screen
from bot.finding.membership import Blocked, Reason
from bot.finding.standby import Hours
from bot.finding.ui.standby import STOP_ALERTS
from bot.runtime.places import OPEN_CLUB
from bot.runtime.text import escape, lines
from bot.runtime.zones import zone_name
from bot.standings.entries import Board
from bot.standings.ui.boards import board_button
from bot.tables.model import Table
from bot.tables.setup import Pace
from bot.tables.ui import words
from bot.tables.ui.games import HOME
from bot.tables.ui.strangers import FIND, clock_terms, conduct_buttons

_BACK = Button("‹ Open club", ButtonId("open-club"))
_BLOCKED_A_PAGE = 6


def join_screen(name: str, pace: Pace | None) -> Screen:
    """With a `pace`, Confirm also begins a search."""
    then = {"relaxed": pace is Pace.RELAXED} if pace else {}
    confirm = Button("Confirm", ButtonId.of("open-join", **then), ButtonStyle.success)
    return Screen(
        lines(
            "## Join the open club?",
            "It pairs people from every server that has me, for rated games to 121.",
            f"- Strangers see your name, **{escape(name)}**, and your rating and results.",
            "- They cannot chat with you, or see your servers.",
            "- I may DM you about your searches and games.",
            "- You can leave in one tap.",
        ),
        f"**Confirm** joins, and looks for a **{pace}** game.\n-# {clock_terms(pace)}" if pace else "",
        Buttons(confirm, Button("Cancel", ButtonId(CANCEL))),
        secret=True,
    )


def member_screen(name: str, hours: Hours | None, blocks: int) -> Screen:
    alerts = [Button("Change hours" if hours else "Turn on alerts", ButtonId("standby"))]
    told = "Tell me when someone is looking:"
    if hours:
        span = "at any hour" if hours.start == hours.end else f"from {hours.start:02}:00 to {hours.end:02}:00"
        told = f"I tell you when someone is looking, {span} in {zone_name(hours.zone)}."
        alerts.append(STOP_ALERTS)
    stats = Button("My stats", ButtonId.of("stats-own", open=1))
    blocked = [Button(f"Blocked ({blocks})", ButtonId("blocked"))] if blocks else []
    return Screen(
        f"## Open club\nStrangers know you as **{escape(name)}**.",
        Buttons(FIND),
        Buttons(board_button("Leaderboard", Board.RATING, scope=OPEN_CLUB), stats),
        told,
        *button_rows(alerts),
        *button_rows([HOME, *blocked, Button("Leave the club", ButtonId("open-leave"))]),
        secret=True,
    )


def alerts_stopped_screen() -> Screen:
    return Screen("I will not tell you when someone is looking.", Buttons(_BACK), accent=GREY, secret=True)


def left_screen() -> Screen:
    return Screen(
        "You have left the open club, and are off its boards. Your searches and alerts have stopped.",
        "-# Games in play go on. Your rating is kept in case you come back: `/cribbage forget-me` erases it.",
        Buttons(HOME, Button("Join again", _BACK.id)),
        accent=GREY,
        secret=True,
    )


def opponent_screen(table: Table, user_id: int, *, club_on: bool) -> Screen:
    """One finished game in a person's history."""
    against = words.opponents(table, table.seat_of(user_id) or 0)
    looking_back = [Button("Review", ButtonId("review", table.id)), *words.hands(table)]
    return Screen(
        lines(f"### Game {table.id}, against {against}", words.commentary(table, table.view()).scores()),
        Buttons(*looking_back),
        *button_rows(conduct_buttons(table) if club_on else []),
        Buttons(Button("‹ Finished", ButtonId("finished"))),
        secret=True,
    )


def block_screen(blocked: Blocked) -> Screen:
    return Screen(
        f"You have blocked **{escape(blocked.name)}**. They are not told.",
        "-# You will not be paired with them, or hear of their challenges. "
        "A game in play goes on, and an organiser's event can still pair you.",
        Buttons(_unblock("Unblock", blocked)),
        accent=GREY,
        secret=True,
    )


def blocks_screen(blocked: Sequence[Blocked], page: int, news: str = "") -> Screen:
    shown = page_of(blocked, page, _BLOCKED_A_PAGE)
    rows = [f"{escape(block.name)}, from game {block.game_id}" for block in shown.items]
    return Screen(
        news,
        lines("### Blocked", rows or "Nobody."),
        *button_rows([_unblock(f"Unblock {block.game_id}", block) for block in shown.items]),
        Buttons(*turning(shown.number, shown.pages, lambda number: ButtonId("blocked", arg=number))),
        Buttons(_BACK),
        secret=True,
    )


def reasons_screen(table: Table, name: str) -> Screen:
    reasons = [
        Button(reason.capitalize(), ButtonId("report-reason", table.id, arg=number))
        for number, reason in enumerate(Reason)
    ]
    return Screen(
        f"### Report {escape(name)} for what?",
        f"-# Whoever runs this bot gets the reason, both names and game {table.id}. The player is not told.",
        *button_rows([*reasons, Button("Cancel", ButtonId(CANCEL))]),
        secret=True,
    )


def reported_screen(table: Table, name: str, reason: Reason) -> Screen:
    withdraw = Button("Withdraw report", ButtonId("report-withdraw", table.id))
    return Screen(
        f"You have reported **{escape(name)}** for {reason}. To avoid them too, press **Block**.",
        *button_rows([*conduct_buttons(table)[:1], withdraw]),
        accent=GREY,
        secret=True,
    )


def _unblock(label: str, blocked: Blocked) -> Button:
    return Button(label, ButtonId.of("unblock", block=blocked.block_id))
