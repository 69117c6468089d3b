"""Calls on the bot's own token, paced to stay under Discord's global limit."""

import asyncio
import hashlib
import logging
import time
from collections.abc import Awaitable, Callable, Mapping
from contextlib import nullcontext, suppress
from typing import Any, TypeVar
from weakref import WeakValueDictionary

import discord

from bot.delivery.access import missing
from bot.delivery.body import Body
from bot.delivery.buckets import use_buckets
from bot.delivery.faults import CALL_ERRORS, QUARANTINED, DmsPaused, Fault, Undelivered
from bot.delivery.ids import ButtonId, button_ids
from bot.delivery.outgoing import Destination, deliver
from bot.delivery.pace import Pacer
from bot.delivery.screen import Screen
from bot.runtime.text import clip

log = logging.getLogger(__name__)

_T = TypeVar("_T")

# A screen, or a way to get the newest one once the call's turn has come.
Content = Screen | Callable[[], Screen]

CALL_SECONDS = 20
# How long no DM is opened after Discord has said that they come too fast.
DM_PAUSE_SECONDS = 10 * 60
QUARANTINE = (
    "quarantined by Discord as spam, so it opens no DMs, and new players get their hands in the channel. "
    "Appeal at https://dis.gd/app-quarantine, and restart the bot once that is lifted"
)


class PacedSender:
    """Every call raises `Undelivered` if it fails.

    A secret screen goes only to a DM: one that has just been opened, or that the caller marks as `dm`.
    When calls must wait, `urgent` ones go first, and `background` ones use only what the rest leave over.
    """

    def __init__(self, client: discord.Client, calls_a_second: int) -> None:
        self._client = client
        use_buckets(client.http)
        self.calls_a_second = calls_a_second
        self.quarantined = False
        self._dms_paused_until = 0.0
        self._pace = Pacer(calls_a_second)
        self._queue = asyncio.Lock()
        self._routine = asyncio.Lock()
        self._background = asyncio.Lock()
        # A channel's own limit is waited out here, before a screen is drawn and its call is timed.
        self._posting: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._editing: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def send(
        self,
        channel_id: int,
        content: Content,
        key: str,
        *,
        urgent: bool = False,
        background: bool = False,
        dm: bool = False,
    ) -> int:
        """Post a message and return its id. A repeat of `key` within minutes returns the first message."""
        nonce = hashlib.sha256(f"{channel_id}:{key}".encode()).hexdigest()[:25]
        send = self._client.http.send_message
        async with nullcontext() if background else self._posting.setdefault(channel_id, asyncio.Lock()):
            await self._take_turn(urgent=urgent, background=background)
            message = await self._deliver(
                Destination(self._client, channel_id, self._is_dm(channel_id, marked=dm), editing=False),
                content,
                lambda body: send(channel_id, params=body.parameters(nonce=nonce, enforce_nonce=True)),
            )
        return int(message["id"])

    async def edit(
        self,
        channel_id: int,
        message_id: int,
        content: Content,
        *,
        urgent: bool = False,
        background: bool = False,
        dm: bool = False,
        pictures: tuple[object, ...] = (),
    ) -> Mapping[str, Any]:
        """Returns the message. `pictures` are those that it shows now, which need not be sent again."""
        async with nullcontext() if background else self._editing.setdefault(channel_id, asyncio.Lock()):
            await self._take_turn(urgent=urgent, background=background)
            return await self._deliver(
                Destination(self._client, channel_id, self._is_dm(channel_id, marked=dm), True, pictures),
                content,
                lambda body: self._client.http.edit_message(channel_id, message_id, params=body.parameters()),
            )

    async def delete(self, channel_id: int, message_id: int) -> None:
        await self.call(
            self._client.get_partial_messageable(channel_id).get_partial_message(message_id).delete
        )

    @property
    def dms_paused_for(self) -> float:
        """The seconds for which no DM is to be opened."""
        return DM_PAUSE_SECONDS if self.quarantined else max(self._dms_paused_until - time.monotonic(), 0)

    async def open_dm(self, user_id: int) -> int:
        """Ask Discord to open a DM, and return its id. `DirectChannels` paces this and stores the answer."""
        if self.dms_paused_for:
            raise DmsPaused(self.dms_paused_for)
        channel = await self.call(lambda: self._client.http.start_private_message(user_id), urgent=True)
        return self._client._connection.add_dm_channel(channel).id

    async def open_thread(self, channel_id: int, message_id: int, name: str) -> int:
        """Open a thread on a message. Over Discord's limit on threads, raise at once with `retry_after`."""
        start = self._client.http.start_thread_with_message
        try:
            await self.call(
                lambda: start(channel_id, message_id, name=clip(name, 100), auto_archive_duration=1440)
            )
        except Undelivered as failure:
            # An earlier try worked, and its answer was lost.
            if failure.fault is not Fault.THREAD_EXISTS:
                raise
        # A thread has the id of the message that it starts from.
        return message_id

    async def add_to_thread(self, thread_id: int, user_id: int) -> None:
        """Add someone to a thread, so it shows in their channel list. Anyone who cannot see it is skipped."""
        try:
            await self.call(lambda: self._client.http.add_user_to_thread(thread_id, user_id), background=True)
        except Undelivered as failure:
            if failure.fault is Fault.PASSING:
                raise

    async def find_own(self, channel_id: int, after: int, fits: Callable[[ButtonId], bool]) -> int | None:
        """The id of the bot's first message after `after` with a button that `fits`, if one can be found."""
        try:
            messages = await self.call(lambda: self._client.http.logs_from(channel_id, 100, after=after))
        except Undelivered as failure:
            if failure.fault is Fault.PASSING:
                raise
            return None
        own_id = self._client.user and self._client.user.id
        own = (message for message in messages if int(message["author"]["id"]) == own_id)
        found = (message for message in own if any(map(fits, button_ids(message.get("components", ())))))
        return min((int(message["id"]) for message in found), default=None)

    def lacking(self, channel_id: int) -> list[str]:
        """The permissions that a channel denies the bot, or all that it needs if the cache cannot tell."""
        channel = self._client.get_channel(channel_id)
        thread = isinstance(channel, discord.Thread)
        if isinstance(channel, discord.abc.GuildChannel) and channel.guild.me:
            known = missing(channel.permissions_for(channel.guild.me), thread=False)
            if known:
                return known
        return missing(discord.Permissions.none(), thread=thread)

    async def call(
        self, call: Callable[[], Awaitable[_T]], *, urgent: bool = False, background: bool = False
    ) -> _T:
        await self._take_turn(urgent=urgent, background=background)
        return await self._timed(call())

    async def wait_for_room(self) -> None:
        """Wait until a routine call could leave at once. This uses none of the allowance."""
        await self._take_turn(urgent=False, background=False)

    def _is_dm(self, channel_id: int, *, marked: bool) -> bool:
        """Whether a channel is a DM. discord.py caches only the newest, so the caller may mark one."""
        return marked or self._client._connection._get_private_channel(channel_id) is not None

    async def _deliver(self, to: Destination, content: Content, call: Callable[[Body], Awaitable[_T]]) -> _T:
        return await self._timed(deliver(to, content() if callable(content) else content, call))

    async def _take_turn(self, *, urgent: bool, background: bool) -> None:
        # A call takes its own lane's lock and then each higher one's, so at most one call of a lower lane
        # is ever ahead of it.
        async with (
            self._background if background else nullcontext(),
            nullcontext() if urgent else self._routine,
            self._queue,
        ):
            await self._sit_out_a_global_limit()
            while wait := self._pace.wait():  # noqa: ASYNC110 - it waits for time, not for an event
                await asyncio.sleep(wait)

    async def _timed(self, call: Awaitable[_T]) -> _T:
        """Make a call with a timeout. Await nothing after `_take_turn`, or two calls share a turn."""
        try:
            with self._pace.counting():
                async with asyncio.timeout(CALL_SECONDS):
                    return await call
        except CALL_ERRORS as error:
            if isinstance(error, TimeoutError):
                # Cancelled while waiting out a global 429, discord.py would hold every later call for ever.
                self._client.http._global_over.set()
            failure = Undelivered(error)
        if failure.fault is Fault.DMS_PAUSED:
            self._pause_dms(quarantined=failure.code == QUARANTINED)
            failure.retry_after = self.dms_paused_for
        raise failure

    def _pause_dms(self, *, quarantined: bool) -> None:
        if quarantined and not self.quarantined:
            self.quarantined = True
            log.error("the bot is %s", QUARANTINE)
        elif not self.dms_paused_for:
            self._dms_paused_until = time.monotonic() + DM_PAUSE_SECONDS
            log.warning("Discord says that DMs are opened too fast: none is for %d s", DM_PAUSE_SECONDS)

    async def _sit_out_a_global_limit(self) -> None:
        """Wait out a global 429, or calls would pile up in discord.py and earn another together."""
        over = self._client.http._global_over
        if over and not over.is_set():
            with suppress(TimeoutError):
                await asyncio.wait_for(over.wait(), CALL_SECONDS)
