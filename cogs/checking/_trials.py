"""Really trying each thing that the bot needs of Discord, and taking away whatever that makes."""

import secrets
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from enum import Enum, auto
from functools import partial
from typing import Any, NamedTuple, TypeVar

import discord

from bot.app import Interaction
from bot.delivery import outgoing
from bot.delivery.access import missing, shut_out
from bot.delivery.calendar import Entry
from bot.delivery.errands import persist
from bot.delivery.faults import Fault, Undelivered
from bot.delivery.screen import Picture, Screen
from bot.pictures import Row, cards_picture
from bot.rules import parse_cards
from bot.runtime.durations import DAY, HOUR
from bot.runtime.errors import StorageError

_T = TypeVar("_T")

_NAME = "Cribbage self-test"
_WORDS = "This is a self-test, and will be gone in a moment."
_CARDS = Picture(
    partial(cards_picture, (Row("", tuple(parse_cards("5c 5d 5s jh"))),)), "Three fives and a jack"
)


class Trial(Enum):
    PERMISSIONS = auto()
    SAVING = auto()
    POSTING = auto()
    PICTURE = auto()
    KEEPING = auto()
    DM = auto()
    THREAD = auto()
    CALENDAR = auto()


class Unmet(Exception):
    """A trial failed without any error from Discord."""


class TrialResult(NamedTuple):
    failure: Undelivered | StorageError | Unmet | None
    seconds: float


class Trials:
    def __init__(self, interaction: Interaction) -> None:
        assert interaction.guild_id
        self._interaction = interaction
        self._bot = bot = interaction.client
        self._sender = bot.sender
        self._guild_id, self._channel_id = interaction.guild_id, interaction.channel_id or 0
        self._key = f"self-test {secrets.token_hex(4)}"
        channel, allowed = interaction.channel, interaction.app_permissions
        self.in_thread = isinstance(channel, discord.Thread)
        self.takes_threads = isinstance(channel, discord.TextChannel)
        self.shut_out = shut_out(interaction)
        self.deletes_threads = allowed.manage_threads or allowed.administrator
        self.lacking = missing(allowed, thread=self.in_thread)
        if not allowed.administrator:
            wanted = {"Read Message History": allowed.read_message_history}
            if self.takes_threads:
                wanted["Create Public Threads"] = allowed.create_public_threads
                wanted["Send Messages in Threads"] = allowed.send_messages_in_threads
            wanted["Create Events"] = bot.delivery.calendar.allowed(self._guild_id)
            self.lacking += [name for name, has in wanted.items() if not has]
        # A trial is here once it has begun, and has an outcome once it has ended.
        self.outcomes: dict[Trial, TrialResult | None] = {
            Trial.PERMISSIONS: TrialResult(Unmet(", ".join(self.lacking)) if self.lacking else None, 0)
        }

    async def saving(self) -> None:
        async with self._trying(Trial.SAVING):
            await self._bot.services.tables.deadlines.checkpoint()

    async def channel(self) -> None:
        sender, channel_id = self._sender, self._channel_id
        post = partial(sender.send, channel_id, Screen(_WORDS, silent=True), self._key)
        async with (
            self._trying(Trial.POSTING) as passed,
            self._temporary(post, partial(sender.delete, channel_id)) as message_id,
        ):
            passed()
            await self._pictures(message_id)
            if self.takes_threads:
                await self._thread(message_id)

    async def dm(self) -> None:
        async def post(channel_id: int) -> tuple[int, int]:
            screen = Screen(alert=_WORDS)
            return channel_id, await self._sender.send(channel_id, screen, self._key, urgent=True, dm=True)

        send = partial(self._bot.delivery.dms.use, self._interaction.user.id, post)
        async with self._trying(Trial.DM) as passed:
            # A DM that is already open goes on working while Discord bars the bot from opening any.
            if await self._bot.delivery.dms.is_open(self._interaction.user.id):
                await self._sender.open_dm(self._interaction.user.id)
            async with self._temporary(send, lambda sent: self._sender.delete(*sent)):
                passed()

    async def calendar(self) -> None:
        calendar, starts_at = self._bot.delivery.calendar, self._bot.services.now() + DAY
        add = partial(calendar.add, self._guild_id, Entry(_NAME, _WORDS, "Here", starts_at, starts_at + HOUR))
        async with (
            self._trying(Trial.CALENDAR) as passed,
            self._temporary(add, partial(calendar.remove, self._guild_id)),
        ):
            passed()

    async def _pictures(self, message_id: int) -> None:
        edit, shown = partial(self._sender.edit, self._channel_id, message_id), Screen(_WORDS, _CARDS)
        first = None
        async with self._trying(Trial.PICTURE):
            if (first := _picture_in(await edit(shown))) is None:
                raise Unmet("the upload was refused")
        if first is None:
            return
        async with self._trying(Trial.KEEPING):
            kept = _picture_in(await edit(Screen(_CARDS, _WORDS), pictures=shown.pictures))
            # If Discord refused to keep the picture, it was uploaded again, and that passes too.
            if kept is None or (kept != first and outgoing.keeps_pictures(self._bot)):
                outgoing.stop_keeping_pictures(self._bot)
                raise Unmet("the picture was lost")

    async def _thread(self, message_id: int) -> None:
        sender = self._sender
        start = partial(sender.open_thread, self._channel_id, message_id, _NAME)
        async with (
            self._trying(Trial.THREAD) as passed,
            self._temporary(start, self._close_thread) as thread_id,
        ):
            post = partial(sender.send, thread_id, Screen(_WORDS, silent=True), self._key)
            async with self._temporary(post, partial(sender.delete, thread_id)):
                passed()

    async def _close_thread(self, thread_id: int) -> None:
        """Delete the test thread, or archive it without Manage Threads, which the invite omits."""
        http = self._bot.http
        if self.deletes_threads:
            await self._sender.call(lambda: http.delete_channel(thread_id))
        else:
            await self._sender.call(lambda: http.edit_channel(thread_id, archived=True))

    @asynccontextmanager
    async def _trying(self, trial: Trial) -> AsyncIterator[Callable[[], None]]:
        """Time one trial and record how it ended. The block may call the yielded function to pass early."""
        began, self.outcomes[trial] = time.monotonic(), None

        def end(failure: Undelivered | StorageError | Unmet | None = None) -> None:
            self.outcomes[trial] = self.outcomes[trial] or TrialResult(failure, time.monotonic() - began)

        try:
            yield end
        except (Undelivered, StorageError, Unmet) as failure:
            end(failure)
        end()

    @asynccontextmanager
    async def _temporary(
        self, make: Callable[[], Awaitable[_T]], remove: Callable[[_T], Awaitable[object]]
    ) -> AsyncIterator[_T]:
        """Make something for the block, and remove it after. If its answer is lost, `make` runs again."""

        async def find_and_remove() -> None:
            await remove(await make())

        try:
            made = await make()
        except Undelivered as failure:
            if failure.fault is Fault.PASSING and not failure.retry_after:
                self._bot.delivery.errands.start(f"tidying {secrets.token_hex(4)}", find_and_remove)
            raise
        try:
            yield made
        finally:
            await persist("tidying after a self-test", lambda: remove(made))


def _picture_in(message: Any) -> str | None:
    """An id for the message's picture, which differs for each upload."""
    for part in (inner for outer in message["components"] for inner in outer.get("components", ())):
        for item in part.get("items", ()):
            return str(item["media"].get("attachment_id") or item["media"]["url"].partition("?")[0])
    return None
