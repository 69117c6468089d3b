"""Playing Cribbage Square, and judging a person's play, from the cards seen so far."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.rules import PACK, Card, Cards
from bot.rules.errors import IllegalMove, WrongCards
from bot.rules.parsing import distinct
from bot.rules.square import CELLS, EMPTY_GRID, place

# A smaller loss than this is too near the tables' own error to hold against anyone.
_WORTH_SAYING = 0.5


@dataclass(frozen=True, slots=True)
class Misplacement:
    """The card of one `turn`, counted from 1, went in `cell`; `better` promised `loss` more points."""

    turn: int
    card: Card
    cell: int
    better: int
    loss: float


def _checked(cards: Sequence[Card]) -> Cards:
    if not all(isinstance(card, Card) and card in PACK for card in cards):
        raise WrongCards("Each card must be a Card of the pack, such as parse_cards gives.")
    return distinct(cards)


def _checked_deal(cards: Sequence[Card]) -> Cards:
    if len(cards) != CELLS:
        raise WrongCards(f"A square takes {CELLS} cards, without the starter, and that is {len(cards)}.")
    return _checked(cards)


def place_card(grid: Sequence[Card | None], card: Card) -> int:
    """The cell, 0 to 15 along the rows, for the next card in a grid of sixteen cards or Nones."""
    if len(grid) != CELLS:
        raise WrongCards(f"A grid is {CELLS} cells, each a card or None, and that is {len(grid)}.")
    if len(_checked([card, *(held for held in grid if held is not None)])) > CELLS:
        raise IllegalMove("The grid is full, so the next card is the starter.")
    from bot.ai.square.lookahead import best_cell

    return best_cell(tuple(grid), card)


def play_square(cards: Sequence[Card]) -> Cards:
    """The grid that `place_card` builds from sixteen cards in this order."""
    grid = EMPTY_GRID
    for card in _checked_deal(cards):
        grid = place(grid, card, place_card(grid, card))
    return tuple(card for card in grid if card)


def costliest_placement(cards: Sequence[Card], cells: Sequence[int]) -> Misplacement | None:
    """The placement that lost most expected points, if any lost enough to mention.

    The sixteen cards went in `cells` in order; a game left unfinished has fewer cells.
    """
    if len(cells) > len(_checked_deal(cards)):
        raise IllegalMove(f"A square has {CELLS} placements at most, and that is {len(cells)}.")
    from bot.ai.square.lookahead import best_cell, expected_scores

    grid, slips = EMPTY_GRID, []
    for turn, (card, cell) in enumerate(zip(cards, cells, strict=False), start=1):
        before, grid = grid, place(grid, card, cell)
        if (better := best_cell(before, card)) != cell:
            best, chosen = expected_scores(before, card, (better, cell))
            if best - chosen >= _WORTH_SAYING:
                slips.append(Misplacement(turn, card, cell, better, best - chosen))
    return max(slips, key=lambda slip: slip.loss, default=None)
