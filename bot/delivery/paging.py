"""Long lists, a page at a time. A page's number is in its button, so nothing is remembered."""

import math
from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, TypeVar

from bot.delivery.ids import ButtonId
from bot.delivery.screen import Button

T = TypeVar("T")


class Page(NamedTuple, Generic[T]):
    items: Sequence[T]
    # Counted from 0.
    number: int
    pages: int


def page_of(items: Sequence[T], number: int, size: int) -> Page[T]:
    """One page of the items. A number past the end, as from an old button, gives the last page."""
    pages = max(1, math.ceil(len(items) / size))
    number = min(number, pages - 1)
    return Page(items[number * size : (number + 1) * size], number, pages)


def turning(number: int, pages: int, to: Callable[[int], ButtonId]) -> list[Button]:
    """The buttons to the pages on either side of this one."""
    steps = (("‹ Previous", number - 1), ("Next ›", number + 1))
    return [Button(label, to(page)) for label, page in steps if 0 <= page < pages]
