"""Pegging by the learned tables, without search. It is also the expert's model of the other players."""

from functools import cache

import numpy as np

from bot.ai.expert.hands import FIRST, GO, MOVES, SIZE, WITHOUT, Array
from bot.ai.expert.lines import Lines
from bot.ai.expert.sparse import look_up
from bot.ai.expert.tables import UNIT, FormatTables, Scoring, distinct_dealers

EVEN = 0.5  # an `attack` of 1 cares only for one's own points, and of 0 only for the others'
_PEGGING_OUT = 20  # outweighs any other card
_MOST_HELD = 13  # other places hold from 0 to 12 cards
_LEFT_HANDS = FIRST[4]  # after a card is laid, three or fewer are left


def table_sizes(tables: FormatTables) -> tuple[int, int]:
    """How many rows `by_pile` and `by_hand` have."""
    threats, tops = _classes(tables.scoring)
    outs = len(distinct_dealers(tables.rules)) * 2 ** (tables.rules.players - 1)
    return outs * _MOST_HELD * 4 * threats, outs * _LEFT_HANDS * (2 * threats if tables.is_duel else tops)


def rows(lines: Lines, options: Array) -> tuple[Array, Array]:
    """The rows of `by_pile` and `by_hand` for the position after each option. A go's rows mean nothing."""
    scoring, players = lines.tables.scoring, len(lines.hands)
    threats, tops = _classes(scoring)
    # With uneven sides, each place has rows of its own.
    out = np.full(len(lines), lines.turn % len(distinct_dealers(lines.tables.rules)))
    for step in range(1, players):
        other = (lines.turn + step) % players
        out = 2 * out + ((lines.gone >> other) & 1 | (lines.hands[other] == 0))
    own = lines.hands[lines.turn]
    size = SIZE.take(own)
    held = lines.left - size
    hand = WITHOUT.take(own * MOVES + options)
    pile = scoring.next_pile.take(lines.pile * MOVES + options)
    threat = scoring.threat.take(pile)
    by_pile = ((out * _MOST_HELD + held) * 4 + size - 1) * threats + threat
    if lines.tables.is_duel:
        # Whether the other player still has cards to come, or will have more of them than we do.
        behind = np.where(out, held > 0, held >= size)
        return by_pile, ((out * 2 + behind) * _LEFT_HANDS + hand) * threats + threat
    return by_pile, (out * _LEFT_HANDS + hand) * tops + scoring.top.take(pile)


def prospects(lines: Lines, options: Array) -> tuple[Array, Array, Array]:
    """For each option: its own points, the side's points to come after it, and another side's."""
    pegging = lines.tables.pegging
    by_pile, by_hand = rows(lines, options)
    later = look_up(pegging.by_pile, by_pile) + look_up(pegging.by_hand, by_hand)
    now = lines.tables.scoring.points.take(lines.pile * MOVES + options)
    return now, later[..., 0] * UNIT, later[..., 1] * UNIT


def worth(lines: Lines, options: Array, attack: Array | float = EVEN) -> Array:
    """What each option is worth, in points. Padding is worth far less than any card."""
    now, gain, loss = prospects(lines, options)
    points: Array = 2 * attack * (now + gain) - 2 * (1 - attack) * loss
    points[now >= lines.needs[lines.side] - lines.points[lines.side]] += _PEGGING_OUT
    points *= lines.tables.sign
    points[options == GO] = -100
    return points


def odds(lines: Lines, options: Array, attack: Array | float, doubt: float) -> Array:
    """How likely a good player is to pick each option. One worth `doubt` less is e times less likely."""
    points = worth(lines, options, attack)
    weights: Array = np.exp((points - points.max(axis=0)) / doubt)
    weights /= weights.sum(axis=0)
    return weights


def best(lines: Lines, attack: Array | float = EVEN) -> Array:
    """The best move in each line."""
    options = lines.options(max(widest(lines), 1))
    slot: Array = worth(lines, options, attack).argmax(axis=0)
    return options[slot, np.arange(len(lines))]


def widest(lines: Lines) -> int:
    """The most cards that the place in turn holds in any line."""
    return int(SIZE[lines.hands[lines.turn].max()])


@cache
def _classes(scoring: Scoring) -> tuple[int, int]:
    return int(scoring.threat.max()) + 1, int(scoring.top.max()) + 1
