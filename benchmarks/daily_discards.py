"""Do the daily discard's answers hold under playouts? `python -m benchmarks.daily_discards`

The thresholds in `bot.coaching.puzzles` were chosen on other positions. A gap between the coach and the
playouts includes the playouts' own error, since nobody pegs with the hands face up.
"""

import sys
import time
from argparse import ArgumentParser
from collections import Counter

import numpy as np

from benchmarks.daily_playouts import SPLITS, Playouts
from bot.coaching.puzzles import AS_GOOD, MARGIN, find_puzzle, points_kept
from bot.rules.cards import spell


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--puzzles", type=int, default=1000)
    parser.add_argument("--deals", type=int, default=1500, help="opponent's hands for each puzzle")
    parser.add_argument("--seed", default="dailies")
    args = parser.parse_args()
    playouts, found, errors, leads, seconds = Playouts(), Counter[str](), [], [], []
    print("pone pegs, dealer pegs, pone shows, dealer shows:", playouts.average_deal.round(2))
    for number in range(args.puzzles):
        started = time.process_time()
        puzzle = find_puzzle(f"{args.seed} {number}")
        seconds.append(time.process_time() - started)
        cards = [4 * (card.rank - 1) + card.suit for card in puzzle.cards]
        chances = playouts.chances(cards, puzzle.own_crib, puzzle.scores, args.deals, number)
        slow = {(puzzle.cards[a], puzzle.cards[b]): x for (a, b, *_), x in zip(SPLITS, chances, strict=True)}
        best, wrong = (
            puzzle.best.cards,
            [one.cards for one in puzzle.options if not puzzle.is_right(one.cards)],
        )
        leads.append(slow[best] - max(slow[throw] for throw in wrong))
        errors.append(puzzle.cost(wrong[0]) - leads[-1])
        most = max(points_kept(puzzle.cards, throw) for throw in slow)
        fullest = max(x for throw, x in slow.items() if points_kept(puzzle.cards, throw) == most)
        found["the best throw beats every wrong one"] += leads[-1] > 0
        found["keeping the most points is wrong"] += fullest < max(chances) - AS_GOOD
        found["own crib"] += puzzle.own_crib
        if leads[-1] <= 0:
            print("disputed:", spell(puzzle.cards), puzzle.own_crib, puzzle.scores, f"{leads[-1]:.2%}")
    for name, count in found.items():
        print(f"{name}: {count} of {args.puzzles}")
    print(f"its lead: least {min(leads):.2%}, median {np.median(leads):.2%}")
    error = np.percentile(errors, [50, 99])
    print(f"the coach overstates it by {error[0]:.2%} at the median and {error[1]:.2%} at p99")
    print(f"the margin is {MARGIN:.2%}. A puzzle takes {1000 * np.mean(seconds):.0f} ms of CPU to find")
    return (
        min(leads) <= 0 or error[1] >= MARGIN or 2 * found["keeping the most points is wrong"] < args.puzzles
    )


if __name__ == "__main__":
    sys.exit(int(main()))
