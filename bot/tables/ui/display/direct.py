"""A player's hand by DM."""

from typing import TYPE_CHECKING

from bot.delivery.faults import Fault, Undelivered
from bot.delivery.screen import Screen
from bot.players.preferences import DirectMessages
from bot.rules import Phase
from bot.tables.messages import Posted
from bot.tables.policy import Where
from bot.tables.setup import Pace
from bot.tables.steps import has_step, stepping_seat
from bot.tables.ui.display.lasting import LastingMessage
from bot.tables.ui.display.queue import DrawPriority
from bot.tables.ui.display.surface import Editor
from bot.tables.ui.hand import hand_screen

if TYPE_CHECKING:
    from bot.tables.ui.display.display import TableDisplay

_NO_WAY_IN = (Fault.DM_REFUSED, Fault.DMS_PAUSED, Fault.FORBIDDEN, Fault.CHANNEL_GONE)


class DirectSurface(LastingMessage):
    direct = True

    def __init__(self, display: "TableDisplay", seat: int, user_id: int, posted: Posted | None) -> None:
        super().__init__(display, seat, posted)
        self._user_id = user_id
        # Whether it has sent a message, begun to, or found that it may not. A live game's first DM may have
        # gone just before a crash, so it is looked for, and no alert comes in its place.
        self.begun = posted is not None or (display.resumed and self.table.setup.pace is Pace.LIVE)
        # A deal in which no DM is to be sent, and Discord's refusal if it was not the player's choice.
        self._skipped: int | None = None
        self._refusal: Fault | None = None
        # Whether Discord has refused the bot's own token at a table in its DM, as it does to a stranger.
        self._shut_out = False

    @property
    def skipped(self) -> bool:
        """Whether the player has no DM of this hand."""
        return self._skipped == self.table.game.deal

    @property
    def refused(self) -> bool:
        """Whether that is because Discord refused one."""
        return self.skipped and self._refusal is not None

    @property
    def diverted(self) -> bool:
        """Whether the hand had to go to the channel because the bot could open no DM."""
        return self._refusal is Fault.DMS_PAUSED

    @property
    def priority(self) -> DrawPriority:
        game = self.table.game
        to_move = self._slot in game.waiting and stepping_seat(self.table) != self._slot
        under_way = self.posted and game.phase in (Phase.DISCARD, Phase.PLAY)
        return DrawPriority.DETAIL if under_way and not to_move else DrawPriority.NEEDED

    def take(self, channel_id: int, message_id: int, editor: Editor | None = None) -> None:
        self.begun = True
        super().take(channel_id, message_id, editor)
        self.try_again()

    def go_on_with(self, display: "TableDisplay") -> None:
        super().go_on_with(display)
        self._skipped = None if self._skipped is None else -1

    def try_again(self) -> None:
        if self._skipped is not None:
            self._skip(None)

    @property
    def _paced(self) -> bool:
        return self.priority is not DrawPriority.NEEDED and not self._has_token

    @property
    def _erased(self) -> bool:
        return self.table.seat(self._slot).user_id is None

    @property
    def _tokens_only(self) -> bool:
        return self._shut_out

    def _screen(self) -> Screen:
        news = self._display.alerts.news_for(self._slot)
        return hand_screen(self.table, self._slot, self._display.asides, direct=True, news=news)

    def _as_posted(self, screen: Screen, role: int | None = None) -> Screen:
        """Only a live game's first hand notifies. A relaxed turn has an alert."""
        first = self.posted is None and self.table.open and self.table.setup.pace is Pace.LIVE
        return screen.but(silent=not first)

    async def _should_move(self, posted: Posted) -> bool:
        if not await super()._should_move(posted) or self._display.alerts.brings_hand(self._slot):
            return False
        return await self._preference() is DirectMessages.ON

    async def _paint(self) -> None:
        if self.skipped or self._erased or self._show_is_next() or self._display.superseded:
            return
        try:
            await self._advance()
            await self._tidy()
        except Undelivered as failure:
            if failure.fault not in _NO_WAY_IN:
                raise
            if self.table.policy.shown is Where.IN_DMS and self._has_token:
                self._shut_out = self.stale = True
                return
            self._skip(self.table.game.deal, failure.fault)
            in_server = self.table.policy.shown is Where.IN_SERVER
            if failure.fault is Fault.DM_REFUSED and in_server and not self._erased:
                await self._shared.preferences.set_dms(self._user_id, DirectMessages.CLOSED)

    async def _advance(self) -> None:
        table = self.table
        if self._skipped is not None and await self._preference() is DirectMessages.CLOSED:
            # Even an edit would be refused, and each refusal counts towards a ban.
            self._skip(table.game.deal)
            return
        self._skipped = None
        if await self._update() or not self._is_wanted() or self._display.alerts.brings_hand(self._slot):
            return
        self.begun, posted = True, self.posted
        if await self._preference() is not DirectMessages.ON:
            self._skip(table.game.deal)
            return

        async def post(channel_id: int) -> None:
            if self.posted is posted and not self._erased:
                await self._post(channel_id)
                self._refusal = None

        if posted:
            await post(posted.channel_id)
        elif table.policy.shown is Where.IN_DMS and not table.policy.paired:
            await post(table.channel_id)
        else:
            await self._shared.delivery.dms.use(self._user_id, post)

    async def _preference(self) -> DirectMessages:
        if self.table.policy.shown is Where.IN_DMS:
            return DirectMessages.ON
        return await self._shared.preferences.dms(self._user_id)

    def _skip(self, deal: int | None, refusal: Fault | None = None) -> None:
        self._skipped, self._refusal = deal, refusal
        self._display.redraw()

    def _is_wanted(self) -> bool:
        """Before the first hand, only a dealer who has to press Deal needs a message."""
        table = self.table
        dealing = self._slot in table.awaited and not has_step(table)
        return table.seat(self._slot).sitting and (table.game.deal > 0 or dealing)
