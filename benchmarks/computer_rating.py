"""Checks the rating against the computer: `python -m benchmarks.computer_rating`.

It measures what the first crib is worth, and how near the rating comes to a player of known strength who
always plays the level that it calls fair. `benchmarks/strength.py` measures the gaps between the levels.
"""

import argparse
import random
from functools import partial
from math import log10
from statistics import mean

from bot.ai import Level, choose
from bot.ai.match import play_game
from bot.rules import Rules
from bot.tables.computer_rating import ComputerRating


def first_dealer_wins(games: int) -> float:
    players = [partial(choose, level=Level.MEDIUM)] * 2
    results = (play_game(Rules(), players, f"first crib:{number}").result for number in range(games))
    return mean(result is not None and result.winner == 0 for result in results)


def error_after(games: int, chance: random.Random) -> int:
    """For a player of any strength from well below the beginner's to above the expert's."""
    true, rating = ComputerRating(chance.randint(700, 1200)), ComputerRating()
    for _ in range(games):
        level = rating.fair_level
        rating = rating.after(level, won=chance.random() < true.chance(level))
    return abs(rating.points - true.points)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000)
    games, chance = parser.parse_args().games, random.Random(1)
    for played in (0, 10, 30, 100):
        print(f"after {played} games it is {mean(error_after(played, chance) for _ in range(2000)):.0f} out")
    share = first_dealer_wins(games)
    interval, worth = 1.96 * (share * (1 - share) / games) ** 0.5, 400 * log10(share / (1 - share))
    print(f"the first dealer wins {share:.1%} ±{interval:.1%}, which is {worth:.0f} rating points")
