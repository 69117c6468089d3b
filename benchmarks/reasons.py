"""Whether the coach's reasons are true: `python -m benchmarks.reasons`

Positions come from seeded games between experts, and half are endgames. The advice, the hint and the review
of a random choice are each read by `tests/ai/reason_checker.py`, which shares no code with the coach.
"""

import argparse
import os
import random
import sys
from collections import defaultdict
from functools import partial
from itertools import count, islice

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from tqdm import tqdm

from benchmarks.strength import interval
from bot.ai import Level, choose
from bot.ai.match import play_game
from bot.ai.protocol import write_request
from bot.rules import Rules
from tests.ai.reason_cases import ENDGAME, positions, verdicts

FROM_A_GAME = 4  # endgames, and as many other positions
CONCRETE = 0.9  # the share of clear differences that must get a concrete reason


def seeded_positions(seed: str):
    for number in count():
        rng, name = random.Random(f"{seed}:{number}"), f"{seed}:{number}"
        choices = [*positions(play_game(Rules(), [partial(choose, level=Level.EXPERT)] * 2, name))]
        rng.shuffle(choices)
        late = [choice for choice in choices if max(choice[0].scores) >= ENDGAME]
        early = [choice for choice in choices if max(choice[0].scores) < ENDGAME]
        for pair in islice(zip(late, early, strict=False), FROM_A_GAME):
            yield from pair


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--positions", type=int, default=2000)
    parser.add_argument("--seed", default="1")
    args = parser.parse_args()
    faults, concrete, estimates = 0, defaultdict(list), defaultdict(list)
    chosen = islice(seeded_positions(args.seed), args.positions)
    for seen, *hidden in tqdm(chosen, total=args.positions, mininterval=5):
        by_kind = verdicts(seen, *hidden)
        for kind, verdict in by_kind.items():
            faults += bool(verdict.faults)
            for fault in verdict.faults:
                print(f"{write_request(seen)} ({kind}): {fault}")
        advice = by_kind["advice"]
        if not advice.level:
            stage = "endgame" if max(seen.scores) >= ENDGAME else "earlier"
            for group in ("all", f"{'plays' if seen.starter else 'throws'}, {stage}"):
                concrete[group].append(advice.concrete)
        for kind, *figures in advice.estimates:
            estimates[kind].append(figures)

    print(f"{args.positions} positions, {3 * args.positions} reasons, {faults} with a fault")
    for group, found in sorted(concrete.items()):
        print(
            "concrete, {}: {:.1%} ±{:.1%} of {} clear differences".format(group, *interval(found), len(found))
        )
    for kind, figures in sorted(estimates.items()):
        said, real = zip(*figures, strict=True)
        print(
            f"{kind}, {len(said)} times: said {interval(said)[0]:.2f},",
            "real {:.2f} ±{:.2f}".format(*interval(real)),
        )
    return int(faults > 0 or interval(concrete["all"])[0] < CONCRETE)


if __name__ == "__main__":
    sys.exit(main())
