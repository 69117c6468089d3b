"""Asking, outside a server, whose daily is wanted."""

from collections.abc import Mapping

from bot.daily.day import DailyKind
from bot.daily.ui.buttons import today_button
from bot.delivery.screen import Buttons, Screen
from bot.runtime.places import OPEN_CLUB
from bot.runtime.text import printable

MOST_SERVERS = 10
_LONGEST_NAME, _NAME_ROOM = 100, 24


def servers_screen(names: Mapping[int, str], kind: DailyKind | None, *, open_club: bool) -> Screen:
    if open_club:
        names = {OPEN_CLUB: "Open club", **names}
    if not names:
        return Screen(
            "Each server has a daily of its own, and I found none of yours. "
            "Use `/cribbage daily` once in a server that has me, and it will be offered here.",
            "-# `/cribbage solitaire` and `/cribbage practice` work anywhere.",
        )
    labels = [_short(printable(name, _LONGEST_NAME)) for name in names.values()]
    if len({label.casefold() for label in labels}) < len(labels):
        labels = [f"{number}. {label}" for number, label in enumerate(labels, 1)]
    whose = (
        "The open club and each server have their own cards."
        if open_club
        else "Each server has its own cards."
    )
    return Screen(
        f"### {kind.label if kind else 'The daily'}\n{whose} Which one?",
        *(
            Buttons(today_button(label, guild_id, kind))
            for guild_id, label in zip(names, labels, strict=True)
        ),
        "-# For another server, use `/cribbage daily` there.",
        secret=True,
    )


def _short(name: str) -> str:
    """Shorten a name by cutting its middle, since names that begin alike mostly differ at the end."""
    half = _NAME_ROOM // 2
    return name if len(name) <= _NAME_ROOM else f"{name[:half]}…{name[1 - half :]}"
