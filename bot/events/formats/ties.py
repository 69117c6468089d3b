"""Separating equal cards: by plus points, then by the games between them, and where it must be, by lot."""

import hmac
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import groupby

from bot.events.formats.cards import Placing, Scorecard, counted
from bot.events.model import Event
from bot.players.people import Player


def placings(event: Event, by_side: Mapping[int, Scorecard]) -> list[Placing]:
    """The sides in order, with ties broken. Those whom nothing separates share a place."""
    plus: Counter[int] = Counter()
    beat: list[tuple[int, int | None]] = []
    for fixture, score in counted(event):
        if score.winner is not None and (winner := fixture.sides[score.winner]) in fixture.counts_for:
            plus[winner] += score.margin
            if not fixture.extra:
                beat.append((winner, fixture.opponent_of(winner)))
    found: list[Placing] = []
    for level in _groups(sorted(by_side), lambda side: (*by_side[side].figures, plus[side])):
        for sharing in _by_their_games(level, beat):
            place = len(found) + 1
            found += [Placing(place, side, by_side[side]) for side in sharing]
    return found


def lot(seed: str, player: Player) -> bytes:
    """A player's draw, where lower goes first. It cannot be foreseen, and is the same every time."""
    # A row's id outlasts a new name, and a link to an account.
    who = player.user_id if player.user_id and player.id == player.person_id else f"row {player.id}"
    return hmac.digest(seed.encode(), f"lot:{who}".encode(), "sha256")


def _by_their_games(sides: list[int], beat: Sequence[tuple[int, int | None]]) -> Iterator[list[int]]:
    """Order tied sides by wins less losses among themselves, and repeat for any who are still level."""
    net: Counter[int] = Counter()
    for winner, loser in beat if sides[1:] else ():
        if winner in sides and loser in sides:
            net[winner] += 1
            net[loser] -= 1
    for level in _groups(sides, lambda side: (net[side],)):
        yield from _by_their_games(level, beat) if len(level) < len(sides) else [level]


def _groups(sides: Sequence[int], merit: Callable[[int], tuple[int, ...]]) -> list[list[int]]:
    return [list(level) for _, level in groupby(sorted(sides, key=merit, reverse=True), merit)]
