"""How one feature hears what another has saved."""

import logging
from collections import defaultdict
from collections.abc import Callable
from typing import Any, TypeVar

log = logging.getLogger(__name__)

_N = TypeVar("_N")


class Notices:
    """A notice is a value, published after its commit. Subscribers return at once and never wait."""

    def __init__(self) -> None:
        self._subscribers: defaultdict[type, list[Callable[[Any], object]]] = defaultdict(list)

    def subscribe(self, kind: type[_N], subscriber: Callable[[_N], object]) -> None:
        self._subscribers[kind].append(subscriber)

    def publish(self, notice: object) -> None:
        """Call each subscriber. One that raises is logged, and stops neither the caller nor the others."""
        for subscriber in self._subscribers[type(notice)]:
            try:
                subscriber(notice)
            except Exception:
                log.exception("a subscriber to %s failed", type(notice).__name__)
