"""Which finds the better players sooner: the chance of winning lost per decision, or the share of games won?

    python -m benchmarks.progress --rounds 54

Ten players of known order play each other in turn, to 121, and every game is reviewed as the bot would.
"""

import argparse
import os
import statistics
import time
from typing import NamedTuple

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from tqdm import tqdm

from benchmarks.progress_players import LAPSES, agreement, graded_player
from bot.ai.match import play_game
from bot.coaching.findings import find
from bot.rules import Rules

SEASONS = (1, 3, 9, 27)


class Outing(NamedTuple):
    won: bool
    loss: float
    decisions: int


def play_round(number: int, seed: str) -> list[Outing]:
    """One game each, by player. In nine rounds everyone meets everyone."""
    *ring, last = range(len(LAPSES))
    turn = number % len(ring)
    order = [*ring[turn:], *ring[:turn], last]
    outings = {}
    for table in range(len(order) // 2):
        pair = (order[table], order[-1 - table])[:: 1 if number % 2 else -1]
        name = f"{seed}:{number}:{table}"
        game = play_game(Rules(), [graded_player(LAPSES[one], f"{name}:{one}") for one in pair], name)
        assert game.result is not None
        for seat, found in enumerate(find(game)):
            loss, decisions = found.discard_loss + found.play_loss, found.discards + found.plays
            outings[pair[seat]] = Outing(game.result.winner == seat, loss, decisions)
    return [outings[player] for player in sorted(outings)]


def measures(rounds: list[list[Outing]]) -> tuple[list[float], list[float]]:
    """Each player's share of wins, and loss per decision."""
    by_player = list(zip(*rounds, strict=True))
    wins = [statistics.fmean(one.won for one in games) for games in by_player]
    return wins, [sum(one.loss for one in games) / sum(one.decisions for one in games) for games in by_player]


def summary(correlations: list[float]) -> str:
    error = statistics.stdev(correlations) / len(correlations) ** 0.5
    return f"{statistics.fmean(correlations):5.2f} ±{error:.2f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--rounds", type=int, default=54)
    parser.add_argument("--seed", default="1")
    args = parser.parse_args()
    rounds = [play_round(number, args.seed) for number in tqdm(range(args.rounds), mininterval=30)]
    games = args.rounds * len(LAPSES) // 2
    print(f"{games} games, each played and reviewed in {time.process_time() / games:.2f} s of processor time")
    print("lapses  wins  loss per decision")
    for lapses, won, loss in zip(LAPSES, *measures(rounds), strict=True):
        print(f"{lapses:6.0%}  {won:4.0%}  {loss:.2%}")
    print("games each  seasons  by wins      by loss   (rank correlation, ± its standard error)")
    for length in (length for length in SEASONS if 2 * length <= args.rounds):
        seasons = [measures(rounds[at : at + length]) for at in range(0, args.rounds - length + 1, length)]
        by_wins = [agreement(wins) for wins, _ in seasons]
        by_loss = [agreement([-loss for loss in losses]) for _, losses in seasons]
        print(f"{length:10}  {len(seasons):7}  {summary(by_wins)}  {summary(by_loss)}")


if __name__ == "__main__":
    main()
