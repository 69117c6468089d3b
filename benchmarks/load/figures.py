"""What a scenario reports."""

from collections.abc import Sequence
from typing import NamedTuple


class Figure(NamedTuple):
    measure: str
    value: str
    target: str = ""
    # None where there is no target.
    met: bool | None = None

    def __str__(self) -> str:
        verdict = "" if self.met is None else f"  [{'met' if self.met else 'MISSED'}: {self.target}]"
        return f"  {self.measure}: {self.value}{verdict}"


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[min(int(len(values) * share), len(values) - 1)]


def spread(seconds: Sequence[float]) -> str:
    middle, high = percentile(seconds, 0.5), percentile(seconds, 0.99)
    return f"median {middle * 1000:.0f} ms, p99 {high * 1000:.0f} ms, worst {max(seconds) * 1000:.0f} ms"
