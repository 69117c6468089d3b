"""Scorecards."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.events.model import Basis, Event, Fixture, Score, State
from bot.rules import Rules

FORFEIT_SPREAD = 10
# A card earns club points if it has this many game points in this many games, or the same share of others.
_CLUB_POINTS, _CLUB_GAMES = 12, 9


class Card(NamedTuple):
    """The first three fields are in the order that decides places."""

    points: int = 0
    won: int = 0
    spread: int = 0
    played: int = 0

    def __str__(self) -> str:
        return f"{self.points}/{self.won} {self.spread:+}"

    @property
    def figures(self) -> str:
        """What decides a place, as it is stored beside a paper card that replaces this one."""
        return f"{self.points} {self.won} {self.spread}"

    def plus(self, other: "Card") -> "Card":
        return Card(*(a + b for a, b in zip(self, other, strict=True)))


class Placing(NamedTuple):
    place: int
    side: int
    card: Card


def played_out(rules: Rules, basis: Basis, points: tuple[int, int]) -> Score:
    lead = rules.lead(points, 0, 1)
    winner = int(lead < 0)
    return Score(basis, winner, points, abs(lead), bool(rules.skunks(points[1 - winner])))


def forfeited(rules: Rules, winner: int | None, points: tuple[int, int] = (0, 0)) -> Score:
    lead = 0 if winner is None else rules.lead(points, winner, 1 - winner)
    return Score(Basis.FORFEIT, winner, points, max(FORFEIT_SPREAD, lead))


def line(score: Score, side: int) -> Card:
    """What one game adds to the card of its first side, 0, or its second, 1."""
    if score.winner == side:
        return Card(3 if score.skunk else 2, 1, score.margin, 1)
    return Card(0, 0, -score.margin, 1)


def counted(event: Event) -> Iterator[tuple[Fixture, Score]]:
    """The games that stand on someone's card."""
    for fixture in event.fixtures:
        if fixture.state is State.DONE and fixture.score and fixture.score.basis is not Basis.WALKOVER:
            yield fixture, fixture.score


def have_played(event: Event) -> set[int]:
    """The sides with a game that was played out, which a title or a grand slam needs."""
    played = (fixture for fixture, score in counted(event) if score.basis is not Basis.FORFEIT)
    return {side for fixture in played for side in fixture.counts_for}


def cards(event: Event) -> dict[int, Card]:
    """The card of each side that has finished a game or is still in."""
    found = {event.side_of(entrant): Card() for entrant in event.present}
    for fixture, score in counted(event):
        for at, side in enumerate(fixture.counts_for):
            found[side] = found.get(side, Card()).plus(line(score, at))
    return found


def club_points(card: Card, games: int) -> int:
    return card.points if card.points * _CLUB_GAMES >= _CLUB_POINTS * games else 0
