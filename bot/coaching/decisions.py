"""One decision of a finished game: finding it again."""

from typing import NamedTuple

from bot.rules import Cards, Game, View, history, view
from bot.rules.events import Discarded, Played
from bot.runtime.errors import Refused
from bot.tables.model import Table


class Decision(NamedTuple):
    """Names one decision. A seat chooses at most once in a deal with each number of cards held."""

    game_id: int
    seat: int
    deal: int
    held: int


def recall(game: Game, decision: Decision) -> tuple[View, Cards]:
    """What the seat saw, and what it chose."""
    _, seat, deal, held = decision
    for before, event in history(game):
        if not isinstance(event, Discarded | Played):
            continue
        if (event.seat, before.deal, len(before.held[seat])) == (seat, deal, held):
            return view(before, seat), event.cards if isinstance(event, Discarded) else (event.card,)
    raise Refused("That game has no such decision. `/cribbage review` goes over your latest game.")


def caption(table: Table) -> str:
    """What its event calls a game of one deal, like "Duplicate hand 2 of 6". Empty for any other game."""
    return table.origin.captions[0] if table.setup.deals and table.origin and table.origin.captions else ""
