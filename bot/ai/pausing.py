"""Where a long calculation may wait for a more urgent one."""

from collections.abc import Callable
from contextvars import ContextVar

# A worker sets this in each of its threads. Anywhere else, nothing waits.
wait_for_urgent_work: ContextVar[Callable[[], object]] = ContextVar("wait", default=lambda: None)


def give_way() -> None:
    """Pause for any more urgent work. Call this every few milliseconds of thinking."""
    wait_for_urgent_work.get()()
