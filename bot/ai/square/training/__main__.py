"""Learn the Cribbage Square tables from the rules alone: `python -m bot.ai.square.training`."""

import argparse
from pathlib import Path

import numpy as np
from tqdm import tqdm

from bot.ai.square.training.learning import DEALS_A_BATCH, train
from bot.ai.square.values import TABLES_FILE

SEED = 29
BATCHES = 4000


def main() -> None:
    parser = argparse.ArgumentParser(description="Learn the Cribbage Square tables by self-play.")
    parser.add_argument("--batches", type=int, default=BATCHES, help=f"of {DEALS_A_BATCH} deals each")
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--output", type=Path, default=Path(__file__).parents[1] / TABLES_FILE)
    options = parser.parse_args()
    with tqdm(total=options.batches, unit="batch", mininterval=1) as bar:

        def report(mean: float) -> None:
            bar.set_postfix_str(f"mean {mean:.1f}", refresh=False)
            bar.update()

        tables = train(options.batches, options.seed, report)
    np.savez_compressed(options.output, allow_pickle=False, **tables._asdict())


if __name__ == "__main__":
    main()
