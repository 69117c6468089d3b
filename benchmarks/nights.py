"""Seeded club nights, played on the pairing alone: `python -m benchmarks.nights [NIGHTS [SIZE...]]`.

Fails if a night cannot finish, leaves a card short or has a repeat that it could have done without.
"""

import sys
from collections import Counter
from collections.abc import Sequence
from statistics import mean

from bot.events.model import Event, FixtureState
from tests.events.simulating import Night, back_to_back, fewest_repeats, meetings, short_cards

SIZES = (*range(2, 14), 16, 24, 33, 64, 128)
GAMES = 9
CHURN = 0.15


def repeats(event: Event) -> int:
    return sum(times - 1 for times in meetings(event).values())


def first_cribs(event: Event) -> list[int]:
    dealers = Counter(one.sides[one.dealer or 0] for one in event.fixtures if one.state is FixtureState.DONE)
    return [dealers[one.number] for one in event.entrants]


def main(nights: int, sizes: Sequence[int]) -> int:
    faults = 0
    print("players nights | minutes waited, in rounds | repeats, fewest | back to back | 4 or 5 first cribs")
    print("| slowest step in ms | with comings and goings: repeats, extra games")
    for size in sizes:
        count = max(2, min(nights, nights * 12 // size))
        steady = [Night(size, GAMES, seed) for seed in range(count)]
        churned = [Night(size, GAMES, seed, CHURN) for seed in range(count)]
        events, others = [night.play() for night in steady], [night.play() for night in churned]
        faults += sum(repeats(event) > fewest_repeats(size, GAMES) for event in events)
        faults += sum(bool(short_cards(event)) for event in (*events, *others))
        extra = mean(sum(fixture.extra for fixture in event.fixtures) for event in others)
        cribs = [dealt for event in events for dealt in first_cribs(event)]
        print(
            f"{size:7} {count:6} | {mean(night.waited.total() / size for night in steady) / 60:5.1f}"
            f" {mean(night.waiting_in_rounds() for night in steady) / 60:5.1f}"
            f" | {mean(map(repeats, events)):5.2f} {fewest_repeats(size, GAMES):2}"
            f" | {mean(map(back_to_back, events)):5.2f} | {mean(dealt in (4, 5) for dealt in cribs):4.0%}"
            f" | {1000 * max(night.slowest_step for night in (*steady, *churned)):4.0f}"
            f" | {mean(map(repeats, others)):5.2f} {extra:5.2f}",
            flush=True,
        )
    print(f"{faults} faults")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 12, [*map(int, sys.argv[2:])] or SIZES))
