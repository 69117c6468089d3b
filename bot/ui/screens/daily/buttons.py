"""The buttons that lead from one daily screen to another."""

from collections.abc import Iterable

from discord import ButtonStyle

from bot.services.daily.day import Day, Kind
from bot.ui.delivery.ids import ButtonId
from bot.ui.delivery.screen import Button

_KINDS = (None, *Kind)
# A server's id is too long for one field of a button's id.
_SPLIT = 10**9
_PLAY = {Kind.SQUARE: "daily", Kind.DISCARD: "daily-discard"}


def play_id(day: Day, kind: Kind = Kind.SQUARE) -> ButtonId:
    """Only a day's post has these ids, so they are how the post is known in a channel."""
    return ButtonId(_PLAY[kind], day.id, arg=1)


def play_too(day: Day, kind: Kind) -> Button:
    """For a shared result."""
    return Button("Play", ButtonId(_PLAY[kind], day.id), ButtonStyle.success)


def today_button(label: str, guild_id: int, kind: Kind | None) -> Button:
    """Opens a server's running challenge, from anywhere. With no `kind`, the first that it offers."""
    button = ButtonId("daily-of", *divmod(guild_id, _SPLIT), _KINDS.index(kind))
    return Button(label, button, ButtonStyle.success)


def server_in(button: ButtonId) -> int:
    return button.game * _SPLIT + button.deal


def kind_in(button: ButtonId) -> Kind | None:
    return _KINDS[button.arg] if button.arg < len(_KINDS) else None


def next_challenges(day: Day, kinds: Iterable[Kind]) -> list[Button]:
    return [today_button(kind.label, day.guild_id, kind) for kind in kinds]
