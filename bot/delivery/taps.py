"""Who has been tapping lately, and so is looking."""

import time
from typing import NamedTuple

from cachetools import TTLCache

from bot.delivery.reply import TOKEN_SECONDS, Reply

REMEMBERED_PEOPLE = 4000


class Tap(NamedTuple):
    # On the monotonic clock.
    at: float
    # The id of whatever the button was about, such as a game.
    about: int
    # Kept for a tap in a channel, where its token may be the only way to reach the person.
    reply: Reply | None


class Taps:
    """Each person's latest tap, for as long as its token lives."""

    def __init__(self) -> None:
        self._latest = TTLCache[int, Tap](REMEMBERED_PEOPLE, TOKEN_SECONDS, lambda: time.monotonic())

    def note(self, reply: Reply, about: int) -> None:
        self._latest[reply.user_id] = Tap(time.monotonic(), about, None if reply.in_bot_dm else reply)

    def latest(self, user_id: int) -> Tap | None:
        return self._latest.get(user_id)

    def token_in(self, channel_id: int, user_id: int) -> Reply | None:
        """The person's latest reply, if it can still send a message to this channel."""
        reply = tap.reply if (tap := self.latest(user_id)) else None
        return reply if reply and reply.channel_id == channel_id and reply.can_follow else None

    def forget(self, user_id: int) -> None:
        self._latest.pop(user_id, None)
