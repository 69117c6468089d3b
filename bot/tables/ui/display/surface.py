"""A surface is the one owner of a message about a table: the channel's, a DM, a panel or the alerts.

`refresh` queues a redraw. A tap on the message itself is answered with the new screen, which skips the queue.
"""

import asyncio
import math
from abc import abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, NamedTuple

from bot.delivery.faults import Undelivered
from bot.delivery.redrawer import Redrawer
from bot.delivery.reply import Reply
from bot.delivery.screen import Screen
from bot.delivery.timer import Timer, call_later
from bot.delivery.token import ORIGINAL
from bot.runtime.errors import StorageError
from bot.tables.model import Table
from bot.tables.ui.display.queue import DrawPriority, Ticket

if TYPE_CHECKING:
    from bot.tables.ui.display.display import TableDisplay

# How long after giving up on an edit to draw again, in case it has landed on top of a newer one.
LATE_EDIT_SECONDS = 30
# With this long left of its only token, a message is edited for the last time, to say that it has stopped.
LAST_EDIT_SECONDS = 20


class Editor(NamedTuple):
    """A token that can edit one message, which spares the bot's own rate limit."""

    reply: Reply
    # The followup's id, if the message is not the one that the reply answered with.
    followup_id: int = ORIGINAL


class Surface(Redrawer):
    def __init__(self, display: "TableDisplay") -> None:
        super().__init__(f"game {display.table.id}", display.shared.tasks)
        self._display = display
        self._shared = display.shared
        # The Unix time when it last got through after a fault.
        self.recovered_at = -math.inf
        # Whether Discord may have acted on a call of which we never heard the answer.
        self._in_doubt = display.resumed
        self._writers = 0
        self._crossed = False
        self._ticket: Ticket | None = None
        self._timer: Timer | None = None
        # The screen that Discord has, or None if that is not known.
        self._shown: Screen | None = None

    @property
    def table(self) -> Table:
        return self._display.table

    @property
    def busy(self) -> bool:
        return super().busy or self._writers > 0

    @property
    def priority(self) -> DrawPriority:
        """How much it matters to draw what has changed."""
        return DrawPriority.NEEDED

    def go_on_with(self, display: "TableDisplay") -> None:
        """Show a match's next game from now on."""
        self._display, self.name = display, f"game {display.table.id}"

    def refresh(self) -> None:
        super().refresh()
        if self._ticket:
            self._shared.queue.join(self._ticket, self.priority, paced=self._paced)

    @property
    def _paced(self) -> bool:
        """Whether its next drawing waits until the bot's token has a call to spare."""
        return False

    @abstractmethod
    async def _paint(self) -> None:
        """Bring Discord up to date, or raise `Undelivered`."""

    async def _take_turn(self) -> bool:
        """An answer that is under way draws the message itself, and refreshes it afterwards."""
        if not (self._writers or self._shared.queue.lets_through(self.priority, paced=self._paced)):
            self._ticket = ticket = Ticket()
            try:
                self._shared.queue.join(ticket, self.priority, paced=self._paced)
                await self._shared.queue.wait(ticket, self.table.id)
            finally:
                self._ticket = None
        return not self._writers

    async def _draw(self) -> None:
        with self._writing():
            await self._paint()
        self._in_doubt = False
        if self._failures:
            self.recovered_at = self._shared.now()

    def _rested(self) -> None:
        self._display.rested()

    def _failed(self, failure: Undelivered | StorageError) -> None:
        self._in_doubt = True
        if isinstance(failure, Undelivered) and failure.timed_out:
            self._outlast_late_edit()
        super()._failed(failure)

    @contextmanager
    def _writing(self) -> Iterator[None]:
        """An answer to a tap never waits for an edit. If the two cross, either may land last, so redraw."""
        self._writers += 1
        self._crossed |= self._writers > 1
        try:
            yield
        finally:
            self._writers -= 1
            if self._crossed and not self._writers:
                self._crossed, self._shown, self.stale = False, None, True

    def _take_pictures(self) -> tuple[object, ...]:
        """The pictures that the message has. What it shows is then unknown, until the edit is answered."""
        shown, self._shown = self._shown, None
        return shown.pictures if shown else ()

    def _refresh_in(self, seconds: float | None) -> None:
        """Replace any earlier request. None only cancels it."""
        if self._timer:
            self._timer.cancel()
        self._timer = None if seconds is None else call_later(seconds, self.refresh)

    async def _edit_by(self, editor: Editor, screen: Screen, pictures: tuple[object, ...] = ()) -> bool:
        delivered = await editor.reply.rewrite(editor.followup_id, screen, pictures)
        if editor.reply.timed_out:
            self._outlast_late_edit()
        return delivered

    def _outlast_late_edit(self) -> None:
        async def redraw() -> None:
            await asyncio.sleep(LATE_EDIT_SECONDS)
            self._shown = None
            self.refresh()

        self._shared.tasks.spawn(redraw(), f"{self.name}: drawing over a late edit")
