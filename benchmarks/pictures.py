"""The CPU time and size of each kind of picture: `python -m benchmarks.pictures`."""

import random
import statistics
import time
from collections.abc import Callable
from functools import partial

from bot.daily.ui.square_picture import square_picture
from bot.pictures import Row, Track, cards_picture, line_chart, table_picture
from bot.rules import PACK

Drawing = Callable[[], bytes]
_random = random.Random(29)


def _tracks(sides: int) -> tuple[Track, ...]:
    scores = [_random.randrange(121) for _ in range(sides)]
    return tuple(
        Track(f"Player {_random.randrange(200)}", score, max(score - 6, 0), crib=side == 0)
        for side, score in enumerate(scores)
    )


def _play(sides: int) -> Drawing:
    starter, *cards = _random.sample(PACK, 1 + _random.randint(1, 4 * sides))
    cards = cards[-13:]
    row = Row("The count", tuple(cards), starter, str(_random.randint(1, 31)), len(cards) // 4 * 3)
    return partial(table_picture, _tracks(sides), 121, (row,))


def _show(sides: int) -> Drawing:
    starter, *cards = _random.sample(PACK, 21)
    rows = tuple(Row("Hand", tuple(cards[4 * n : 4 * n + 4]), starter, "8") for n in range(sides + 1))
    return partial(table_picture, _tracks(sides), 121, rows)


def _hand() -> Drawing:
    return partial(cards_picture, (Row("Your hand", tuple(_random.sample(PACK, 6))),))


def _square() -> Drawing:
    starter, *grid = _random.sample(PACK, 17)
    return partial(square_picture, tuple(grid), starter, tuple(_random.choices(range(17), k=8)))


def _chart() -> Drawing:
    return partial(line_chart, tuple(_random.gauss(1000, 50) for _ in range(100)), "Rating")


def _measure(draw: Drawing) -> tuple[float, int]:
    start = time.process_time()
    size = len(draw())
    return (time.process_time() - start) * 1000, size


def main() -> None:
    """Print the cost of the first picture, and then of each kind once its caches are warm."""
    print(f"first picture: {_measure(_play(2))[0]:.0f} ms")
    kinds: dict[str, tuple[Callable[[], Drawing], int]] = {
        "play, two sides": (partial(_play, 2), 500),
        "play, four sides": (partial(_play, 4), 200),
        "show, two sides": (partial(_show, 2), 200),
        "show, four sides": (partial(_show, 4), 200),
        "hand": (_hand, 200),
        "square": (_square, 100),
        "chart": (_chart, 5),
    }
    for name, (make, count) in kinds.items():
        times, sizes = zip(*[_measure(make()) for _ in range(2 * count)][count:], strict=True)
        print(f"{name}: mean {statistics.mean(times):.1f} ms, {statistics.mean(sizes) / 1000:.0f} kB")


if __name__ == "__main__":
    main()
