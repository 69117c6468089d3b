"""Explain: the hands of a show, combination by combination."""

from bot.delivery.height import PRIVATE_ROOM, height
from bot.delivery.ids import ButtonId
from bot.delivery.paging import page_of, turning
from bot.delivery.screen import Buttons, Screen
from bot.rules.events import Shown
from bot.runtime.errors import Refused
from bot.runtime.text import lines
from bot.tables.model import Table
from bot.tables.ui import words
from bot.tables.ui.calls import explained

_HANDS_A_SHORT_PAGE = 3


def explanation_screen(table: Table, deal: int, page: int = 0) -> Screen:
    """The show of this deal, or if it has had none, of the last that did."""
    for number in range(min(deal, table.game.deal), 0, -1):
        view = table.view(deal=number)
        said = words.commentary(table, view)
        hands = [
            lines(
                f"{said.hand(shown)} · **{shown.score.total}**", [f"-# {x}" for x in explained(shown.score)]
            )
            for shown in view.log
            if isinstance(shown, Shown)
        ]
        if hands:
            break
    else:
        raise Refused(
            f"No hand has been shown yet in game {table.id}. To count any five cards, use `/cribbage score`."
        )
    captions = table.origin.captions if table.origin and table.setup.deals else ()
    heading = lines(
        # A game of one deal is a hand of a duplicate, which its caption numbers.
        "### The show" if table.setup.deals == 1 else f"### The show of hand {number}",
        f"-# {captions[0] if captions else words.link(table)}",
        f"The starter, **{view.starter}**, counts in every hand.",
    )
    fits = height([heading, *hands, Buttons(words.rules_button(table))]) <= PRIVATE_ROOM
    shown = page_of(hands, page, len(hands) if fits else _HANDS_A_SHORT_PAGE)
    turns = turning(
        shown.number, shown.pages, lambda n: ButtonId.of("explain", game=table.id, deal=number, page=n)
    )
    return Screen(heading, *shown.items, Buttons(*turns, words.rules_button(table)), secret=True)
