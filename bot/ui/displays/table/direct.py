"""A player's hand: by DM, and as a private panel in the channel."""

from bot.services.preferences import DirectMessages
from bot.services.tables.messages import Posted
from bot.services.tables.setup import Pace
from bot.ui.delivery.faults import Fault, Undelivered
from bot.ui.delivery.reply import Reply
from bot.ui.delivery.screen import Screen
from bot.ui.displays.table.surface import DealMessages, DisplayState, Surface
from bot.ui.screens.table import words
from bot.ui.screens.table.hand import hand_screen


class DirectSurface(DealMessages):
    urgent = True

    def __init__(self, scene: DisplayState, seat: int, user_id: int, posted: Posted | None) -> None:
        super().__init__(scene, seat, posted)
        self._user_id = user_id
        # A deal for which no DM is to be sent, so that the preference is read once a deal.
        self.skipped: int | None = None

    def screen(self, deal: int) -> Screen:
        return hand_screen(self.scene.table, self._slot, deal, self.scene.asides, direct=True)

    async def _paint(self) -> None:
        deal = self.scene.table.game.deal
        if self.skipped == deal:
            return
        try:
            await self._advance(deal)
        except Undelivered as failure:
            if failure.fault not in (Fault.DM_REFUSED, Fault.FORBIDDEN, Fault.CHANNEL_GONE):
                raise
            self.skipped = deal
            self.scene.asides.closed_dms[self._slot] = max(deal, 1)
            self.scene.redraw()
            await self.scene.services.preferences.set_dms(self._user_id, DirectMessages.CLOSED)
        await self._save()

    async def _advance(self, deal: int) -> None:
        posted = self.posted
        current = posted is not None and posted.deal == deal
        if posted and not current and await self._preference() is DirectMessages.CLOSED:
            # Finishing the last message could be refused too, once a deal.
            self.skipped = deal
            return
        nudge = current and self._needs_nudge()
        if posted and not nudge and await self._edit(posted) and current:
            return
        if not self._wanted(deal):
            return
        if await self._preference() is not DirectMessages.ON:
            self.skipped = deal
            return
        await self._send(deal)
        if posted and nudge:
            await self._remove(posted)

    async def _preference(self) -> DirectMessages:
        return await self.scene.services.preferences.dms(self._user_id)

    def _wanted(self, deal: int) -> bool:
        table = self.scene.table
        if not table.seat(self._slot).sitting:
            return False
        # Before the first hand, only a dealer who has to press Deal needs a message.
        return deal > 0 or (self._slot in table.awaited and not words.between_hands(table, table.view()))

    def _needs_nudge(self) -> bool:
        """In a slow game a turn comes as a new message, because an edit notifies nobody."""
        table = self.scene.table
        return (
            table.setup.pace is Pace.RELAXED
            and self._slot in table.awaited
            and self.posted is not None
            and self.posted.told != len(table.game.log)
            and not (self._token and self._token.live)
        )

    async def _send(self, deal: int) -> None:
        posted, token, told = self.posted, self._token, len(self.scene.table.game.log)
        if posted and token:
            screen = self.screen(deal)
            if message_id := await token.follow(screen):
                self._adopt(
                    Posted(posted.channel_id, message_id, deal, told), hash(screen), token, followup=True
                )
                return
        await self._post(
            posted.channel_id if posted else await self.scene.courier.open_dm(self._user_id), deal, told
        )


class PanelSurface(Surface):
    """The newest private panel. It can be edited only while its token lives; **Refresh** gives a new one."""

    def __init__(self, scene: DisplayState, seat: int) -> None:
        super().__init__(scene)
        self._seat = seat
        self._token: Reply | None = None

    async def answer(self, reply: Reply, notice: str = "", *, in_place: bool) -> None:
        with self._writing():
            if in_place and not notice and self.scene.turnstile.crowded:
                await reply.defer()
                self._token, self._shown = reply, None
            else:
                screen = self._screen()
                delivered = await (reply.update if in_place else reply.private)(screen.with_notice(notice))
                self._token, self._shown = reply, hash(screen) if delivered else None
        self.refresh()

    def _screen(self) -> Screen:
        table, asides = self.scene.table, self.scene.asides
        return hand_screen(table, self._seat, table.game.deal, asides, direct=False)

    async def _paint(self) -> None:
        token = self._token
        if token is None or not token.live or hash(screen := self._screen()) == self._shown:
            return
        self._shown = hash(screen) if await self._edit_by(token, screen) else None
        if self._shown is None and token.live:
            raise Undelivered(ConnectionError())
