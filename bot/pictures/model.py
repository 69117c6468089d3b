"""What a picture of the table is drawn from."""

from dataclasses import dataclass

from bot.rules import Card


@dataclass(frozen=True, slots=True)
class Track:
    """One side on the pegboard: `previous` is its back peg, and `crib` marks whose crib it is.

    `target` is where the side pegs out, if that is short of the end of the board.
    """

    name: str
    score: int
    previous: int
    crib: bool = False
    target: int | None = None


@dataclass(frozen=True, slots=True)
class Row:
    """A labelled row of cards on the felt, where None is a card face down.

    `badge` is a short figure, such as the count. The first `spent` cards are dimmed.
    """

    label: str
    cards: tuple[Card | None, ...]
    starter: Card | None = None
    badge: str = ""
    spent: int = 0
