"""What one seat scored in a game, summed from its events."""

from collections import Counter

from bot.rules import Game
from bot.rules.cards import to_codes
from bot.rules.events import Called, Claimed, CountEnded, Dealt, ExcessPegged, Played, Shown
from bot.standings.entries import BestHand


def figures(game: Game, seat: int) -> Counter[str]:
    """Sums by name. These are stored, so the names are fixed.

    Each of `dealer_hand`, `pone_hand`, `dealer_crib`, `dealer_pegging` and `pone_pegging` has its points, and
    under the same name with `_times` how often. A play that the win cut short is left out.
    """
    sums: Counter[str] = Counter()
    role, pegged, claimant = "", 0, None

    def add(part: str, points: int) -> None:
        sums.update({f"{role}_{part}": points, f"{role}_{part}_times": 1})

    for event in game.events:
        match event:
            case Dealt():
                role, pegged = "dealer" if event.dealer == seat else "pone", 0
            case Played() | CountEnded():
                pegged += event.points if event.seat == seat else 0
                if isinstance(event, CountEnded) and (event.last or game.rules.definition.one_count):
                    add("pegging", pegged)
            case Claimed():
                claimant = event.seat
            case Called() | ExcessPegged() if seat in (event.seat, claimant):
                sums["muggins_taken" if event.seat == seat else "muggins_lost"] += event.points
            case Shown() if event.seat != seat:
                claimant = event.seat
            case Shown():
                claimant = seat
                true = event.score.total
                add("crib" if event.crib else "hand", true)
                if event.claim is not None:
                    sums.update(counts=1, counts_right=int(event.claim == true))
                    sums["points_missed"] += max(0, true - event.claim)
    return +sums


def best_hand(game: Game, seat: int) -> BestHand | None:
    """The first of the seat's highest hands and cribs, if it showed any."""
    hands = []
    for event in game.events:
        if isinstance(event, Dealt):
            starter = event.starter
        elif isinstance(event, Shown) and event.seat == seat:
            hands.append(BestHand(event.score.total, to_codes([*event.cards, starter]), event.crib))
    return max(hands, key=lambda hand: hand.points, default=None)
