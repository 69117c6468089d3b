"""A place where a table is shown, kept up to date by one task that always sends the newest state."""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from bot.services import StorageError
from bot.services.runtime.tasks import Tasks
from bot.services.services import Services
from bot.services.tables.messages import Posted
from bot.services.tables.model import Table
from bot.ui.delivery.faults import Fault, Undelivered
from bot.ui.delivery.redraw_gate import RedrawGate
from bot.ui.delivery.reply import Reply
from bot.ui.delivery.screen import Screen
from bot.ui.delivery.sender import PacedSender
from bot.ui.screens.table.words import Asides

log = logging.getLogger(__name__)

# The last of these is repeated for as long as an outage lasts.
RETRY_SECONDS = (0.5, 2, 6, 15, 30)
# How long after giving up on an edit to draw again, in case it has landed on top of a newer one.
LATE_EDIT_SECONDS = 30


@dataclass(slots=True)
class DisplayState:
    """What the surfaces of one table share."""

    table: Table
    services: Services
    courier: PacedSender
    tasks: Tasks
    # Shared by all tables.
    turnstile: RedrawGate
    # Redraws every surface, after a change to `asides`.
    redraw: Callable[[], None]
    # Called whenever a surface has nothing left to do.
    rested: Callable[[], None]
    asides: Asides = field(default_factory=Asides)
    # Whether the table was loaded, so that its last message may have been sent but not saved.
    resumed: bool = True


class Surface(ABC):
    def __init__(self, scene: DisplayState) -> None:
        self.scene = scene
        self.stale = False
        self.retrying = False
        self._failures = 0
        # Whether Discord may have acted on a call of which we never heard the answer.
        self._in_doubt = scene.resumed
        self._painting = False
        self._writers = 0
        self._crossed = False
        # The hash of the screen that Discord has, or None if that is not known.
        self._shown: int | None = None

    @property
    def busy(self) -> bool:
        return self._painting or self._writers > 0

    def refresh(self) -> None:
        """Changes that come while an edit is under way are merged into the next one."""
        self.stale = True
        if not self.busy:
            self._painting = True
            self.scene.tasks.spawn(self._run(), f"game {self.scene.table.id}: drawing")

    @abstractmethod
    async def _paint(self) -> None:
        """Bring Discord up to date, or raise `Undelivered`."""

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

    async def _answer_briefly(self, reply: Reply, notice: str) -> bool:
        """Meet the deadline with no drawing. Returns whether its token can draw this message later."""
        if notice:
            await reply.private(notice)
            return False
        await reply.defer()
        return reply.live

    async def _run(self) -> None:
        try:
            while self.stale and not self._writers:
                await self.scene.turnstile.wait()
                if self._writers:
                    return
                self.stale = False
                with self._writing():
                    await self._paint()
                self._failures, self._in_doubt = 0, False
        except (Undelivered, StorageError) as failure:
            self._failed(failure)
        finally:
            self._painting = False
            self.scene.rested()

    def _failed(self, failure: Undelivered | StorageError) -> None:
        """A passing fault is tried again until it passes, and at once if the table changes meanwhile."""
        self.stale = self._in_doubt = True
        self._failures += 1
        game_id, final = (
            self.scene.table.id,
            isinstance(failure, Undelivered) and failure.fault is not Fault.PASSING,
        )
        if final or self._failures <= len(RETRY_SECONDS):
            level = logging.ERROR if final else logging.WARNING
            log.log(level, "game %d: a message was not delivered (%s)", game_id, failure)
        if isinstance(failure, Undelivered) and failure.timed_out:
            self._outlast_late_edit()
        if not final and not self.retrying:
            self.retrying = True
            self.scene.tasks.spawn(self._retry(), f"game {game_id}: drawing again")

    async def _edit_by(self, token: Reply, screen: Screen, followup_id: int | None = None) -> bool:
        delivered = await token.edit(screen, followup_id)
        if token.timed_out:
            self._outlast_late_edit()
        return delivered

    def _outlast_late_edit(self) -> None:
        async def redraw() -> None:
            await asyncio.sleep(LATE_EDIT_SECONDS)
            self._shown = None
            self.refresh()

        self.scene.tasks.spawn(redraw(), f"game {self.scene.table.id}: drawing over a late edit")

    async def _retry(self) -> None:
        await asyncio.sleep(RETRY_SECONDS[min(self._failures, len(RETRY_SECONDS)) - 1])
        self.retrying = False
        if self.stale:
            self.refresh()


class DealMessages(Surface):
    """One lasting message a deal: edited as the deal goes, then left as its record."""

    # Whether play waits for this message.
    urgent = False

    def __init__(self, scene: DisplayState, slot: int, posted: Posted | None) -> None:
        super().__init__(scene)
        self.posted = posted
        self._slot = slot
        self._saved = posted
        self._built: tuple[object, Screen] | None = None
        # A reply whose token can edit the message, which spares the bot's own rate limit.
        self._token: Reply | None = None
        # Set if the message is a followup of that reply, and not the one that it answered.
        self._followup_id: int | None = None

    @abstractmethod
    def screen(self, deal: int) -> Screen: ...

    def _newest(self, deal: int) -> Screen:
        """The screen, built again only if something that it shows may have changed."""
        basis = (self.scene.table.version, deal, repr(self.scene.asides))
        if self._built is None or self._built[0] != basis:
            self._built = basis, self.screen(deal)
        return self._built[1]

    def holds(self, message_id: int) -> bool:
        return self.posted is not None and self.posted.message_id == message_id

    async def answer(self, reply: Reply, notice: str = "") -> None:
        """Redraw as the answer to a tap on this message."""
        assert self.posted is not None
        posted = self.posted
        with self._writing():
            # An edit that is under way may be far back in the bot token's queue, and the next waits for it.
            if self.scene.turnstile.crowded and self._writers == 1:
                lends_token = await self._answer_briefly(reply, notice)
            else:
                screen = self._newest(posted.deal)
                delivered = await reply.update(screen.with_notice(notice))
                if self.holds(posted.message_id):
                    self._shown = hash(screen) if delivered else None
                lends_token = reply.live
            if lends_token and self.holds(posted.message_id):
                self._token, self._followup_id = reply, None
        self.refresh()

    async def _edit(self, posted: Posted) -> bool:
        """Whether the message is still there to be edited."""
        screen = self._newest(posted.deal)
        if hash(screen) == self._shown:
            return True
        self._shown = None
        if not (self._token and await self._edit_by(self._token, screen, self._followup_id)):

            def newest() -> Screen:
                nonlocal screen
                screen = self._newest(posted.deal)
                return screen

            if not posted.message_id:
                return False
            try:
                await self.scene.courier.edit(
                    posted.channel_id, posted.message_id, newest, urgent=self.urgent, dm=self.urgent
                )
            except Undelivered as failure:
                if failure.fault in (Fault.MESSAGE_GONE, Fault.ARCHIVED):
                    return False
                raise
        self._shown = hash(screen)
        return True

    async def _post(self, channel_id: int, deal: int, told: int = 0) -> None:
        # The key is the same after a crash or a dropped connection, so the message is not doubled.
        key = f"{self.scene.table.id}:{deal}:{self.posted.message_id if self.posted else 0}"
        sent = 0

        def newest() -> Screen:
            nonlocal sent
            screen = self.screen(deal)
            sent = hash(screen)
            return screen

        message_id = await self.scene.courier.send(
            channel_id, newest, key, urgent=self.urgent, dm=self.urgent
        )
        # A repeat returns the first message as it was then.
        self._adopt(Posted(channel_id, message_id, deal, told), None if self._in_doubt else sent)
        self.stale |= self._in_doubt

    def _adopt(
        self, posted: Posted, shown: int | None, token: Reply | None = None, *, followup: bool = False
    ) -> None:
        self.posted, self._shown, self._token = posted, shown, token
        self._followup_id = posted.message_id if followup else None

    def _told(self, told: int) -> None:
        assert self.posted is not None
        self.posted = replace(self.posted, told=told)

    async def _save(self) -> None:
        if (posted := self.posted) and posted != self._saved:
            await self.scene.services.messages.save(self.scene.table.id, self._slot, posted)
            self._saved = posted

    async def _remove(self, old: Posted) -> None:
        """Delete a message that a newer one has replaced. Left behind, it would do no harm."""
        try:
            await self.scene.courier.delete(old.channel_id, old.message_id)
        except Undelivered as failure:
            log.info("game %d: an outdated message stays (%s)", self.scene.table.id, failure)
