"""Turns of phrase that the club's screens share."""

from collections.abc import Sequence
from datetime import date

from bot.club.model import Player, full_date
from bot.runtime.text import escape, listed


def span(first: date, last: date) -> str:
    return full_date(first) if first == last else f"{full_date(first)} to {full_date(last)}"


def some(players: Sequence[Player], most: int = 4) -> str:
    """`Ann, Bob and 12 more`."""
    names = [escape(player.name) for player in players]
    return listed(names if len(names) <= most else [*names[: most - 1], f"{len(names) - most + 1} more"])
