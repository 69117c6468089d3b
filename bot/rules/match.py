"""Matches: game points, games won and spread."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.rules.options import Rules

LENGTHS = (1, 3, 5, 7)


@dataclass(frozen=True, slots=True)
class GameOutcome:
    """How one game ended. Scores and skunks are by side."""

    winner: int
    scores: tuple[int, ...]
    skunks: tuple[int, ...]


class Standing(NamedTuple):
    """One side's place in a match."""

    points: int
    won: int
    spread: int


def standings(
    outcomes: Sequence[GameOutcome], sides: int, rules: Rules | None = None
) -> tuple[Standing, ...]:
    """Each side's game points, wins and spread. A win is 2 game points, and 3 if every loser is skunked. The
    spread is measured by `rules.lead`, and without `rules` as in the standard game.

    >>> standings([GameOutcome(winner=0, scores=(121, 88), skunks=(0, 1))], sides=2)[0]
    Standing(points=3, won=1, spread=33)
    """
    lead = (rules or Rules()).lead
    points, won, spread = [0] * sides, [0] * sides, [0] * sides
    for game in outcomes:
        losers = [side for side in range(sides) if side != game.winner]
        points[game.winner] += 3 if all(game.skunks[side] for side in losers) else 2
        won[game.winner] += 1
        for side in losers:
            # Resigning while ahead is a loss by nothing, not a gain.
            margin = max(0, lead(game.scores, game.winner, side))
            spread[game.winner] += margin
            spread[side] -= margin
    return tuple(map(Standing, points, won, spread))


def match_winners(
    outcomes: Sequence[GameOutcome], sides: int, best_of: int, by_games: bool = True
) -> tuple[int, ...]:
    """The sides that have won a match: none while it goes on, and several only in a dead heat. Games won
    decide, then game points, then spread. Old matches, without `by_games`, put game points first."""
    table = standings(outcomes, sides)
    if len(outcomes) < best_of and max(side.won for side in table) <= best_of // 2:
        return ()
    places = [(side.won if by_games else 0, *side) for side in table]
    return tuple(side for side in range(sides) if places[side] == max(places))
