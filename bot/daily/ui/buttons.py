"""The buttons that lead from one daily screen to another."""

from collections.abc import Iterable

from discord import ButtonStyle

from bot.daily.day import DailyKind, Day
from bot.delivery.ids import ButtonId
from bot.delivery.screen import Button
from bot.runtime.places import OPEN_CLUB
from bot.standings.entries import Board
from bot.standings.ui.boards import board_button

REMIND_ME = Button("Remind me", ButtonId("remind"))
_KINDS = (None, *DailyKind)
# Older buttons have a server's id split over two fields.
_SPLIT = 10**9
_PLAY = {DailyKind.SQUARE: "daily", DailyKind.DISCARD: "daily-discard"}


def play_id(day: Day, kind: DailyKind = DailyKind.SQUARE) -> ButtonId:
    """The id of a button that only a day's post has, by which the post is found in a channel."""
    return ButtonId(_PLAY[kind], day.id, arg=1)


def play_too(day: Day, kind: DailyKind) -> Button:
    """The Play button under a shared result."""
    return Button("Play", ButtonId(_PLAY[kind], day.id), ButtonStyle.success)


def share_button(button: ButtonId, *, used: bool) -> Button:
    return Button("Share", button, ButtonStyle.primary, disabled=used)


def scores_buttons(day: Day, board: Board, period: int, *, away: bool, listed: bool) -> list[Button]:
    """The way from a result to its board, where there is one."""
    if day.in_open_club:
        join = Button("Open club", ButtonId("open-club"))
        return [board_button("Scores", board, period, scope=OPEN_CLUB) if listed else join]
    return [] if away else [board_button("Scores", board, period)]


def today_button(label: str, guild_id: int, kind: DailyKind | None) -> Button:
    """Opens a running challenge, from anywhere. With no `kind`, the first that is on offer."""
    if guild_id == OPEN_CLUB:
        return Button(label, ButtonId("daily-open", arg=_KINDS.index(kind)), ButtonStyle.success)
    return Button(
        label, ButtonId.of("daily-of", server=guild_id, arg=_KINDS.index(kind)), ButtonStyle.success
    )


def servers_button(kind: DailyKind | None) -> Button:
    return Button("My servers' dailies", ButtonId("daily-servers", arg=_KINDS.index(kind)))


def server_in(button: ButtonId) -> int:
    return button.get("server") or button.game * _SPLIT + button.deal


def kind_in(button: ButtonId) -> DailyKind | None:
    return _KINDS[button.arg] if button.arg < len(_KINDS) else None


def next_challenges(day: Day, kinds: Iterable[DailyKind]) -> list[Button]:
    return [today_button(kind.label, day.guild_id, kind) for kind in kinds]
