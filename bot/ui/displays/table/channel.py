"""The table's messages in its channel or thread."""

import logging
from dataclasses import replace

from bot.services.tables import seating
from bot.services.tables.messages import CHANNEL, Posted
from bot.ui.delivery.faults import Fault, Undelivered
from bot.ui.delivery.reply import Reply
from bot.ui.delivery.screen import Screen
from bot.ui.displays.table.surface import DealMessages, DisplayState
from bot.ui.screens.table.public import news_screen, table_screen
from bot.ui.text import listed, printable

log = logging.getLogger(__name__)

# Refused calls count towards a ban, so a channel that refused one is left alone for a while.
BLOCKED_SECONDS = 60


class ChannelSurface(DealMessages):
    def __init__(self, scene: DisplayState, posted: Posted | None) -> None:
        super().__init__(scene, CHANNEL, posted)
        self._blocked_until = 0.0

    def screen(self, deal: int) -> Screen:
        return table_screen(self.scene.table, deal, self.scene.asides)

    async def repost(self, reply: Reply, channel_id: int) -> None:
        """Show the table as the public answer to a command, in place of its earlier message."""
        old = self.posted
        deal = old.deal if old else 0
        with self._writing():
            screen = self.screen(deal)
            if (message_id := await reply.public(screen.quietly() if old else screen)) is not None:
                # An edit under way may have moved on to the next deal, and that message must stay.
                if self.posted == old:
                    self._adopt(
                        Posted(channel_id, message_id, deal, old.told if old else 0), hash(screen), reply
                    )
                    self._blocked_until = 0
                else:
                    old = Posted(channel_id, message_id, deal)
        self.refresh()
        if old and old.message_id and message_id is not None:
            await self._remove(old)

    def unblock(self) -> None:
        self._blocked_until = 0
        self.refresh()

    async def _paint(self) -> None:
        scene = self.scene
        if scene.table.open and scene.services.now() < self._blocked_until:
            return
        try:
            await self._advance()
        except Undelivered as failure:
            await self._recover(failure)
        else:
            self._block("")
        await self._save()

    async def _advance(self) -> None:
        table, posted = self.scene.table, self.posted
        if posted is None:
            await self._post(table.place, 0)
            self.stale = True
            return
        done = posted.deal < table.game.deal
        if done and table.setup.threads and table.thread_id is None:
            await self._open_thread(posted)
        if table.setup.posts:
            await self._announce(posted)
        # A lobby stays in the channel when its game moves to a thread.
        homes = (self.scene.table.place, *([] if posted.deal else [table.channel_id]))
        moved = posted.channel_id not in homes
        there = not moved and await self._edit(posted)
        if done:
            await self._post(self.scene.table.place, posted.deal + 1)
            self.stale = True
        elif not there and self.holds(posted.message_id):
            await self._post(self.scene.table.place, posted.deal, self.posted.told if self.posted else 0)

    async def _announce(self, posted: Posted) -> None:
        table = self.scene.table
        view = table.view(deal=posted.deal)
        told = len(view.log) + bool(view.result)
        if told > posted.told and (news := news_screen(table, posted.deal, posted.told)):
            await self.scene.courier.send(table.place, news, f"{table.id}:{posted.deal}:news:{told}")
            self._told(told)

    async def _open_thread(self, lobby: Posted) -> None:
        table = self.scene.table
        names = listed([printable(seat.name) for seat in table.taken.values()])
        try:
            thread_id = await self.scene.courier.open_thread(
                lobby.channel_id, lobby.message_id, f"Cribbage: {names}"
            )
        except Undelivered as failure:
            if failure.fault is Fault.PASSING:
                raise
            await self.scene.services.tables.change(table.id, seating.without_thread)
        else:
            await self.scene.services.tables.change(table.id, lambda t: replace(t, thread_id=thread_id))

    async def _recover(self, failure: Undelivered) -> None:
        table, tables = self.scene.table, self.scene.services.tables
        if failure.fault not in (Fault.CHANNEL_GONE, Fault.FORBIDDEN, Fault.LOCKED, Fault.ARCHIVED):
            raise failure
        log.info("game %d cannot use its channel (%s)", table.id, failure)
        if table.thread_id:
            await tables.change(table.id, seating.without_thread)
        elif failure.fault is Fault.CHANNEL_GONE:
            await tables.change(table.id, lambda t: seating.lose_place(t, table.channel_id))
        else:
            self._blocked_until = self.scene.services.now() + BLOCKED_SECONDS
            lacking = self.scene.courier.lacking(table.place)
            why = f"I need {listed(lacking)} there" if failure.fault is Fault.FORBIDDEN else "it is locked"
            self._block(f"⚠️ I cannot show the table in <#{table.place}>: {why}. You can play on from here.")

    def _block(self, reason: str) -> None:
        if self.scene.asides.blocked != reason:
            self.scene.asides.blocked = reason
            self.scene.redraw()
