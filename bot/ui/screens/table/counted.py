"""Hands explained combination by combination."""

from bot.rules import Card, Cards, Score
from bot.rules.cards import spell
from bot.rules.events import Shown
from bot.services.errors import Refused
from bot.services.tables.model import Table
from bot.ui.delivery.screen import Picture, Screen
from bot.ui.pictures import Row, cards_picture
from bot.ui.screens.calls import breakdown, spoken
from bot.ui.screens.table import words


def score_screen(hand: Cards, starter: Card, score: Score, *, crib: bool) -> Screen:
    label = "Crib" if crib else "Hand"
    cards = f"{spell(hand)}, with {starter}"
    picture = Picture(cards_picture((Row(label, hand, starter, str(score.total)),)), f"{label}: {cards}")
    heading = f"### {score.total} in the {label.lower()}\n{cards}"
    return Screen(
        heading, picture, words.lines(breakdown(score), f"*{spoken(score).capitalize()}.*"), secret=True
    )


def last_show_screen(table: Table) -> Screen:
    for deal in range(table.game.deal, 0, -1):
        view = table.view(deal=deal)
        said = words.commentary(table, view)
        hands = [
            words.lines(
                f"{said.hand(shown)} · **{shown.score.total}**",
                [f"> {line}" for line in breakdown(shown.score)],
            )
            for shown in view.log
            if isinstance(shown, Shown)
        ]
        if hands:
            return Screen(f"### The show of hand {deal}\nStarter **{view.starter}**", *hands)
    raise Refused("No hand has been shown yet. To count any five cards, use `/cribbage score`.")
