"""Whether the coach tells the truth: its chances against real results, its cribs against published ones.

    python -m benchmarks.coach --games 2000 --format two

Experts play each other, and the coach is asked about a random eighth of their choices.
"""

import argparse
import os
import random
import statistics
from functools import partial

from tests.ai.advising import advise

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from tqdm import tqdm

from bot.ai import Level, choose
from bot.ai.coach import ranked
from bot.ai.expert.tables import FORMATS
from bot.ai.match import play_game
from bot.rules import PACK, Game, history, parse_cards, view
from bot.rules.events import Discarded, Played

# Craig Hessel's averages for a throw to the opponent's crib.
PUBLISHED = {"5h 5c": 9.39, "7h 8c": 7.88, "th kc": 3.99}
ASKED = 1 / 8  # the share of all choices that the coach is asked about

# The chance that the coach gave a side, and whether it came about.
Case = tuple[float, bool]


def crib_averages(rng: random.Random) -> None:
    print("throw   coach  published")
    for text, published in PUBLISHED.items():
        throw = parse_cards(text)
        others = [card for card in PACK if card not in throw]
        hands = [(*throw, *rng.sample(others, 4)) for _ in range(100)]
        options = (option for hand in hands for option in advise(hand, own_crib=False).options)
        average = statistics.fmean(option.crib for option in options if set(option.cards) == set(throw))
        print(f"{text}   {average:5.2f}  {published:5.2f}")


def cases_of(game: Game, rng: random.Random) -> tuple[list[Case], list[Case]]:
    """Some of the choices in one game, with the chance of winning, and with any of being skunked."""
    assert game.result
    wins, skunks = [], []
    for before, event in history(game):
        if isinstance(event, Discarded | Played) and rng.random() < ASKED:
            best, side = ranked(view(before, event.seat))[0], game.rules.side_of(event.seat)
            wins.append((best.chance, game.result.winner == side))
            if best.skunked:
                skunks.append((best.skunked, game.result.skunks[side] > 0))
    return wins, skunks


def print_calibration(result: str, games: list[list[Case]], bands: int) -> None:
    print(f"said    {result:<15}positions")
    for band in range(bands):
        by_game = [[case for case in game if min(int(bands * case[0]), bands - 1) == band] for game in games]
        if not (cases := [case for some in by_game for case in some]):
            continue
        said, won = (statistics.fmean(column) for column in zip(*cases, strict=True))
        # Positions of one game share its result, so the interval is over games.
        errors = [sum(came - chance - (won - said) for chance, came in some) for some in by_game]
        margin = 1.96 * sum(error**2 for error in errors) ** 0.5 / len(cases)
        print(f"{said:6.1%}  {won:6.1%} ±{margin:5.1%}  {len(cases)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--format", choices=FORMATS, default="two")
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--bands", type=int, default=5)
    parser.add_argument("--seed", default="1")
    args = parser.parse_args()
    if args.format == "two":
        crib_averages(random.Random(args.seed))
    rules, expert, cases = FORMATS[args.format], partial(choose, level=Level.EXPERT), []
    for number in tqdm(range(args.games), mininterval=5):
        rng = random.Random(seed := f"{args.seed}:{number}")
        game = play_game(rules, [expert] * rules.sides, seed, rng.randrange(rules.players))
        cases.append(cases_of(game, rng))
    print_calibration("won", [wins for wins, _ in cases], args.bands)
    print_calibration("skunked", [skunks for _, skunks in cases], args.bands)


if __name__ == "__main__":
    main()
