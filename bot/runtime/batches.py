"""Splitting a long list into short ones."""

from collections.abc import Sequence
from typing import TypeVar

_T = TypeVar("_T")


def batches(items: Sequence[_T], size: int) -> list[list[_T]]:
    """
    >>> batches([1, 2, 3, 4, 5], 2)
    [[1, 2], [3, 4], [5]]
    """
    return [list(items[start : start + size]) for start in range(0, len(items), size)]
