"""Hands explained combination by combination."""

from bot.delivery.screen import Screen
from bot.rules import Score
from bot.rules.events import Shown
from bot.runtime.errors import Refused
from bot.runtime.text import lines
from bot.tables.model import Table
from bot.tables.ui import words
from bot.tables.ui.calls import breakdown


def _combinations(score: Score) -> list[str]:
    """`breakdown`, with all the combinations of a kind on one line."""
    kinds: dict[str, list[str]] = {}
    for line in breakdown(score):
        name, _, cards = line.partition(": ")
        kinds.setdefault(name, []).append(cards)
    return [f"{name}: {', '.join(cards)}" for name, cards in kinds.items()]


def last_show_screen(table: Table) -> Screen:
    for deal in range(table.game.deal, 0, -1):
        view = table.view(deal=deal)
        said = words.commentary(table, view)
        hands = [
            lines(
                f"{said.hand(shown)} · **{shown.score.total}**",
                [f"-# {line}" for line in _combinations(shown.score)],
            )
            for shown in view.log
            if isinstance(shown, Shown)
        ]
        if hands:
            return Screen(f"### The show of hand {deal}\nStarter **{view.starter}**", *hands)
    raise Refused("No hand has been shown yet. To count any five cards, use `/cribbage score`.")
