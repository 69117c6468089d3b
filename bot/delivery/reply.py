"""Answering an interaction: once, in time, and never with a secret in public."""

import asyncio
import logging
import math
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

import discord
from discord import InteractionResponseType as Response

from bot.delivery import links
from bot.delivery.access import place_kind
from bot.delivery.body import Body
from bot.delivery.faults import CALL_ERRORS, Fault, Undelivered
from bot.delivery.outgoing import Destination, deliver
from bot.delivery.screen import MAX_CONTENT, Screen
from bot.delivery.talk import Talk
from bot.delivery.token import ORIGINAL, Token
from bot.players.people import Person
from bot.runtime.places import PlaceKind
from bot.runtime.text import clip, legible, printable

log = logging.getLogger(__name__)

_Call = Callable[..., Awaitable[int]]

# Discord allows 3 s. Work that has not answered by then is deferred, and may take as long as it needs.
DEFER_AFTER_SECONDS = 1.5
# A token lasts 15 minutes.
TOKEN_SECONDS = 14 * 60
CALL_SECONDS = 10
# How long to wait for a first response. By then it has arrived or expired, and a retry tells which.
FIRST_CALL_SECONDS = 3
# Where only tokens reach, Discord allows each this many followups.
FOLLOWUPS = 5


def reply(interaction: discord.Interaction[Any]) -> "Reply":
    """The one `Reply` of an interaction."""
    if "reply" not in interaction.extras:
        interaction.extras["reply"] = Reply(interaction)
    found: Reply = interaction.extras["reply"]
    return found


def person(user: discord.User | discord.Member) -> Person:
    return Person(user.id, printable(user.display_name))


def public_person(user: discord.User | discord.Member) -> Person:
    """The person under their global name. A nickname could tell a stranger which server they are in."""
    return Person(user.id, printable(user.global_name or user.name))


class Reply:
    """Answers one interaction. Discord's faults are not raised, because by then the move is saved."""

    def __init__(self, interaction: discord.Interaction[Any]) -> None:
        message, kind = interaction.message, place_kind(interaction)
        self._token = Token(interaction)
        self.interaction_id = interaction.id
        self._pressed = message is not None
        self.user_id = interaction.user.id
        self.channel_id = interaction.channel_id or 0
        self.in_bot_dm = kind is PlaceKind.BOT_DM
        self._from_private = message is not None and (message.flags.ephemeral or self.in_bot_dm)
        self._received = discord.utils.utcnow()
        self._turn = asyncio.Lock()
        self._answered = False
        self._thinking = False
        self._dead = False
        self._followups_left = FOLLOWUPS if kind is PlaceKind.TOKENS else math.inf
        self._talk: Talk | None = interaction.client.talk if kind is PlaceKind.TOKENS else None
        # Whether the latest edit or followup was given up on, and so may yet arrive.
        self.timed_out = False
        self._watchdog: asyncio.Task[None] | None = None
        # The id of the `ORIGINAL` message, or 0 if that is not known.
        self.original_id = message.id if message else 0
        # Where this reply's latest screen went: `ORIGINAL`, or a followup's id.
        self.latest = ORIGINAL
        # Which of its messages are ephemeral. After a silent defer, the original is the pressed message.
        self._ephemeral: tuple[int, ...] = (ORIGINAL,) if message and message.flags.ephemeral else ()

    @property
    def live(self) -> bool:
        """Whether the token can still edit and send."""
        return self.seconds_left > 0

    @property
    def seconds_left(self) -> float:
        return 0 if self._dead else TOKEN_SECONDS - (discord.utils.utcnow() - self._received).total_seconds()

    @property
    def can_follow(self) -> bool:
        return self.live and self._followups_left > 0

    @property
    def from_private_message(self) -> bool:
        """Whether the pressed button is on a message that only its presser sees."""
        return self._from_private

    @property
    def from_lasting_dm(self) -> bool:
        """Whether the pressed button is on an ordinary DM, and not on an ephemeral message."""
        return self._from_private and ORIGINAL not in self._ephemeral

    def watch(self) -> None:
        """Start a timer that defers the interaction if nothing answers it in time."""
        self._watchdog = asyncio.create_task(self._defer_later())

    def leave_pressed(self) -> None:
        """From now on a secret screen goes in a new private message, and never over the pressed one."""
        self._from_private = False

    async def private(self, screen: Screen | str) -> bool:
        """A new message that only this person sees."""
        return await self._send(screen, ephemeral=True) is not None

    async def public(self, screen: Screen) -> int | None:
        """A lasting message for the channel. Returns its id, or 0 if it was sent and Discord gave none."""
        await self._clear_placeholder()
        return await self._send(screen, ephemeral=False)

    async def update(self, screen: Screen, pictures: tuple[object, ...] = ()) -> bool:
        """Redraw the message whose button was pressed. Where that cannot be, answer in private.

        `pictures` are those of the screen that it shows now, which need not be sent again.
        """
        if not self._pressed or (screen.secret and not self._from_private):
            return await self.private(screen)
        async with self._turn:
            if self._answered:
                return await self.rewrite(ORIGINAL, screen, pictures)
            respond = partial(self._token.respond, Response.message_update)
            return await self._first(self._editing(ORIGINAL, screen, respond, pictures)) is not None

    async def edit(self, screen: Screen, message_id: int | None = None) -> bool:
        """Redraw the message that this reply last sent or updated, or one from `follow`."""
        if screen.secret and not message_id and not self._is_private(self.latest):
            # The private message never arrived, so there is nothing to edit.
            return await self.private(screen)
        return await self.rewrite(message_id or self.latest, screen)

    async def rewrite(self, message_id: int, screen: Screen | str, pictures: tuple[object, ...] = ()) -> bool:
        """Redraw the `ORIGINAL` message, or a followup."""
        edit = partial(self._token.edit, message_id)
        edited = await self._later(self._editing(message_id, screen, edit, pictures))
        if edited and message_id == ORIGINAL:
            self.original_id = edited
        return edited is not None

    async def delete(self, message_id: int) -> None:
        """Delete the `ORIGINAL` message, or a followup."""
        await self._later(partial(self._token.delete, message_id))

    async def follow(self, screen: Screen, *, ephemeral: bool = False) -> int | None:
        """A further message where the interaction came from. Returns its id."""
        if self._watchdog:
            # The handler is still at work, and its own answer comes first.
            await asyncio.wait([self._watchdog])
        await self.defer()
        await self._clear_placeholder()
        return await self._follow(screen, ephemeral=ephemeral)

    async def open(self, form: discord.ui.Modal) -> None:
        """Open a form from `forms`. It comes back to the router under its id."""
        async with self._turn:
            if not self._answered:
                await self._first(partial(self._token.respond, Response.modal, Body(form.to_dict(), None)))
                return
        await self.private("That was too slow to open the form. Press the button again.")

    async def defer(self) -> None:
        """Acknowledge with nothing to show: silently for a button, and as private thinking for a command."""
        async with self._turn:
            if self._answered:
                return
            kind = Response.deferred_message_update
            if not self._pressed:
                kind, self._thinking, self._ephemeral = Response.deferred_channel_message, True, (ORIGINAL,)
            await self._first(partial(self._token.respond, kind, Body({}, None), ephemeral=self._thinking))

    async def _defer_later(self) -> None:
        await asyncio.sleep(DEFER_AFTER_SECONDS)
        self._watchdog = None
        await self.defer()

    async def _clear_placeholder(self) -> None:
        """Fill in a private "thinking" message, or the next followup would replace it and be private."""
        if self._thinking:
            await self.private("Here it is:")

    def _is_private(self, message_id: int) -> bool:
        return self.in_bot_dm or message_id in self._ephemeral

    def _editing(
        self, message_id: int, screen: Screen | str, call: _Call, pictures: tuple[object, ...]
    ) -> Callable[[], Awaitable[int]]:
        to = Destination(self._token.client, self.channel_id, self._is_private(message_id), True, pictures)
        return _delivering(to, screen, call)

    def _sending(self, screen: Screen | str, call: _Call, *, ephemeral: bool) -> Callable[[], Awaitable[int]]:
        to = Destination(self._token.client, self.channel_id, ephemeral or self.in_bot_dm, editing=False)
        return _delivering(to, screen, partial(call, ephemeral=ephemeral))

    async def _send(self, screen: Screen | str, *, ephemeral: bool) -> int | None:
        async with self._turn:
            if not self._answered:
                return await self._respond(screen, ephemeral=ephemeral)
            if self._thinking and ephemeral:
                self._thinking = not await self.rewrite(ORIGINAL, screen)
                return None if self._thinking else self.original_id
            message_id = await self._follow(screen, ephemeral=ephemeral)
            self.latest = message_id or ORIGINAL
            return message_id

    async def _respond(self, screen: Screen | str, *, ephemeral: bool) -> int | None:
        respond = partial(self._token.respond, Response.channel_message)
        if (message_id := await self._first(self._sending(screen, respond, ephemeral=ephemeral))) is None:
            return None
        self.original_id, self._ephemeral = message_id, (ORIGINAL,) if ephemeral else ()
        if not message_id and not ephemeral:
            # The message was posted, but Discord's answer with its id was lost.
            self.original_id = await self._later(self._token.find_original) or 0
        return self.original_id

    async def _follow(self, screen: Screen | str, *, ephemeral: bool) -> int | None:
        self.timed_out = False
        if not self.can_follow:
            return None
        self._followups_left -= 1
        message_id = await self._later(self._sending(screen, self._token.follow, ephemeral=ephemeral))
        if message_id and ephemeral:
            self._ephemeral += (message_id,)
        return message_id

    async def _first(self, call: Callable[[], Awaitable[int]]) -> int | None:
        """Send the first response. Returns its message's id, 0 if that is unknown, or None if it failed."""
        self._answered = True
        if self._watchdog:
            self._watchdog.cancel()
            self._watchdog = None
        for attempt in range(2):
            try:
                return await self._call(call, FIRST_CALL_SECONDS)
            except Undelivered as failure:
                if attempt and failure.fault is Fault.ALREADY_ANSWERED:
                    return 0
                if attempt or failure.fault is not Fault.PASSING:
                    self._lost(failure)
                    break
            except Exception:
                # Nothing was sent, so the error can still be told.
                self._answered = False
                raise
        self._dead = True
        return None

    async def _later(self, call: Callable[[], Awaitable[int]]) -> int | None:
        self.timed_out = False
        if not self.live:
            return None
        try:
            return await self._call(call)
        except Undelivered as failure:
            if failure.fault is Fault.FOLLOWUPS_SPENT:
                self._followups_left = 0
            elif failure.fault is not Fault.PASSING:
                self._dead = True
            self.timed_out = failure.timed_out
            self._lost(failure)
            return None

    async def _call(self, call: Callable[[], Awaitable[int]], seconds: float = CALL_SECONDS) -> int:
        try:
            async with asyncio.timeout(seconds):
                message_id = await call()
        except CALL_ERRORS as error:
            raise Undelivered(error) from None
        if self._talk:
            self._talk.note_own(message_id)
        return message_id

    def _lost(self, failure: Undelivered) -> None:
        if failure.fault is Fault.ALREADY_ANSWERED:
            log.error("an interaction was answered by someone else: is a second bot running with this token?")
            return
        # People dismiss private messages, and delete others.
        levels = {Fault.REJECTED: logging.ERROR, Fault.MESSAGE_GONE: logging.INFO}
        level = levels.get(failure.fault, logging.WARNING)
        log.log(level, "an answer to interaction %d was lost (%s)", self.interaction_id, failure)


def _delivering(to: Destination, screen: Screen | str, call: _Call) -> Callable[[], Awaitable[int]]:
    if isinstance(screen, Screen):
        return partial(deliver, to, screen, call)
    fields = {
        "content": clip(legible(links.linked(to.client, screen)), MAX_CONTENT),
        "allowed_mentions": {"parse": []},
    }
    return partial(call, Body(fields, None))
