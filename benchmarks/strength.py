"""How often one player beats another, and how long it thinks.

    python benchmarks/strength.py expert greedy --games 10000 --seed 7
    python benchmarks/strength.py expert greedy --format pairs
    python benchmarks/strength.py expert "some-engine --its-options"

A player is a level, `greedy`, `novice`, `random`, or the command of an engine (see docs/computer.md).
The first player takes one side and the second takes all the others. Each set of deals is played once with
the first player on each side, which cancels much of the luck; the interval is over those sets.
"""

import argparse
import os
import random
import resource
import shlex
import statistics
import subprocess
import time
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from itertools import combinations

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from tqdm import tqdm

from bot.ai import Level, choose
from bot.ai.expert.tables import FORMATS, distinct_dealers
from bot.ai.match import Player, play_game
from bot.ai.protocol import write_request
from bot.ai.simple import average_hand
from bot.rules import Cards, Game, Phase, View, parse_cards, score_play
from bot.rules.cards import count_of
from bot.rules.match import GameOutcome, standings


def greedy(view: View) -> Cards:
    """Keeps the best average hand, whoever has the crib, and pegs the most points now, high cards first."""
    if view.phase is Phase.DISCARD:
        throws = combinations(view.hand, view.rules.discarded)
        return max(throws, key=lambda throw: average_hand(_without(view.hand, throw), view.hand))
    return (max(view.legal, key=lambda card: (score_play((*view.pile, card)).total, card)),)


def novice(view: View) -> Cards:
    """Keeps the most fifteens and pairs, overlooking runs, and pegs at random."""
    if view.phase is not Phase.DISCARD:
        return at_random(view)

    def noticed(throw: Cards) -> int:
        kept = _without(view.hand, throw)
        fifteens = sum(count_of(some) == 15 for size in (2, 3, 4) for some in combinations(kept, size))
        return fifteens + sum(first.rank == second.rank for first, second in combinations(kept, 2))

    return max(combinations(random.sample(view.hand, len(view.hand)), view.rules.discarded), key=noticed)


def at_random(view: View) -> Cards:
    return tuple(random.sample(view.legal, view.rules.discarded if view.phase is Phase.DISCARD else 1))


YARDSTICKS: dict[str, Player] = {"greedy": greedy, "novice": novice, "random": at_random}


def _without(hand: Cards, throw: Cards) -> Cards:
    return tuple(card for card in hand if card not in throw)


def player_named(name: str, stack: ExitStack) -> Player:
    if name in YARDSTICKS:
        return YARDSTICKS[name]
    if name in list(Level):
        return partial(choose, level=Level(name))
    pipe = subprocess.PIPE
    engine = stack.enter_context(subprocess.Popen(shlex.split(name), stdin=pipe, stdout=pipe, text=True))

    def ask(view: View) -> Cards:
        assert engine.stdin is not None
        assert engine.stdout is not None
        print(write_request(view), file=engine.stdin, flush=True)
        return parse_cards(engine.stdout.readline())

    return ask


def timed(player: Player, seconds: list[float]) -> Player:
    """By processor time, which other work on the machine disturbs less than the clock."""

    def move(view: View) -> Cards:
        start = time.process_time()
        cards = player(view)
        seconds.append(time.process_time() - start)
        return cards

    return move


def near_the_skunk_line(seed: str) -> tuple[int, ...]:
    chance = random.Random(seed)
    return tuple(chance.sample([chance.randint(70, 90), chance.randint(100, 118)], 2))


def outcome(game: Game) -> GameOutcome:
    assert game.result is not None
    assert game.result.winner is not None
    return GameOutcome(game.result.winner, game.scores, game.result.skunks)


def interval(samples: list[float]) -> tuple[float, float]:
    """The mean, and half the width of its 95% interval."""
    return statistics.fmean(samples), 1.96 * statistics.stdev(samples) / len(samples) ** 0.5


def beside_the_others(games: Sequence[Sequence[float]]) -> float:
    """How much more of something the first player got than the others, where it took side N in game N."""
    ours = sum(figures[side] for side, figures in enumerate(games))
    theirs = sum(map(sum, games)) - ours
    return (ours - theirs / (len(games) - 1)) / len(games)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("player")
    parser.add_argument("opponent")
    parser.add_argument("--format", choices=FORMATS, default="two")
    parser.add_argument("--target", type=int, choices=(121, 61))
    parser.add_argument("--game-points", action="store_true", help="tell our own levels to play for them")
    parser.add_argument("--skunk-line", action="store_true", help="start at 70 to 90, against 100 to 118")
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--seed", default="1")
    parser.add_argument("--minutes", type=float, default=float("inf"), help="stop early after this long")
    args = parser.parse_args()
    rules = replace(FORMATS[args.format], target=args.target or FORMATS[args.format].target)
    if rules != FORMATS["two"] and not {args.player, args.opponent} <= {*Level, *YARDSTICKS}:
        parser.error("an outside engine plays only the two-player game to 121")
    if args.skunk_line and rules != FORMATS["two"]:
        parser.error("--skunk-line is for the two-player game to 121")

    rules = replace(rules, game_points=args.game_points)

    random.seed(args.seed)
    seconds: list[float] = []
    wins, margins, points, skunked, sides = [], [], [], [], range(rules.sides)
    deadline = time.monotonic() + 60 * args.minutes
    with ExitStack() as stack:
        player = timed(player_named(args.player, stack), seconds)
        opponent = player_named(args.opponent, stack)
        for number in (bar := tqdm(range(max(2, -(-args.games // rules.sides))), mininterval=5)):
            seatings = [[player if side == ours else opponent for side in sides] for ours in sides]
            seed, dealer = f"{args.seed}:{number}", number % len(distinct_dealers(rules))
            scores = near_the_skunk_line(seed) if args.skunk_line else None
            games = [play_game(rules, players, seed, dealer, scores) for players in seatings]
            winners = [game.result and game.result.winner for game in games]
            wins.append(statistics.fmean(winners[ours] == ours for ours in sides))
            leads = [sum(rules.lead(games[ours].scores, ours, other) for other in sides) for ours in sides]
            margins.append(statistics.fmean(leads) / (rules.sides - 1))
            ends = [outcome(game) for game in games]
            earned = [[side.points for side in standings([end], rules.sides)] for end in ends]
            points.append(beside_the_others(earned))
            skunked.append(beside_the_others([[skunks > 0 for skunks in end.skunks] for end in ends]))
            bar.set_postfix_str(f"{statistics.fmean(wins):.2%}", refresh=False)
            if number and time.monotonic() > deadline:
                break

    print(f"{args.player} against {args.opponent}, {args.format} to {rules.target}, seed {args.seed}")
    print("{} games: wins {:.2%} ±{:.2%}".format(len(wins) * rules.sides, *interval(wins)), end=", ")
    print("by {:+.2f} ±{:.2f} points".format(*interval(margins)))
    print("beside its opponent: {:+.3f} ±{:.3f} game points a game".format(*interval(points)), end=", ")
    print("skunked in {:+.2%} ±{:.2%} of games".format(*interval(skunked)))
    if args.player in (*Level, *YARDSTICKS):
        mean, p99 = statistics.fmean(seconds), statistics.quantiles(seconds, n=100)[-1]
        megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        print(f"a move: mean {1e3 * mean:.1f} ms, p99 {1e3 * p99:.1f} ms, worst {1e3 * max(seconds):.0f} ms")
        print(f"peak memory {megabytes:.0f} MB")


if __name__ == "__main__":
    main()
