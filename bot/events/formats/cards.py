"""Scorecards."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.events.model import Basis, Event, Fixture, GameScore
from bot.rules import Rules

FORFEIT_SPREAD = 10
# A card earns club points if it has this many game points in this many games, or the same share of others.
_CLUB_POINTS, _CLUB_GAMES = 12, 9


class Scorecard(NamedTuple):
    """A player's totals for a night: game points, games won, spread and games played.

    >>> str(Scorecard(13, 6, 44, 9))
    '13/6 +44'
    """

    points: int = 0
    won: int = 0
    spread: int = 0
    played: int = 0

    def __str__(self) -> str:
        return f"{self.points}/{self.won} {self.spread:+}"

    @property
    def figures(self) -> tuple[int, int, int]:
        """What decides a place, in order of importance."""
        return self.points, self.won, self.spread

    def stored_for(self, player_id: int) -> str:
        """This card in the form that `card_changes.replaces` stores."""
        return f"{player_id} {self.points} {self.won} {self.spread}"

    def plus(self, other: "Scorecard") -> "Scorecard":
        return Scorecard(*(a + b for a, b in zip(self, other, strict=True)))


class Placing(NamedTuple):
    place: int
    side: int
    card: Scorecard


def played_out(rules: Rules, basis: Basis, points: tuple[int, int]) -> GameScore:
    lead = rules.lead(points, 0, 1)
    winner = int(lead < 0)
    return GameScore(basis, winner, points, abs(lead), bool(rules.skunks(points[1 - winner])))


def forfeited(rules: Rules, winner: int | None, points: tuple[int, int] = (0, 0)) -> GameScore:
    lead = 0 if winner is None else rules.lead(points, winner, 1 - winner)
    # Only a game on a real board can be played to its end and then forfeited, before its score is confirmed.
    skunk = lead > 0 and max(points) >= rules.target and played_out(rules, Basis.REPORTED, points).skunk
    return GameScore(Basis.FORFEIT, winner, points, max(FORFEIT_SPREAD, lead), skunk)


def line(score: GameScore, side: int) -> Scorecard:
    """What one game adds to the card of its first side, 0, or its second, 1."""
    if score.winner == side:
        return Scorecard(3 if score.skunk else 2, 1, score.margin, 1)
    return Scorecard(0, 0, -score.margin, 1)


def counted(event: Event) -> Iterator[tuple[Fixture, GameScore]]:
    """The games that stand on someone's card."""
    for fixture in event.fixtures:
        if fixture.result and fixture.result.basis is not Basis.WALKOVER:
            yield fixture, fixture.result


def have_played(event: Event) -> set[int]:
    """The sides with a game that was played out, which a title or a grand slam needs."""
    played = (fixture for fixture, score in counted(event) if score.played_out)
    return {side for fixture in played for side in fixture.counts_for}


def cards(event: Event) -> dict[int, Scorecard]:
    """The card of each side that has finished a game or is still in."""
    found = {event.side_of(entrant): Scorecard() for entrant in event.present}
    for fixture, score in counted(event):
        for at, side in enumerate(fixture.counts_for):
            found[side] = found.get(side, Scorecard()).plus(line(score, at))
    return found


def club_points(card: Scorecard, games: int) -> int:
    """What a card earns for the season, on a night of this many games: its game points, or nothing.

    >>> club_points(Scorecard(points=12), 9), club_points(Scorecard(points=11), 9)
    (12, 0)
    """
    return card.points if card.points * _CLUB_GAMES >= _CLUB_POINTS * games else 0
