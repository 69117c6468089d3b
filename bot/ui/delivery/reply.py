"""Answering an interaction: once, in time, and never with a hand in public."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

import discord

from bot.services.tables.model import Person
from bot.ui.delivery.faults import CALL_ERRORS, Fault, Undelivered
from bot.ui.delivery.ids import ButtonId
from bot.ui.delivery.screen import Screen
from bot.ui.text import legible, printable

log = logging.getLogger(__name__)

_T = TypeVar("_T")

# Discord allows 3 s. Work that has not answered by then is deferred, and may take as long as it needs.
DEFER_AFTER_SECONDS = 1.5
# A token lasts 15 minutes.
TOKEN_SECONDS = 14 * 60
CALL_SECONDS = 10
# By then a first response has arrived or is too late, and a second try tells which.
FIRST_CALL_SECONDS = 3


def reply(interaction: discord.Interaction[Any]) -> "Reply":
    """The one `Reply` of an interaction."""
    if "reply" not in interaction.extras:
        interaction.extras["reply"] = Reply(interaction)
    found: Reply = interaction.extras["reply"]
    return found


def person(user: discord.User | discord.Member) -> Person:
    return Person(user.id, printable(user.display_name))


class Reply:
    """The answering methods never raise for a fault of Discord's: by then the move is saved."""

    def __init__(self, interaction: discord.Interaction[Any]) -> None:
        self._interaction = interaction
        if interaction.message:
            # Nothing reads these. Kept as long as the token, they would be much of what the collector walks.
            interaction.message.components = []
        self._received = discord.utils.utcnow()
        self._turn = asyncio.Lock()
        self._answered = False
        self._thinking = False
        self._dead = False
        # Whether the latest edit or followup was given up on, and so may yet arrive.
        self.timed_out = False
        self._watchdog: asyncio.Task[None] | None = None
        # The followup that this reply's latest screen went to, if it is not the original response.
        self._followup_id: int | None = None
        # After a silent defer, the "original response" is the pressed message, which may be the public table.
        self._original_is_private = self.from_private_message

    @property
    def live(self) -> bool:
        """Whether the token can still edit and send. Such calls are outside the bot's rate limit."""
        return not self._dead and (discord.utils.utcnow() - self._received).total_seconds() < TOKEN_SECONDS

    @property
    def from_private_message(self) -> bool:
        """Whether the pressed button is on a message that only its presser sees."""
        message = self._interaction.message
        return message is not None and (message.flags.ephemeral or self._interaction.guild_id is None)

    def watch(self) -> None:
        """Defer if nothing has answered shortly."""
        self._watchdog = asyncio.create_task(self._defer_later())

    async def private(self, screen: Screen | str) -> bool:
        """A new message that only this person sees."""
        return await self._send(screen, ephemeral=True) is not None

    async def public(self, screen: Screen) -> int | None:
        """A new message for the whole channel. Returns its id, or 0 if it was sent and Discord gave none."""
        assert not screen.secret
        if self._thinking:
            # The placeholder is private for good, and the first followup would take its place.
            await self.private("Here it is:")
        return await self._send(screen, ephemeral=False)

    async def update(self, screen: Screen) -> bool:
        """Redraw the message whose button was pressed. Where that cannot be, answer in private."""
        interaction = self._interaction
        if interaction.message is None or (screen.secret and not self.from_private_message):
            return await self.private(screen)
        async with self._turn:
            if not self._answered:
                return (
                    await self._first(lambda: interaction.response.edit_message(**screen.to_edit()))
                    is not None
                )
            return (
                await self._later(lambda: interaction.edit_original_response(**screen.to_edit())) is not None
            )

    async def edit(self, screen: Screen, message_id: int | None = None) -> bool:
        """Redraw the message that this reply last sent or updated, or one from `follow`."""
        interaction = self._interaction
        if followup := message_id or self._followup_id:
            return (
                await self._later(lambda: interaction.followup.edit_message(followup, **screen.to_edit()))
                is not None
            )
        if screen.secret and not self._original_is_private:
            # The private message never arrived, so there is nothing to edit.
            return await self.private(screen)
        return await self._later(lambda: interaction.edit_original_response(**screen.to_edit())) is not None

    async def follow(self, screen: Screen) -> int | None:
        """A further, lasting message where the interaction came from. Returns its id."""
        assert not screen.secret or self._interaction.guild_id is None
        message = await self._later(lambda: self._interaction.followup.send(**screen.to_send(), wait=True))
        return message.id if message else None

    async def ask(self, button: ButtonId, title: str, label: str, hint: str, *, required: bool) -> None:
        """Open a form with one short field. It comes back to the router under the given id."""
        form = discord.ui.Modal(title=title[:45], custom_id=str(button), timeout=None)
        field: discord.ui.TextInput[Any] = discord.ui.TextInput(
            custom_id="answer", placeholder=hint[:100], required=required, max_length=12
        )
        form.add_item(discord.ui.Label(text=label[:45], component=field))
        form.stop()
        async with self._turn:
            if not self._answered:
                await self._first(lambda: self._interaction.response.send_modal(form))
                return
        await self.private("That was too slow to open the form. Press the button again.")

    async def defer(self) -> None:
        """Acknowledge with nothing to show: silently for a button, and as private thinking for a command."""
        async with self._turn:
            if not self._answered:
                self._thinking = self._interaction.message is None
                self._original_is_private |= self._thinking
                await self._first(
                    lambda: self._interaction.response.defer(ephemeral=True, thinking=self._thinking)
                )

    async def _defer_later(self) -> None:
        await asyncio.sleep(DEFER_AFTER_SECONDS)
        self._watchdog = None
        await self.defer()

    async def _send(self, screen: Screen | str, *, ephemeral: bool) -> int | None:
        interaction = self._interaction

        def arguments() -> dict[str, Any]:
            return {"content": legible(screen)} if isinstance(screen, str) else screen.to_send()

        async with self._turn:
            if not self._answered:
                self._original_is_private = ephemeral
                sent = await self._first(
                    lambda: interaction.response.send_message(**arguments(), ephemeral=ephemeral)
                )
                if sent is True and not ephemeral:
                    # It arrived, but the answer that had its id did not.
                    original = await self._later(interaction.original_response)
                    return original.id if original else 0
                return None if sent is None else getattr(sent, "message_id", None) or 0
            self._thinking = False
            message = await self._later(
                lambda: interaction.followup.send(**arguments(), ephemeral=ephemeral, wait=True)
            )
            self._followup_id = message.id if message else None
            return self._followup_id

    async def _first(self, call: Callable[[], Awaitable[object]]) -> object | None:
        self._answered = True
        if self._watchdog:
            self._watchdog.cancel()
            self._watchdog = None
        for attempt in range(2):
            try:
                return await self._call(call, FIRST_CALL_SECONDS) or True
            except Undelivered as failure:
                if attempt and failure.fault is Fault.ALREADY_ANSWERED:
                    return True
                if attempt or failure.fault is not Fault.PASSING:
                    self._lost(failure)
                    break
        self._dead = True
        return None

    async def _later(self, call: Callable[[], Awaitable[_T]]) -> _T | None:
        self.timed_out = False
        if not self.live:
            return None
        try:
            return await self._call(call)
        except Undelivered as failure:
            self._dead, self.timed_out = failure.fault is not Fault.PASSING, failure.timed_out
            self._lost(failure)
            return None

    async def _call(self, call: Callable[[], Awaitable[_T]], seconds: float = CALL_SECONDS) -> _T:
        try:
            async with asyncio.timeout(seconds):
                return await call()
        except CALL_ERRORS as error:
            raise Undelivered(error) from None

    def _lost(self, failure: Undelivered) -> None:
        if failure.fault is Fault.ALREADY_ANSWERED:
            log.error("an interaction was answered by someone else: is a second bot running with this token?")
        else:
            level = logging.ERROR if failure.fault is Fault.REJECTED else logging.WARNING
            log.log(level, "an answer to interaction %d was lost (%s)", self._interaction.id, failure)
