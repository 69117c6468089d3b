"""Rate limits that take minutes to reset, as those on threads and calendar entries do."""

from itertools import count
from typing import Any

import discord
from discord.http import HTTPClient, Ratelimit

# A limit that resets sooner than this is waited out inside the call.
LONG_SECONDS = 10
# Clearing unused buckets scans them all, so it is done only once for this many new ones.
_CLEAR_EVERY = 256


class Bucket(Ratelimit):
    """A long limit lets calls through while it has any left, and then raises `RateLimited` at once.

    discord.py's own either refuses calls that are left, or holds back the last one's answer until the reset.
    """

    async def acquire(self) -> None:
        if self.reset_after > LONG_SECONDS and self.remaining <= 0 and self.expires and not self.is_expired():
            raise discord.RateLimited(self.expires - self._loop.time())
        await super().acquire()

    async def __aexit__(self, *error: Any) -> None:
        if self.reset_after <= LONG_SECONDS:
            await super().__aexit__(*error)
        else:
            self.outgoing -= 1
            self._wake(self.remaining)


def use_buckets(http: HTTPClient) -> None:
    """Make the client use our `Bucket`. discord.py has no public way to choose the class."""

    made = count(1)

    def bucket(key: str) -> Ratelimit:
        if key not in http._buckets:
            if next(made) % _CLEAR_EVERY == 0:
                http._try_clear_expired_ratelimits()
            http._buckets[key] = Bucket(None)
        return http._buckets[key]

    http.get_ratelimit = bucket  # type: ignore[method-assign]
