"""The Cribbage Square player on fresh deals: `python -m benchmarks.square`."""

import argparse
import random
import statistics
import time
from collections.abc import Sequence

from tqdm import tqdm

from bot.ai.square import best_found, play_square
from bot.rules import PACK, score_square
from bot.rules.square import CELLS, WINNING_TOTAL


def _interval(samples: Sequence[float]) -> str:
    """The mean with its 95% interval."""
    return f"{statistics.mean(samples):.2f} ±{1.96 * statistics.stdev(samples) / len(samples) ** 0.5:.2f}"


def _report(name: str, totals: list[int], seconds: float) -> None:
    wins = [100 * (total >= WINNING_TOTAL) for total in totals]
    print(
        f"{name}, {len(totals)} deals: mean {_interval(totals)}, wins {_interval(wins)}%, "
        f"{1000 * seconds / len(totals):.1f} ms of CPU a deal"
    )


def main() -> None:
    """Play the deals, and search the first few of them with hindsight."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=20_000)
    parser.add_argument("--hindsight", type=int, default=50, help="how many of the deals to search")
    parser.add_argument("--seed", type=int, default=61)
    options = parser.parse_args()
    if options.deals < 2:
        parser.error("an interval needs at least 2 deals")
    chance = random.Random(options.seed)
    deals = [chance.sample(PACK, CELLS + 1) for _ in range(options.deals)]

    start = time.process_time()
    played = [score_square(play_square(cards), starter).total for *cards, starter in tqdm(deals)]
    _report("place_card", played, time.process_time() - start)
    if options.hindsight > 1:
        start, searched = time.process_time(), tqdm(deals[: options.hindsight])
        found = [score_square(best_found(cards, starter), starter).total for *cards, starter in searched]
        _report("best_found", found, time.process_time() - start)


if __name__ == "__main__":
    main()
