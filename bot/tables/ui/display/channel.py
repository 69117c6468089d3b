"""The table's public messages, in its channel, thread or conversation."""

import logging

from bot.delivery.faults import Fault, Undelivered
from bot.delivery.ids import ButtonId
from bot.delivery.reply import Reply
from bot.delivery.screen import Screen
from bot.runtime.places import PlaceKind
from bot.runtime.text import listed, printable
from bot.tables.messages import CHANNEL, Posted
from bot.tables.ui.alerts import challenge_words
from bot.tables.ui.display.deal_messages import DealMessages
from bot.tables.ui.display.state import DisplayState
from bot.tables.ui.public import news_screen, table_screen

log = logging.getLogger(__name__)

# Refused calls count towards a ban, so a channel that refused one is left alone for a while.
BLOCKED_SECONDS = 60


class ChannelSurface(DealMessages):
    def __init__(self, scene: DisplayState, posted: Posted | None) -> None:
        super().__init__(scene, CHANNEL, posted)
        self._blocked_until = 0.0

    def screen(self, deal: int) -> Screen:
        return table_screen(self.scene.table, deal, self.scene.asides)

    def refresh(self) -> None:
        if self.scene.table.listed:
            super().refresh()
        else:
            self.stale = False

    async def repost(self, reply: Reply, channel_id: int) -> None:
        self._blocked_until = 0
        await super().repost(reply, channel_id)

    def unblock(self) -> None:
        self._blocked_until = 0
        self.refresh()

    @property
    def _tokens_only(self) -> bool:
        return self.scene.table.place_kind is PlaceKind.TOKENS

    def _belongs(self, button: ButtonId, deal: int) -> bool:
        return button.game == self.scene.table.id and button.action in ("cards", "rematch")

    def _first_deal(self) -> int:
        """An event's table has no lobby."""
        return 1 if self.scene.table.origin else 0

    def _as_posted(self, deal: int, *, again: bool) -> Screen:
        screen = self._newest(deal)
        if again:
            return screen.quietly()
        # Between people, a challenge has no alert of its own, so its lobby must notify.
        return screen.but(alert=challenge_words(self.scene.table)) if screen.pings else screen

    def _sending_token(self, channel_id: int) -> Reply | None:
        """With no other way in, the freshest token of any player will do."""
        if not self._tokens_only:
            return super()._sending_token(channel_id)
        people = (seat.user_id for seat in self.scene.table.taken.values() if seat.user_id)
        tokens = [self.scene.taps.token_in(channel_id, user_id) for user_id in people]
        usable = filter(None, [*tokens, super()._sending_token(channel_id)])
        return max(usable, key=lambda token: token.seconds_left, default=None)

    async def _paint(self) -> None:
        scene = self.scene
        blocked = scene.table.open and 0 < self._blocked_until - scene.now() <= BLOCKED_SECONDS
        if blocked or not scene.table.listed or scene.table.game.deal < self._first_deal():
            return
        try:
            await self._advance()
            await self._tidy()
        except Undelivered as failure:
            await self._recover(failure)
        else:
            self._block("")
        await self._save()

    async def _advance(self) -> None:
        table, posted = self.scene.table, self.posted
        if posted is None:
            if await self._post(table.place, self._first_deal()):
                self.stale = True
            return
        done = posted.deal < table.game.deal
        if table.place_kind is PlaceKind.SERVER and not table.origin:
            if done and table.setup.threads and table.thread_id is None:
                await self._open_thread(posted)
            if table.setup.posts:
                await self._announce(posted)
        place = self.scene.table.place
        # A lobby stays in the channel when its game moves to a thread.
        moved = posted.channel_id != place and not (
            posted.deal == 0 and posted.channel_id == table.channel_id
        )
        there = not moved and await self._edit(posted)
        # A hand that ended out of reach of any token is posted once more, or its show would never be seen.
        if done and (there or not self._tokens_only or not posted.deal):
            if await self._post(place, posted.deal + 1):
                self.stale |= posted.deal + 1 < self.scene.table.game.deal or table.setup.posts
        elif not there and self.holds(posted.message_id):
            sent = await self._post(place, posted.deal, self.posted.told if self.posted else 0)
            self.stale |= sent and done

    async def _announce(self, posted: Posted) -> None:
        table = self.scene.table
        view = table.view(deal=posted.deal)
        told = len(view.log) + bool(view.result)
        if told > posted.told and (news := news_screen(table, posted.deal, posted.told)):
            await self.scene.sender.send(table.place, news, f"{table.id}:{posted.deal}:news:{told}")
            self._told(told)

    async def _open_thread(self, lobby: Posted) -> None:
        table, operations = self.scene.table, self.scene.operations
        names = listed([printable(seat.name) for seat in table.taken.values()])
        try:
            thread_id = await self.scene.sender.open_thread(
                lobby.channel_id, lobby.message_id, f"Cribbage: {names}"
            )
        except Undelivered as failure:
            if failure.fault is Fault.PASSING:
                raise
            await operations.leave_thread(table.id)
        else:
            await operations.move_to_thread(table.id, thread_id)

    async def _recover(self, failure: Undelivered) -> None:
        table, operations = self.scene.table, self.scene.operations
        if failure.fault not in (Fault.CHANNEL_GONE, Fault.FORBIDDEN, Fault.LOCKED, Fault.ARCHIVED):
            raise failure
        log.info("game %d cannot use its channel (%s)", table.id, failure)
        self._left_behind.clear()
        if table.thread_id:
            await operations.leave_thread(table.id)
        elif failure.fault is Fault.CHANNEL_GONE:
            await operations.lose_place(table.id, table.channel_id)
        else:
            self._blocked_until = self.scene.now() + BLOCKED_SECONDS
            lacking = self.scene.sender.lacking(table.place)
            why = f"I need {listed(lacking)} there" if failure.fault is Fault.FORBIDDEN else "it is locked"
            self._block(f"⚠️ I cannot show the table in <#{table.place}>: {why}. You can play on from here.")

    def _block(self, reason: str) -> None:
        if self.scene.asides.blocked != reason:
            self.scene.asides.blocked = reason
            self.scene.redraw()
