"""Something that is shown on Discord, kept up to date by one task that always sends the newest state."""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Generic, NamedTuple, Protocol, TypeVar

from bot.delivery.faults import Fault, Undelivered
from bot.delivery.redraw_gate import RedrawGate
from bot.delivery.reply import Reply
from bot.delivery.screen import Screen
from bot.delivery.timer import Timer, call_later
from bot.delivery.token import ORIGINAL
from bot.runtime.errors import StorageError
from bot.runtime.tasks import Tasks

log = logging.getLogger(__name__)

# The last of these is repeated for as long as an outage lasts.
RETRY_SECONDS = (0.5, 2, 6, 15, 30)
# How long after giving up on an edit to draw again, in case it has landed on top of a newer one.
LATE_EDIT_SECONDS = 30


class Subject(Protocol):
    """What a surface needs from the thing that it shows."""

    tasks: Tasks
    gate: RedrawGate
    # Whether it was loaded, so that its last message may have been sent but not saved.
    resumed: bool

    @property
    def rested(self) -> Callable[[], None]:
        """Called whenever a surface has nothing left to do."""

    @property
    def name(self) -> str:
        """For the log."""


_S = TypeVar("_S", bound=Subject)


class Editor(NamedTuple):
    """A token that can edit one message, which spares the bot's own rate limit."""

    reply: Reply
    # The followup's id, if the message is not the one that the reply answered with.
    followup_id: int = ORIGINAL


class Surface(ABC, Generic[_S]):
    def __init__(self, scene: _S) -> None:
        self.scene = scene
        self.stale = False
        self.retrying = False
        self._failures = 0
        # Whether Discord may have acted on a call of which we never heard the answer.
        self._in_doubt = scene.resumed
        self._painting = False
        self._writers = 0
        self._crossed = False
        self._timer: Timer | None = None
        # The screen that Discord has, or None if that is not known.
        self._shown: Screen | None = None

    @property
    def busy(self) -> bool:
        return self._painting or self._writers > 0

    def refresh(self) -> None:
        """Changes that come while an edit is under way are merged into the next one."""
        self.stale = True
        if not self.busy:
            self._painting = True
            self.scene.tasks.spawn(self._run(), f"{self.scene.name}: drawing")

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

    def _take_pictures(self) -> tuple[object, ...]:
        """The pictures that the message has. What it shows is then unknown, until the edit is answered."""
        shown, self._shown = self._shown, None
        return shown.pictures if shown else ()

    def _refresh_in(self, seconds: float | None) -> None:
        """Replace any earlier request. None only cancels it."""
        if self._timer:
            self._timer.cancel()
        self._timer = None if seconds is None else call_later(seconds, self.refresh)

    async def _run(self) -> None:
        try:
            while self.stale and not self._writers:
                await self.scene.gate.wait()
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
        """A passing fault is tried again until it passes, and at once if there is a change meanwhile."""
        self.stale = self._in_doubt = True
        self._failures += 1
        wait, final = RETRY_SECONDS[min(self._failures, len(RETRY_SECONDS)) - 1], False
        if isinstance(failure, Undelivered):
            wait, final = max(wait, failure.retry_after), failure.fault is not Fault.PASSING
            if failure.timed_out:
                self._outlast_late_edit()
        if final or self._failures <= len(RETRY_SECONDS):
            level = logging.ERROR if final else logging.WARNING
            log.log(level, "%s: a message was not delivered (%s)", self.scene.name, failure)
        if not final and not self.retrying:
            self.retrying = True
            self.scene.tasks.spawn(self._retry(wait), f"{self.scene.name}: drawing again")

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

        self.scene.tasks.spawn(redraw(), f"{self.scene.name}: drawing over a late edit")

    async def _retry(self, wait: float) -> None:
        await asyncio.sleep(wait)
        self.retrying = False
        if self.stale:
            self.refresh()
