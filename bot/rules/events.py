"""What has happened in a game. Events carry their cards and points, so reading them back runs no rule."""

from dataclasses import dataclass
from enum import StrEnum

from bot.rules.cards import Card, Cards
from bot.rules.scoring import Score


class Phase(StrEnum):
    NEW = "new"
    DEAL = "deal"
    DISCARD = "discard"
    PLAY = "play"
    SHOW = "show"
    CRIB = "crib"
    MUGGINS = "muggins"
    OVER = "over"


class Ending(StrEnum):
    PEGGED_OUT = "pegged-out"
    RESIGNED = "resigned"
    ABANDONED = "abandoned"
    STOPPED = "stopped"


@dataclass(frozen=True, slots=True)
class Cut:
    """One round of the cut for deal."""

    seats: tuple[int, ...]
    cards: Cards


@dataclass(frozen=True, slots=True)
class Opened:
    dealer: int
    scores: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Dealt:
    """The deal, which is secret. The starter is fixed here and stays face down until `Turned`."""

    dealer: int
    hands: tuple[Cards, ...]
    crib_card: Card | None
    starter: Card


@dataclass(frozen=True, slots=True)
class Discarded:
    """A seat's cards for the crib, which are secret."""

    seat: int
    cards: Cards


@dataclass(frozen=True, slots=True)
class Turned:
    """The dealer turned the starter; the points are his heels."""

    seat: int
    card: Card
    points: int


@dataclass(frozen=True, slots=True)
class Played:
    seat: int
    card: Card
    count: int
    score: Score
    points: int


@dataclass(frozen=True, slots=True)
class SaidGo:
    seat: int


@dataclass(frozen=True, slots=True)
class CountEnded:
    """Nobody can follow this seat's card: 1 point, or 0 after 31. `last` if no cards are left at all."""

    seat: int
    points: int
    last: bool


@dataclass(frozen=True, slots=True)
class Claimed:
    """Muggins: a player pegged their own count, and the true one is not yet told."""

    seat: int
    crib: bool
    cards: Cards
    points: int


@dataclass(frozen=True, slots=True)
class Called:
    """Muggins: an opponent called `claim` missed points, or passed with 0."""

    seat: int
    claim: int
    points: int


@dataclass(frozen=True, slots=True)
class Shown:
    """A hand's true count. `claim` is what its holder said, if asked; `points` is 0 if `Claimed` pegged."""

    seat: int
    crib: bool
    cards: Cards
    score: Score
    claim: int | None
    points: int


@dataclass(frozen=True, slots=True)
class ExcessPegged:
    """Muggins: the `Shown` just before was over-claimed, and this opponent pegs the difference."""

    seat: int
    points: int


@dataclass(frozen=True, slots=True)
class Awaited:
    """Whose move it is now, and of what kind."""

    phase: Phase
    seats: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Ended:
    """`winner` is a side, and `skunks` has 0, 1 or 2 for each side."""

    ending: Ending
    winner: int | None
    skunks: tuple[int, ...]


# What the whole table sees of a deal.
PublicEvent = Turned | Played | SaidGo | CountEnded | Claimed | Called | Shown | ExcessPegged
Event = Cut | Opened | Dealt | Discarded | PublicEvent | Awaited | Ended
