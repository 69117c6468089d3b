"""Any hand, counted combination by combination."""

from collections import Counter

from bot.rules import Card, Cards, Score
from bot.rules.assumptions import Counted
from bot.ui.delivery.screen import Picture, Screen
from bot.ui.pictures import Row, cards_picture
from bot.ui.screens.calls import combo_name, spoken


def cards_line(counted: Counted) -> str:
    return f"{counted.spell(counted.cards)}, with {counted.spell([counted.starter])}"


def combination_lines(counted: Counted) -> list[str]:
    """A line for each way of scoring. Those that read alike, as they do without suits, share one."""
    lines = [
        (combo_name(item).removeprefix("a ").capitalize(), item.points, counted.spell(item.cards))
        for item in counted.score.items
    ]
    return [
        f"{name} for {points}: {cards}" + (f" ({times} ways)" if times > 1 else "")
        for (name, points, cards), times in Counter(lines).items()
    ]


def counted_screen(counted: Counted) -> Screen:
    """A hand that was not given whole has no picture, which would have to invent suits for it."""
    label, score, cards = "Crib" if counted.crib else "Hand", counted.score, cards_line(counted)
    picture = None
    if all(None not in card for card in counted.written.values()):
        row = Row(label, counted.cards, counted.starter, str(score.total))
        picture = Picture(cards_picture((row,)), f"{label}: {cards}")
    working = "\n".join([*combination_lines(counted), f"*{spoken(score).capitalize()}.*"])
    heading = f"### {score.total} in the {label.lower()}\n{cards}"
    return Screen(heading, counted.assumed and f"-# {counted.assumed}", picture, working, secret=True)


def score_screen(hand: Cards, starter: Card, score: Score, *, crib: bool) -> Screen:
    """The same, for cards that are already counted."""
    return counted_screen(Counted(hand, {}, "", starter, crib, score))
