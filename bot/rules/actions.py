"""What can be asked of a game."""

from dataclasses import dataclass

from bot.rules.cards import Card, Cards
from bot.rules.events import Cut, Ending


@dataclass(frozen=True, slots=True)
class Open:
    """Name the first dealer. Without `scores`, the pegs start where the variant puts them."""

    dealer: int
    cuts: tuple[Cut, ...] = ()
    scores: tuple[int, ...] | None = None


@dataclass(frozen=True, slots=True)
class Deal:
    seat: int
    hands: tuple[Cards, ...]
    crib_card: Card | None
    starter: Card


@dataclass(frozen=True, slots=True)
class Discard:
    seat: int
    cards: Cards


@dataclass(frozen=True, slots=True)
class Play:
    seat: int
    card: Card


@dataclass(frozen=True, slots=True)
class Show:
    """Show a hand or the crib. Without a `claim` it is counted for the player."""

    seat: int
    claim: int | None = None


@dataclass(frozen=True, slots=True)
class Call:
    """Call muggins for this many missed points, or pass with 0."""

    seat: int
    claim: int = 0


@dataclass(frozen=True, slots=True)
class Stop:
    """End the game before anyone pegs out."""

    ending: Ending
    winner: int | None = None


Move = Deal | Discard | Play | Show | Call
Action = Open | Move | Stop
