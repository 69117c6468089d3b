"""Turns of phrase that the club's screens share."""

from collections.abc import Sequence
from datetime import date

from bot.club.model import ClubNight, full_date
from bot.events.formats.cards import Card
from bot.events.formats.night import Night
from bot.runtime.text import cut, escape, listed, plural


def span(first: date, last: date) -> str:
    return full_date(first) if first == last else f"{full_date(first)} to {full_date(last)}"


def some(names: Sequence[str], most: int = 4) -> str:
    """`Ann, Bob and 12 more`."""
    shown = [*map(escape, names)]
    return listed(shown if len(shown) <= most else [*shown[: most - 1], f"{len(shown) - most + 1} more"])


def card_text(card: Card | None) -> str:
    """`13/6 +44`, with its length unless that is the usual one."""
    return f"{card} in {card.played}" if card and card.played != Night.usual_games else str(card)


def night_label(night: ClubNight, cards: int | None = None) -> str:
    """Plain text for a button. The count of its `cards` tells two nights of one date apart."""
    count = cards or len(dict(night.history))
    return f"{full_date(night.day)} · {cut(night.name, 12) if night.name else plural(count, 'card')}"
