"""The buttons that lead from one daily screen to another."""

from collections.abc import Iterable

from discord import ButtonStyle

from bot.daily.day import DailyKind, Day
from bot.delivery.ids import ButtonId
from bot.delivery.screen import Button

_KINDS = (None, *DailyKind)
# Older buttons have a server's id split over two fields.
_SPLIT = 10**9
_PLAY = {DailyKind.SQUARE: "daily", DailyKind.DISCARD: "daily-discard"}


def play_id(day: Day, kind: DailyKind = DailyKind.SQUARE) -> ButtonId:
    """Only a day's post has these ids, so they are how the post is known in a channel."""
    return ButtonId(_PLAY[kind], day.id, arg=1)


def play_too(day: Day, kind: DailyKind) -> Button:
    """For a shared result."""
    return Button("Play", ButtonId(_PLAY[kind], day.id), ButtonStyle.success)


def share_button(button: ButtonId, *, used: bool) -> Button:
    return Button("Share", button, ButtonStyle.primary, disabled=used)


def today_button(label: str, guild_id: int, kind: DailyKind | None) -> Button:
    """Opens a server's running challenge, from anywhere. With no `kind`, the first that it offers."""
    button = ButtonId.of("daily-of", server=guild_id, arg=_KINDS.index(kind))
    return Button(label, button, ButtonStyle.success)


def server_in(button: ButtonId) -> int:
    return button.get("server") or button.game * _SPLIT + button.deal


def kind_in(button: ButtonId) -> DailyKind | None:
    return _KINDS[button.arg] if button.arg < len(_KINDS) else None


def next_challenges(day: Day, kinds: Iterable[DailyKind]) -> list[Button]:
    return [today_button(kind.label, day.guild_id, kind) for kind in kinds]
