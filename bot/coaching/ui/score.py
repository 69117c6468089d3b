"""Any hand, counted combination by combination."""

from bot.coaching.reading.shown import Counted
from bot.delivery.screen import Picture, Screen
from bot.pictures import Row, cards_picture
from bot.tables.ui.calls import breakdown, spoken


def counted_screen(counted: Counted) -> Screen:
    """A hand's count. It has a picture only if every card was given whole, so no suit is invented."""
    label, score, cards = "Crib" if counted.crib else "Hand", counted.score, str(counted)
    picture = None
    if all(None not in card for card in counted.written.values()):
        row = Row(label, counted.cards, counted.starter, str(score.total))
        picture = Picture(cards_picture((row,)), f"{label}: {cards}")
    working = "\n".join([*breakdown(score, counted.spell), f"*{spoken(score).capitalize()}.*"])
    heading = f"### {score.total} in the {label.lower()}\n{cards}"
    return Screen(heading, counted.assumed and f"-# {counted.assumed}", picture, working, secret=True)
