"""Sending reminders, with only the calls that games leave over."""

import asyncio
import logging

from bot.delivery.faults import Fault, Undelivered
from bot.delivery.screen import Screen
from bot.delivery.wiring import Delivery
from bot.reminders.model import Reminder
from bot.reminders.service import Owed, Reminders
from bot.reminders.ui.screens import reminder_screen
from bot.runtime.errors import Refused

log = logging.getLogger(__name__)

_BATCH = 200
# Enough to use Discord's whole rate at 0.2 s a call, but few for other calls to queue behind.
_AT_ONCE = 8


class _Stopped(Exception):
    """Its owner stopped the reminder while it waited for its turn."""


class Courier:
    def __init__(self, reminders: Reminders, delivery: Delivery) -> None:
        self._reminders = reminders
        self._client = delivery.client
        self._sender = delivery.sender
        self._dms = delivery.dms

    async def send_due(self) -> float:
        """Send one batch. Returns the seconds until more are due."""
        due = iter(await self._reminders.due(_BATCH))

        async def work() -> None:
            for reminder in due:
                if owed := await self._reminders.take(reminder):
                    await self._send(owed)

        for outcome in await asyncio.gather(*(work() for _ in range(_AT_ONCE)), return_exceptions=True):
            if isinstance(outcome, BaseException):
                raise outcome
        return await self._reminders.seconds_to_next()

    async def confirm(self, reminder: Reminder, status: Screen) -> None:
        """Say by DM that it is set, which shows whether one can arrive. Refuses if none can."""
        screen, key = status.but(silent=True), f"reminder set {reminder.due_at}"
        try:
            await self._dms.use(
                reminder.user_id,
                lambda channel_id: self._sender.send(channel_id, screen, key, urgent=True, dm=True),
            )
        except Undelivered as failure:
            if failure.fault is Fault.DM_REFUSED:
                raise Refused(
                    "Discord will not let me DM you, so I have set no reminder. "
                    "Allow DMs in the Privacy Settings of a server that we share, and try again."
                ) from None

    async def _send(self, owed: Owed) -> None:
        user_id, under_way = owed.after.user_id, self._reminders.under_way

        def screen() -> Screen:
            if user_id not in under_way:
                raise _Stopped
            server = self._client.get_guild(owed.today.day.guild_id)
            return reminder_screen(owed, server.name if server else "")

        key = f"reminder {owed.today.day.id}"
        try:
            await self._dms.use(
                user_id,
                lambda channel_id: self._sender.send(channel_id, screen, key, background=True, dm=True),
            )
        except _Stopped:
            pass
        except Undelivered as failure:
            await self._failed(owed, failure)
        finally:
            under_way.discard(user_id)

    async def _failed(self, owed: Owed, failure: Undelivered) -> None:
        if failure.fault in (Fault.DM_REFUSED, Fault.CHANNEL_GONE):
            # Discord bans an address that is refused too often, so nobody is tried day after day.
            await self._reminders.stop(owed.after.user_id)
        elif failure.fault not in (Fault.PASSING, Fault.DMS_PAUSED):
            log.warning("a reminder was refused (%s)", failure)
        elif not failure.timed_out:
            await self._reminders.put_back(owed)
