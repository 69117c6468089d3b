"""Keeping the bot's calls under Discord's global limit."""

import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

# A second's steady calls and a burst together stay under the limit.
_STEADY_SHARE = 0.88
_BURST_SECONDS = 0.06
# A call that has had no answer is taken to have reached Discord by this long after it left.
_FLIGHT_SECONDS = 0.5
_LOOK_AGAIN_SECONDS = 0.02


@dataclass(slots=True)
class _Call:
    arrived_by: float


class Pacer:
    """Calls are spread evenly. A busy process can still let several arrive together, so each also counts
    against the limit until a second after its answer."""

    def __init__(self, calls_a_second: int) -> None:
        self._limit = calls_a_second
        self._gap = 1 / (calls_a_second * _STEADY_SHARE)
        self._next_at = 0.0
        self._recent: deque[_Call] = deque()

    def wait(self) -> float:
        """The seconds before it is worth asking again, or 0 if a call may leave now."""
        now, recent = time.perf_counter(), self._recent
        while recent and recent[0].arrived_by < now - 1:
            recent.popleft()
        counted = (call.arrived_by >= now - 1 for call in recent)
        full = len(recent) >= self._limit and sum(counted) >= self._limit
        return max(self._next_at - now - _BURST_SECONDS, _LOOK_AGAIN_SECONDS if full else 0)

    @contextmanager
    def counting(self) -> Iterator[None]:
        now = time.perf_counter()
        self._next_at = max(self._next_at, now) + self._gap
        self._recent.append(call := _Call(now + _FLIGHT_SECONDS))
        try:
            yield
        finally:
            call.arrived_by = min(call.arrived_by, time.perf_counter())
