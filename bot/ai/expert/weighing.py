"""What one part of a choice is worth, found by changing that part alone."""

from dataclasses import replace
from itertools import product

import numpy as np

from bot.ai.expert.counting import Shows
from bot.ai.expert.player import beliefs_in, play_chances, throw_chances
from bot.ai.expert.position import Position
from bot.ai.options import Option
from bot.rules import Card, View

# Shapley's weights for a part, by which of the other two parts have been changed already.
_WEIGHTS = np.array([[2, 1], [1, 2]]) / 6


def throw_shares(view: View, better: Option, worse: Option) -> tuple[float, float, float]:
    """How much of one throw's lead in the chance of winning comes from its hand, its crib and its pegging.

    Every mix of the two throws' parts is valued, so the three shares add up to the lead.
    """
    position, both = Position.of(view), (worse, better)
    beliefs, mixes = beliefs_in(position), list(product((0, 1), repeat=3))
    shows = Shows(position, beliefs, [option.cards for option in both], position.unseen_cards)
    hands, cribs, keeps = np.array(mixes).T
    shows.hand, shows.crib, shows.keeps = shows.hand[hands], shows.crib[cribs], shows.keeps[keeps]
    mixed = [
        Option((), 0, 0, both[keep].pegging, both[hand].hand, both[crib].crib) for hand, crib, keep in mixes
    ]
    chance = throw_chances(position, beliefs, shows, mixed).reshape(2, 2, 2)
    hand, crib, pegging = (float((np.diff(chance, axis=at).squeeze() * _WEIGHTS).sum()) for at in range(3))
    return hand, crib, pegging


def worth_of_points(view: View, card: Card, seat: int, points: int) -> float:
    """By how much the chance after a card would rise if a seat had that many more points.

    The others are believed to hold the same cards, though at other scores they might have kept others.
    """
    position, options = Position.of(view), [Option((card,), 1, 0, 0)]
    beliefs, side = (
        beliefs_in(position),
        position.tables.side_at[view.rules.round_from(view.dealer).index(seat)],
    )
    needs = tuple(need - points * (at == side) for at, need in enumerate(position.needs))
    if needs[side] > 0:
        moved = play_chances(replace(position, needs=needs), beliefs, options)[0]
    else:
        moved = (side == position.side) == (position.tables.sign > 0)
    return float(moved - play_chances(position, beliefs, options)[0])
