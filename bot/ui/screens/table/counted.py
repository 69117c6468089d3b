"""Hands explained combination by combination."""

from bot.rules import Score
from bot.rules.events import Shown
from bot.services.errors import Refused
from bot.services.tables.model import Table
from bot.ui.delivery.screen import Screen
from bot.ui.screens.calls import breakdown
from bot.ui.screens.table import words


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
            words.lines(
                f"{said.hand(shown)} · **{shown.score.total}**",
                [f"-# {line}" for line in _combinations(shown.score)],
            )
            for shown in view.log
            if isinstance(shown, Shown)
        ]
        if hands:
            return Screen(f"### The show of hand {deal}\nStarter **{view.starter}**", *hands)
    raise Refused("No hand has been shown yet. To count any five cards, use `/cribbage score`.")
