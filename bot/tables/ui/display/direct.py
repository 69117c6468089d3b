"""A player's hand by DM."""

from collections.abc import Callable
from dataclasses import replace

from bot.delivery.faults import Fault, Undelivered
from bot.delivery.ids import ButtonId
from bot.delivery.screen import Screen
from bot.players.preferences import DirectMessages
from bot.rules import Phase
from bot.runtime.text import lines
from bot.tables.messages import Posted
from bot.tables.policy import Where
from bot.tables.steps import stepping_seat
from bot.tables.ui import words
from bot.tables.ui.display.deal_messages import DealMessages
from bot.tables.ui.display.queue import Rank
from bot.tables.ui.display.state import DisplayState
from bot.tables.ui.hand import hand_screen

_NO_WAY_IN = (Fault.DM_REFUSED, Fault.DMS_PAUSED, Fault.FORBIDDEN, Fault.CHANNEL_GONE)


class DirectSurface(DealMessages):
    urgent = True

    def __init__(self, scene: DisplayState, seat: int, user_id: int, posted: Posted | None) -> None:
        super().__init__(scene, seat, posted)
        self._user_id = user_id
        # A deal for which no DM is to be sent, so that the preference is read once a deal.
        self.skipped: int | None = None
        # Whether it has sent a message, begun to, or found that it may not.
        self.begun = posted is not None
        # Whether this hand had to go to the channel because the bot could open no DM.
        self.diverted = False
        # Whether Discord has refused the bot's own token at a table in its DM, as it does to a stranger.
        self._refused = False
        # Whether an alert is about to be sent that will become this hand's message.
        self.alert_coming: Callable[[], bool] = lambda: False
        # What the alert that became this hand said, for as long as that is true.
        self.news: Callable[[], str] = lambda: ""

    @property
    def rank(self) -> Rank:
        table, game = self.scene.table, self.scene.table.game
        under_way = (
            self.posted and self.posted.deal == game.deal and game.phase in (Phase.DISCARD, Phase.PLAY)
        )
        to_move = self._slot in game.waiting and stepping_seat(table) != self._slot
        return Rank.DETAIL if under_way and not to_move else Rank.NEEDED

    def screen(self, deal: int) -> Screen:
        asides = self.scene.asides
        if news := self.news():
            # It shares the place under the heading, for which the screen leaves room.
            asides = replace(asides, blocked=lines(news, asides.blocked))
        return hand_screen(self.scene.table, self._slot, deal, asides, direct=True)

    def move_to(self, channel_id: int, message_id: int) -> None:
        """Turn an alert in this player's DM into their hand."""
        if self.posted and not self.holds(message_id):
            self._left_behind.append((self.posted, self._editor))
        self._adopt(Posted(channel_id, message_id, self.scene.table.game.deal), None)
        self.skipped, self.begun, self.diverted, self._built = None, True, False, None
        if self.scene.asides.closed_dms.pop(self._slot, None):
            self.scene.redraw()
        self.refresh()

    @property
    def _paced(self) -> bool:
        return self.rank is not Rank.NEEDED and not (self._editor and self._editor.reply.live)

    @property
    def _erased(self) -> bool:
        return self.scene.table.seat(self._slot).user_id is None

    @property
    def _tokens_only(self) -> bool:
        return self._refused

    def _belongs(self, button: ButtonId, deal: int) -> bool:
        return (button.game, button.deal) == (self.scene.table.id, deal)

    async def _paint(self) -> None:
        deal = self.scene.table.game.deal
        if self.skipped == deal or self._erased or self._show_is_next():
            return
        try:
            await self._advance(deal)
            await self._save()
            await self._tidy()
        except Undelivered as failure:
            if failure.fault not in _NO_WAY_IN:
                raise
            self._left_behind.clear()
            if self.scene.table.policy.shown is Where.IN_DMS:
                self._refused = self.stale = True
                return
            self.scene.asides.closed_dms[self._slot] = max(deal, 1)
            self.diverted = failure.fault is Fault.DMS_PAUSED
            self._skip(deal)
            if failure.fault is Fault.DM_REFUSED and not self._erased:
                await self.scene.preferences.set_dms(self._user_id, DirectMessages.CLOSED)

    async def _advance(self, deal: int) -> None:
        if self.posted and self.posted.deal == 0 < deal:
            # What came before the first hand is not worth a message of its own.
            self._adopt(Posted(self.posted.channel_id, self.posted.message_id, 1), None, self._editor)
        posted = self.posted
        current = posted is not None and posted.deal == deal
        if posted and not current and await self._preference() is DirectMessages.CLOSED:
            # Finishing the last message could be refused too, once a deal.
            self._skip(deal)
            return
        if posted and await self._edit(posted) and current:
            return
        if self.posted is not posted or not self._wanted(deal) or self.alert_coming():
            return
        self.begun = True
        if await self._preference() is not DirectMessages.ON:
            self._skip(deal)
            return

        async def post(channel_id: int) -> None:
            if self.posted is posted and not self._erased:
                await self._post(channel_id, deal)
                self.diverted = False

        if posted:
            await post(posted.channel_id)
        elif self.scene.table.policy.shown is Where.IN_DMS:
            await post(self.scene.table.channel_id)
        else:
            await self.scene.dms.use(self._user_id, post)

    async def _preference(self) -> DirectMessages:
        if self.scene.table.policy.shown is Where.IN_DMS:
            return DirectMessages.ON
        return await self.scene.preferences.dms(self._user_id)

    def _skip(self, deal: int) -> None:
        self.skipped = deal
        self.scene.redraw()

    def _wanted(self, deal: int) -> bool:
        table = self.scene.table
        if not table.seat(self._slot).sitting:
            return False
        # Before the first hand, only a dealer who has to press Deal needs a message.
        return deal > 0 or (self._slot in table.awaited and not words.between_hands(table, table.view()))
