"""The last step of every send and edit: keep secrets private, and do without files where they are refused."""

import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar
from weakref import WeakKeyDictionary

import discord
from cachetools import TTLCache

from bot.delivery import links
from bot.delivery.body import Body
from bot.delivery.faults import Fault, Undelivered
from bot.delivery.screen import Screen

_T = TypeVar("_T")

# Refused calls count towards a ban, so a channel that refused a file is sent none for this long.
NO_UPLOADS_SECONDS = 10 * 60
_REMEMBERED_CHANNELS = 10_000


class SecretInPublic(Exception):
    """A bug of ours: a secret screen was about to be sent where others could read it."""


class Destination(NamedTuple):
    client: discord.Client
    channel_id: int
    # Whether just one person can see the message.
    private: bool
    editing: bool
    # What the pictures that the message has now were drawn from, if that is known.
    pictures: tuple[object, ...] = ()


@dataclass(slots=True)
class _Refusals:
    """What Discord has refused one client."""

    # The channels that have lately refused a file.
    uploads: TTLCache[int, None] = field(
        default_factory=lambda: TTLCache(_REMEMBERED_CHANNELS, NO_UPLOADS_SECONDS, time.monotonic)
    )
    # Whether Discord has refused an edit that keeps a picture without uploading it again.
    kept_pictures: bool = False


_refusals: WeakKeyDictionary[discord.Client, _Refusals] = WeakKeyDictionary()


async def deliver(to: Destination, screen: Screen, call: Callable[[Body], Awaitable[_T]]) -> _T:
    if screen.secret and not to.private:
        raise SecretInPublic(f"a secret screen was bound for a shared message in channel {to.channel_id}")
    screen = links.linked(to.client, screen)
    body = screen.body(editing=to.editing)
    if not body.files:
        return await call(body)
    refused = _refused(to.client)
    if to.channel_id in refused.uploads:
        return await call(screen.without_files().body(editing=to.editing))
    if len(to.pictures) == len(body.files) and to.pictures == screen.pictures and not refused.kept_pictures:
        try:
            return await call(Body(body.fields, None))
        except discord.HTTPException as error:
            _raise_unless_for_a_file(error)
        refused.kept_pictures = True
    try:
        return await call(body)
    except discord.HTTPException as error:
        _raise_unless_for_a_file(error)
    sent = await call(screen.without_files().body(editing=to.editing))
    refused.uploads[to.channel_id] = None
    return sent


def keeps_pictures(client: discord.Client) -> bool:
    """Whether an edit may keep a message's picture without uploading it again."""
    return not _refused(client).kept_pictures


def stop_keeping_pictures(client: discord.Client) -> None:
    _refused(client).kept_pictures = True


def _refused(client: discord.Client) -> _Refusals:
    return _refusals.get(client) or _refusals.setdefault(client, _Refusals())


def _raise_unless_for_a_file(error: discord.HTTPException) -> None:
    fault = Undelivered(error).fault
    # An edit's file is refused with a bare 400.
    if fault is not Fault.UPLOAD_REFUSED and not (fault is Fault.REJECTED and error.status == 400):
        raise error
