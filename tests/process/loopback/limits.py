"""Rate limits, with the headers that Discord sends."""

import time
from collections import defaultdict, deque
from typing import NamedTuple

from tests.process.loopback.faults import Kind

GLOBAL_CALLS_A_SECOND = 50
# Calls and seconds, for each channel or token. Discord does not publish these; they are the usual ones.
_BUCKETS = {
    Kind.SEND: (5, 5.0),
    Kind.EDIT: (5, 5.0),
    Kind.DELETE: (5, 5.0),
    Kind.FOLLOWUP: (5, 2.0),
    Kind.TOKEN_EDIT: (5, 2.0),
    Kind.THREAD_MEMBER: (10, 10.0),
}
# These are reported to reset only after minutes, and hold even where the rest are switched off.
_LONG_BUCKETS = {Kind.OPEN_THREAD: (50, 300.0), Kind.SCHEDULE: (5, 60.0)}
# The followups of all interactions in one channel also share this limit.
CHANNEL_FOLLOWUPS, CHANNEL_FOLLOWUP_SECONDS = 30, 60


class Verdict(NamedTuple):
    headers: dict[str, str]
    # Seconds to wait, if the call is refused.
    retry_after: float = 0
    is_global: bool = False


class Limits:
    """Switched off, it still sends headers, without which discord.py makes one call at a time."""

    def __init__(self, *, enforced: bool) -> None:
        self.enforced = enforced
        self.buckets = _LONG_BUCKETS | (_BUCKETS if enforced else {})
        self._recent: deque[float] = deque(maxlen=GLOBAL_CALLS_A_SECOND)
        # When each bucket resets, and its calls so far.
        self._windows: dict[tuple[Kind, str], tuple[float, int]] = {}
        self._followups: defaultdict[int, deque[float]] = defaultdict(lambda: deque(maxlen=CHANNEL_FOLLOWUPS))

    def judge(self, kind: Kind, major: str, now: float, channel_id: int = 0) -> Verdict:
        if self.enforced and kind is Kind.FOLLOWUP:
            sent = self._followups[channel_id]
            if len(sent) == CHANNEL_FOLLOWUPS and now - sent[0] < CHANNEL_FOLLOWUP_SECONDS:
                return Verdict({}, sent[0] + CHANNEL_FOLLOWUP_SECONDS - now)
            sent.append(now)
        if self.enforced and kind.on_bot_token:
            # Any one second counts, which is stricter than a window that resets.
            if len(self._recent) == GLOBAL_CALLS_A_SECOND and now - self._recent[0] < 1:
                return Verdict({}, self._recent[0] + 1 - now, is_global=True)
            self._recent.append(now)
        calls, seconds = self.buckets.get(kind, (10_000, 1.0))
        resets, used = self._windows.get((kind, major), (0, 0))
        if now >= resets:
            resets, used = now + seconds, 0
        if kind in self.buckets:
            self._windows[kind, major] = resets, used + 1
        headers = {
            "X-RateLimit-Bucket": kind.value,
            "X-RateLimit-Limit": str(calls),
            "X-RateLimit-Remaining": str(max(calls - used - 1, 0)),
            "X-RateLimit-Reset": f"{time.time() + resets - now:.3f}",
            "X-RateLimit-Reset-After": f"{resets - now + 0.001:.3f}",
        }
        return Verdict(headers, resets - now if used >= calls else 0)
