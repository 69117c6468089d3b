"""What a scenario reports."""

import math
from collections.abc import AsyncIterator, Sequence
from typing import NamedTuple

# The most CPU that a move may take, as a share of what it takes the other checkout.
CPU_SHARE = 0.7


class Figure(NamedTuple):
    measure: str
    value: str
    target: str = ""
    # None where there is no target.
    met: bool | None = None

    def __str__(self) -> str:
        verdict = "" if self.met is None else f"  [{'met' if self.met else 'MISSED'}: {self.target}]"
        return f"  {self.measure}: {self.value}{verdict}"


async def report(figures: AsyncIterator[Figure]) -> bool:
    """Print each as it comes. Returns whether every target was met."""
    met = True
    async for figure in figures:
        print(figure, flush=True)
        met &= figure.met is not False
    return met


def percentile(values: Sequence[float], share: float) -> float:
    if not values:
        return math.nan
    return sorted(values)[min(int(len(values) * share), len(values) - 1)]


def spread(seconds: Sequence[float]) -> str:
    middle, high, worst = (1000 * percentile(seconds, share) for share in (0.5, 0.99, 1))
    return f"median {middle:.0f} ms, p99 {high:.0f} ms, worst {worst:.0f} ms"
