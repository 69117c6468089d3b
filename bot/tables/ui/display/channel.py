"""The table's public message, in its channel, thread or conversation."""

import logging
from typing import TYPE_CHECKING

from bot.delivery.faults import Fault, Undelivered
from bot.delivery.reply import Reply
from bot.delivery.screen import Screen
from bot.rules import Phase
from bot.runtime.durations import MINUTE
from bot.runtime.text import listed
from bot.tables import seating
from bot.tables.messages import CHANNEL, Posted
from bot.tables.model import Table
from bot.tables.policy import Where
from bot.tables.setup import Pace
from bot.tables.ui.display.lasting import Built, LastingMessage
from bot.tables.ui.display.queue import DrawPriority
from bot.tables.ui.display.surface import LAST_EDIT_SECONDS
from bot.tables.ui.display.thread import open_thread
from bot.tables.ui.lobby import announced, lobby_screen
from bot.tables.ui.public import PAUSED, news_screen, table_screen
from bot.tables.ui.words import hands_finished

if TYPE_CHECKING:
    from bot.tables.ui.display.display import TableDisplay

log = logging.getLogger(__name__)

# Refused calls count towards a ban, so a channel that refused one is left alone for a while.
BLOCKED_SECONDS = 60
# Where only tokens reach, a table moves to a fresher token while its own can still delete it.
_DYING_SECONDS, _FRESH_SECONDS = 2 * MINUTE, 7 * MINUTE


class ChannelSurface(LastingMessage):
    def __init__(self, display: "TableDisplay", posted: Posted | None) -> None:
        super().__init__(display, CHANNEL, posted)
        # Why the channel cannot be posted in.
        self.blocked = ""
        self._blocked_until = 0.0
        self._thread_tried = False
        # The table as the channel last saw it, if that is known.
        self._seen: Table | None = None
        # How many hands the channel has seen to their end.
        self._hands_seen = hands_finished(self.table)

    @property
    def priority(self) -> DrawPriority:
        table, seen = self.table, self._seen
        if not (self.posted and table.open and table.game.deal) or self._hands_seen < hands_finished(table):
            return DrawPriority.NEEDED
        if seen and not seen.game.deal:
            return DrawPriority.NEEDED
        same = seen and (seen.game.scores, seen.lateness) == (table.game.scores, table.lateness)
        return DrawPriority.DETAIL if same else DrawPriority.NEWS

    def refresh(self) -> None:
        if self._is_wanted():
            super().refresh()
        else:
            self.stale = False

    async def repost(self, reply: Reply, role: int | None = None) -> None:
        self._blocked_until = 0
        await super().repost(reply, role)

    def go_on_with(self, display: "TableDisplay") -> None:
        super().go_on_with(display)
        self._hands_seen = 0

    def doubt_last_show(self) -> None:
        """The bot stopped with this table undrawn, so the channel may lack a hand that has just ended."""
        table = self.table
        between_hands = table.game.phase in (Phase.DEAL, Phase.DISCARD)
        if self._seen is None and between_hands and table.setup.pace is Pace.LIVE:
            self._hands_seen = max(hands_finished(table) - 1, 0)

    def unblock(self) -> None:
        self._blocked_until = 0
        self.refresh()

    def _is_wanted(self) -> bool:
        """Until a match's next game begins, it is an offer on the message of the last."""
        table = self.table
        on_offer = table.continues_match and not table.begun and self.posted is None
        return table.listed and not (on_offer or self._display.superseded)

    @property
    def _tokens_only(self) -> bool:
        return self.table.policy.shown is Where.BY_TOKENS

    @property
    def _paced(self) -> bool:
        return not (self._tokens_only or self._has_token)

    def _screen(self) -> Screen:
        table = self.table
        return table_screen(table, self._display.asides, behind=self._hands_seen < table.game.deal - 1)

    def _as_posted(self, screen: Screen, role: int | None = None) -> Screen:
        if self.posted is None and (screen.pings or role):
            return announced(self.table, screen, role)
        return screen.quietly().but(silent=True)

    def _sending_token(self) -> Reply | None:
        """With no other way in, the freshest token of any player will do."""
        people = (seat.user_id for seat in self.table.taken.values() if seat.user_id)
        tokens = [self._shared.delivery.taps.token_in(self.table.place, user_id) for user_id in people]
        usable = filter(None, [*tokens, super()._sending_token()])
        return max(usable, key=lambda token: token.seconds_left, default=None)

    def _is_buried(self, posted: Posted) -> bool:
        return (self.table.setup.posts and self.table.game.deal > 1) or super()._is_buried(posted)

    async def _should_move(self, posted: Posted) -> bool:
        if self._tokens_only and self._editor and 0 < self._editor.reply.seconds_left < _DYING_SECONDS:
            token = self._sending_token()
            return self.table.open and token is not None and token.seconds_left > _FRESH_SECONDS
        return await super()._should_move(posted)

    async def _paint(self) -> None:
        table = self.table
        blocked = table.open and 0 < self._blocked_until - self._shared.now() <= BLOCKED_SECONDS
        # Those whom the bot has paired have no lobby.
        early = table.policy.paired and not table.game.deal and self.posted is None
        if blocked or early or self._show_is_next() or not self._is_wanted():
            return
        try:
            await self._advance()
            await self._tidy()
        except Undelivered as failure:
            await self._recover(failure)
        else:
            self._block("")

    async def _advance(self) -> None:
        table, posted = self.table, self.posted
        if posted and table.game.deal and table.setup.threads and not table.policy.paired:
            await self._start_thread(posted)
        if self.table.setup.posts and not table.policy.paired and self.posted:
            await self._announce(self.posted)
        place = self.table.place
        if not (self.posted and self.posted.channel_id == place and await self._update()):
            await self._post(place)
        if self._built and self._built.screen == self._shown:
            self._seen = self._built.table
            self._hands_seen = hands_finished(self._seen)
        if self._tokens_only:
            await self._pause_in_time()

    async def _start_thread(self, posted: Posted) -> None:
        """The message that a thread starts from stays in the channel, as its heading."""
        if self.table.thread_id is None and not self._thread_tried:
            self._thread_tried = True
            await open_thread(self._shared, self.table, posted)
        if self.table.thread_id and posted.channel_id != self.table.thread_id:
            self._built = Built(
                self.table, self._display.asides, lobby_screen(self.table, self._display.asides)
            )
            try:
                await self._edit()
            finally:
                self._built = None

    async def _announce(self, posted: Posted) -> None:
        table, start = self.table, posted.told
        for deal in range(max(posted.deal, 1), table.game.deal + 1):
            view = table.view(deal=deal)
            told = len(view.log) + bool(view.result)
            if told > start and (news := news_screen(table, deal, start)):
                await self._shared.delivery.sender.send(table.place, news, f"{table.id}:{deal}:news:{told}")
                self._note(deal=deal, told=told)
            start = 0

    async def _pause_in_time(self) -> None:
        """With its token's last edit, the table says how to wake it."""
        editor, wait = self._editor, None
        if editor and editor.reply.live and self.table.open and self.table.begun:
            if editor.reply.seconds_left > LAST_EDIT_SECONDS:
                wait = editor.reply.seconds_left - LAST_EDIT_SECONDS + 1
            else:
                await self._edit_by(editor, self._newest().with_notice(PAUSED), self._newest().pictures)
        self._refresh_in(wait)

    async def _recover(self, failure: Undelivered) -> None:
        table, change = self.table, self._shared.tables.change
        if failure.fault not in (Fault.CHANNEL_GONE, Fault.FORBIDDEN, Fault.LOCKED, Fault.ARCHIVED):
            raise failure
        log.info("game %d cannot use its channel (%s)", table.id, failure)
        if table.thread_id:
            await change(table.id, seating.without_thread)
        elif failure.fault is Fault.CHANNEL_GONE:
            await change(table.id, lambda now: seating.lose_place(now, table.channel_id))
        else:
            self._blocked_until = self._shared.now() + BLOCKED_SECONDS
            lacking = self._shared.delivery.sender.lacking(table.place)
            why = f"I need {listed(lacking)} there" if failure.fault is Fault.FORBIDDEN else "it is locked"
            self._block(f"⚠️ I cannot show the table in <#{table.place}>: {why}. You can play on from here.")
        await self._save()

    def _block(self, reason: str) -> None:
        if self.blocked != reason:
            self.blocked = reason
            self._display.redraw()
