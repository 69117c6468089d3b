"""The last step of every send and edit: keep secrets private, and do without files where they are refused."""

import time
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple, TypeVar
from weakref import WeakKeyDictionary

import discord

from bot.ui.delivery.faults import Fault, Undelivered
from bot.ui.delivery.screen import Screen

_T = TypeVar("_T")

# Refused calls count towards a ban, so a channel that refused a file is sent none for this long.
NO_UPLOADS_SECONDS = 10 * 60

# For each client, when each such channel may be tried again.
_no_uploads: WeakKeyDictionary[discord.Client, dict[int, float]] = WeakKeyDictionary()


class SecretInPublic(Exception):
    """A fault of ours, caught before the screen left."""


class Destination(NamedTuple):
    client: discord.Client
    channel_id: int
    # Whether just one person can see the message.
    private: bool
    editing: bool


async def deliver(to: Destination, screen: Screen, call: Callable[[dict[str, Any]], Awaitable[_T]]) -> _T:
    """Make a discord.py call with the screen's arguments."""
    if screen.secret and not to.private:
        raise SecretInPublic(f"a secret screen was bound for a shared message in channel {to.channel_id}")
    arguments = Screen.to_edit if to.editing else Screen.to_send
    if not screen.has_files:
        return await call(arguments(screen))
    refusing = _no_uploads.setdefault(to.client, {})
    if refusing.get(to.channel_id, 0) > time.monotonic():
        return await call(arguments(screen.without_files()))
    refusing.pop(to.channel_id, None)
    try:
        return await call(arguments(screen))
    except discord.HTTPException as error:
        fault = Undelivered(error).fault
        # An edit's file is refused with a bare 400.
        if fault is not Fault.UPLOAD_REFUSED and not (fault is Fault.REJECTED and error.status == 400):
            raise
    sent = await call(arguments(screen.without_files()))
    refusing[to.channel_id] = time.monotonic() + NO_UPLOADS_SECONDS
    return sent
