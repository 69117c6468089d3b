"""python -m bot.ai.training [FORMAT...]"""

import argparse
from pathlib import Path
from typing import Any

import numpy as np
from tqdm import tqdm

from bot.ai import expert
from bot.ai.expert.tables import FORMATS, STYLES, Scoring, distinct_dealers, file_name
from bot.ai.training import outcomes
from bot.ai.training.deals import Dealer
from bot.ai.training.learning import Learner
from bot.ai.training.scoring import build_scoring

SEED = 29
# Deals to learn each set of tables from. Each table of outcomes takes a further tenth of that.
DEALS = {
    "two": 60e6,
    "three": 12e6,
    "pairs": 10e6,
    "four": 6e6,
    "five-card": 10e6,
    "lowball": 8e6,
    "captains": 5e6,
}


def build(name: str, scoring: Scoring, scale: float, folder: Path) -> None:
    rng = np.random.default_rng([SEED, list(FORMATS).index(name)])
    deals = int(DEALS[name] * scale)
    rules, seats = FORMATS[name], distinct_dealers(FORMATS[name])
    surveys = 1 + (2 * len(STYLES) + 1) * (name == "two")
    total = len(seats) * (deals + surveys * (deals // 10))
    with tqdm(desc=name, total=total, unit=" deals", unit_scale=True) as bar:
        rotation = [Learner(rules, scoring, rng, seat).learn(deals, bar.update) for seat in seats]
        dealers = [Dealer(tables, rng) for tables in rotation]
        races = outcomes.build_races(rotation, dealers, deals // 10, bar.update)
        for tables, race in zip(rotation, races, strict=True):
            worth = {"crib_worth": tables.crib_worth, "peg_worth": tables.peg_worth}
            save(folder, file_name(name, tables.dealer), {**vars(tables.pegging), **worth, "race": race})
        if rotation[0].is_duel:
            save(folder, "duel", vars(outcomes.build_duel(dealers[0], deals // 10, bar.update)))


def save(folder: Path, name: str, arrays: dict[str, Any]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    np.savez_compressed(folder / name, **arrays)


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description="Build the expert's tables from the rules, by self-play.")
    parser.add_argument("--only", choices=FORMATS, action="append", help="a format to build (default: all)")
    parser.add_argument("--scale", type=float, default=1, help="play this many times the usual deals")
    parser.add_argument("--into", type=Path, default=Path(expert.__file__).parent / "data", help="a folder")
    args = parser.parse_args(argv)
    scoring = build_scoring()
    small = {name: array.astype(np.min_scalar_type(array.max())) for name, array in vars(scoring).items()}
    save(args.into, "scoring", small)
    for name in args.only or FORMATS:
        build(name, scoring, args.scale, args.into)


if __name__ == "__main__":
    main()
