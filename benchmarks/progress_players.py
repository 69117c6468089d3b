"""Players whose order of skill is known, for asking which measure finds that order soonest."""

import random
from collections.abc import Sequence

import numpy as np

from bot.ai import Level, choose
from bot.ai.match import Player
from bot.rules import Cards, Phase, View

# How often each player chooses at random, from the strongest to the weakest.
LAPSES = tuple(0.03 * grade for grade in range(10))


def graded_player(lapses: float, seed: str) -> Player:
    """`medium`, with lapses. It is not the expert, whom the coach would find faultless by definition."""
    chance = random.Random(seed)

    def play(view: View) -> Cards:
        if chance.random() >= lapses:
            return choose(view, Level.MEDIUM)
        return tuple(chance.sample(view.legal, view.rules.discarded if view.phase is Phase.DISCARD else 1))

    return play


def agreement(merits: Sequence[float]) -> float:
    """Spearman's correlation of the true order with one by merit. `merits` are in the order of `LAPSES`."""
    # Tied players share their places.
    places = [sum((other > merit) + (other == merit) / 2 for other in merits) for merit in merits]
    return float(np.corrcoef(places, range(len(places)))[0, 1]) if len(set(places)) > 1 else 0.0
