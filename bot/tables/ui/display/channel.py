"""The table's public messages, in its channel, thread or conversation."""

import logging
from collections.abc import Callable

from bot.delivery.faults import Fault, Undelivered
from bot.delivery.ids import ButtonId
from bot.delivery.reply import Reply
from bot.delivery.screen import Screen
from bot.rules import Phase
from bot.runtime.text import listed
from bot.tables import seating
from bot.tables.messages import CHANNEL, Posted
from bot.tables.policy import Where
from bot.tables.ui.alerts import challenge_words
from bot.tables.ui.display.deal_messages import DealMessages
from bot.tables.ui.display.queue import Rank
from bot.tables.ui.display.state import DisplayState
from bot.tables.ui.display.thread import open_thread
from bot.tables.ui.public import news_screen, table_screen

log = logging.getLogger(__name__)

# Refused calls count towards a ban, so a channel that refused one is left alone for a while.
BLOCKED_SECONDS = 60


class ChannelSurface(DealMessages):
    def __init__(self, scene: DisplayState, posted: Posted | None, played_here: Callable[[], bool]) -> None:
        super().__init__(scene, CHANNEL, posted)
        # Whether anyone plays without DMs, and so needs each hand's My cards.
        self._played_here = played_here
        self._blocked_until = 0.0
        self._thread_tried = False
        # The last hand that the channel has to its end, and what it was last told of the one after.
        self._recorded = max(posted.deal - 1, 0) if posted else 0
        self._news: object = None

    @property
    def rank(self) -> Rank:
        table, posted = self.scene.table, self.posted
        if not (posted and posted.deal and table.open) or self._recorded < self._hands_finished():
            return Rank.NEEDED
        if posted.deal < table.game.deal:
            return Rank.NEEDED if self._played_here() else Rank.NEWS
        return Rank.DETAIL if self._news == self._news_now() else Rank.NEWS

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
        return self.scene.table.policy.shown is Where.BY_TOKENS

    @property
    def _paced(self) -> bool:
        return not (self._tokens_only or (self._editor and self._editor.reply.live))

    def _hands_finished(self) -> int:
        game = self.scene.table.game
        return game.deal if game.phase in (Phase.DEAL, Phase.OVER) else game.deal - 1

    def _news_now(self) -> object:
        table = self.scene.table
        return table.game.scores, table.lateness

    def _belongs(self, button: ButtonId, deal: int) -> bool:
        return button.game == self.scene.table.id and button.action in ("cards", "rematch")

    def _first_deal(self) -> int:
        """An event's table has no lobby."""
        return 1 if self.scene.table.policy.paired else 0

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
        early = scene.table.game.deal < self._first_deal() or self._show_is_next()
        if blocked or early or not scene.table.listed:
            return
        try:
            await self._advance()
            await self._tidy()
        except Undelivered as failure:
            self._news = None
            await self._recover(failure)
        else:
            self._block("")
        await self._save()

    async def _advance(self) -> None:
        """One step, of a hand at most. If there is more to do, it goes back into the queue."""
        table, posted = self.scene.table, self.posted
        if posted is None:
            if await self._post(table.place, self._first_deal()):
                self.stale = True
            return
        done = posted.deal < table.game.deal
        if table.policy.shown is Where.IN_SERVER and not table.policy.paired:
            if done and table.setup.threads and table.thread_id is None and not self._thread_tried:
                self._thread_tried = True
                await open_thread(self.scene, posted)
            if table.setup.posts:
                await self._announce(posted)
        place, finished = self.scene.table.place, min(posted.deal, self._hands_finished())
        # A lobby stays in the channel when its game moves to a thread.
        moved = posted.channel_id != place and not (
            posted.deal == 0 and posted.channel_id == table.channel_id
        )
        self._news = self._news_now()
        there = not moved and await self._edit(posted)
        if there and self._recorded < finished:
            self._recorded = finished
            self.stale |= done
        elif done and self._recorded >= posted.deal:
            await self._post_next(place, posted.deal + 1)
        elif not there and self.holds(posted.message_id):
            if moved and posted.channel_id == table.channel_id:
                # Its thread came late.
                await self._remove(posted, None)
            # Even a hand that has ended is posted once more, or its show would never be seen.
            sent = await self._post(place, posted.deal, self.posted.told if self.posted else 0)
            self.stale |= sent and finished == posted.deal

    async def _post_next(self, place: int, deal: int) -> None:
        if await self._post(place, deal):
            self.stale |= deal <= self._hands_finished() or self.scene.table.setup.posts

    async def _announce(self, posted: Posted) -> None:
        table = self.scene.table
        view = table.view(deal=posted.deal)
        told = len(view.log) + bool(view.result)
        if told > posted.told and (news := news_screen(table, posted.deal, posted.told)):
            await self.scene.sender.send(table.place, news, f"{table.id}:{posted.deal}:news:{told}")
            self._told(told)

    async def _recover(self, failure: Undelivered) -> None:
        table, change = self.scene.table, self.scene.tables.change
        if failure.fault not in (Fault.CHANNEL_GONE, Fault.FORBIDDEN, Fault.LOCKED, Fault.ARCHIVED):
            raise failure
        log.info("game %d cannot use its channel (%s)", table.id, failure)
        self._left_behind.clear()
        if table.thread_id:
            await change(table.id, seating.without_thread)
        elif failure.fault is Fault.CHANNEL_GONE:
            await change(table.id, lambda now: seating.lose_place(now, table.channel_id))
        else:
            self._blocked_until = self.scene.now() + BLOCKED_SECONDS
            lacking = self.scene.sender.lacking(table.place)
            why = f"I need {listed(lacking)} there" if failure.fault is Fault.FORBIDDEN else "it is locked"
            self._block(f"⚠️ I cannot show the table in <#{table.place}>: {why}. You can play on from here.")

    def _block(self, reason: str) -> None:
        if self.scene.asides.blocked != reason:
            self.scene.asides.blocked = reason
            self.scene.redraw()
