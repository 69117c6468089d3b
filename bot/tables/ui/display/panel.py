"""Ephemeral messages: a player's hand as a private panel, and a spectator's copy of the table."""

from abc import abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from bot.delivery.faults import Undelivered
from bot.delivery.reply import Reply
from bot.delivery.screen import Buttons, Screen
from bot.tables.ui import words
from bot.tables.ui.alerts import resting_screen
from bot.tables.ui.display.queue import DrawPriority
from bot.tables.ui.display.surface import LAST_EDIT_SECONDS, Editor, Surface
from bot.tables.ui.hand import hand_screen
from bot.tables.ui.public import table_screen

if TYPE_CHECKING:
    from bot.tables.ui.display.display import TableDisplay


class EphemeralSurface(Surface):
    """The newest of a person's private messages, which can be edited only while its token lives."""

    def __init__(self, display: "TableDisplay") -> None:
        super().__init__(display)
        self._editor: Editor | None = None
        self._replaced: list[Editor] = []
        self._expected = False

    @property
    def message_id(self) -> int:
        """0 if there is no message, or its id is not known."""
        return (self._editor.followup_id or self._editor.reply.original_id) if self._editor else 0

    async def answer(self, reply: Reply, notice: str = "", *, in_place: bool) -> None:
        if in_place:
            self._shared.panel_owners[reply.original_id] = self
        with self._writing():
            screen = self._screen()
            send, noticed = reply.update if in_place else reply.private, screen.with_notice(notice)
            delivered = await send(noticed) or (reply.live and await send(noticed))
            if not (delivered or in_place):
                # Without a private message, the token would edit whichever message was pressed.
                return
            self._adopt(Editor(reply, reply.latest), screen if delivered else None)
        self.refresh()

    @contextmanager
    def expected(self) -> Iterator[None]:
        """While an answer is on its way, no panel is sent unasked."""
        self._expected = True
        try:
            yield
        finally:
            self._expected = False

    def go_on_with(self, display: "TableDisplay") -> None:
        super().go_on_with(display)
        self._stop_in_time()

    def stop(self) -> None:
        """Edit the message for the last time, to say that it has stopped."""
        self._replaced += filter(None, [self._editor])
        self.let_go()
        self.refresh()

    def let_go(self) -> None:
        self._editor = None
        self._refresh_in(None)

    @abstractmethod
    def _screen(self) -> Screen: ...

    @abstractmethod
    def _stopped_screen(self) -> Screen: ...

    def _adopt(self, editor: Editor, shown: Screen | None) -> None:
        old, old_id = self._editor, self.message_id
        self._editor, self._shown = editor, shown
        if old and old_id not in (0, self.message_id) and self._shared.panel_owners.get(old_id) is self:
            del self._shared.panel_owners[old_id]
            self._replaced.append(old)
        self._shared.panel_owners[self.message_id] = self
        self._stop_in_time()

    def _stop_in_time(self) -> None:
        self._refresh_in(self._editor and max(self._editor.reply.seconds_left - LAST_EDIT_SECONDS, 0) + 1)

    async def _paint(self) -> None:
        if self.message_id and self._shared.panel_owners.get(self.message_id, self) is not self:
            self.let_go()
        editor = self._editor
        if editor and self.table.open and editor.reply.seconds_left <= LAST_EDIT_SECONDS:
            self.stop()
        elif editor and editor.reply.live and (screen := self._screen()) != self._shown:
            delivered = await self._edit_by(editor, screen, self._take_pictures())
            if editor is self._editor:
                self._shown = screen if delivered else None
            if not delivered and editor.reply.live:
                raise Undelivered(ConnectionError())
        if not self.table.open:
            self._refresh_in(None)
        while self._replaced:
            old = self._replaced.pop()
            if (old.followup_id or old.reply.original_id) != self.message_id:
                await old.reply.rewrite(old.followup_id, self._stopped_screen())


class PanelSurface(EphemeralSurface):
    def __init__(self, display: "TableDisplay", seat: int) -> None:
        super().__init__(display)
        self._seat = seat

    def _screen(self) -> Screen:
        return hand_screen(self.table, self._seat, self._display.asides, direct=False)

    def _stopped_screen(self) -> Screen:
        return resting_screen(self.table)

    async def _paint(self) -> None:
        await super()._paint()
        has_panel = self._expected or (self._editor and self._editor.reply.live)
        if has_panel or not self._display.needs_panel(self._seat):
            return
        table = self.table
        user_id = table.seat(self._seat).user_id or 0
        tokens = (
            self._shared.delivery.taps.token_in(place, user_id) for place in (table.place, table.channel_id)
        )
        token = next((token for token in tokens if token and token.seconds_left > LAST_EDIT_SECONDS), None)
        if token and (message_id := await token.follow(screen := self._screen(), ephemeral=True)):
            self._adopt(Editor(token, message_id), screen)
            self.stale |= bool(self._replaced)


class WatchSurface(EphemeralSurface):
    def __init__(self, display: "TableDisplay", user_id: int) -> None:
        super().__init__(display)
        self._user_id = user_id

    @property
    def priority(self) -> DrawPriority:
        return DrawPriority.NEWS

    def _screen(self) -> Screen:
        table = self.table
        screen = table_screen(table, self._display.asides).quietly()
        if table.seat_of(self._user_id) is not None:
            return screen
        text = [block for block in screen.blocks if not isinstance(block, Buttons)]
        return screen.but(blocks=[*text, Buttons(*words.hands(table))])

    def _stopped_screen(self) -> Screen:
        return resting_screen(self.table, watching=True)
