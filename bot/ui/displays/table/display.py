"""Everywhere that one table is shown."""

import asyncio
from collections.abc import Iterator

from bot.services.runtime.tasks import Tasks
from bot.services.services import Services
from bot.services.tables.messages import CHANNEL, Posted
from bot.services.tables.model import Status, Table
from bot.ui.delivery.redraw_gate import RedrawGate
from bot.ui.delivery.sender import PacedSender
from bot.ui.displays.table.channel import ChannelSurface
from bot.ui.displays.table.direct import DirectSurface, PanelSurface
from bot.ui.displays.table.surface import DisplayState, Surface


class TableDisplay:
    """Its surfaces exist once `ready` has read where the table's messages are."""

    channel: ChannelSurface

    def __init__(
        self, table: Table, services: Services, courier: PacedSender, tasks: Tasks, turnstile: RedrawGate
    ) -> None:
        self.scene = DisplayState(table, services, courier, tasks, turnstile, self.redraw, self._rested)
        self.directs: dict[int, DirectSurface] = {}
        self._panels: dict[int, PanelSurface] = {}
        self._posted: dict[int, Posted] | None = None
        self._loading = asyncio.Lock()

    @property
    def busy(self) -> bool:
        return self._loading.locked() or any(surface.busy for surface in self._surfaces())

    @property
    def idle(self) -> bool:
        """Whether it has nothing under way and nothing to try again."""
        return not self.busy and not any(surface.retrying for surface in self._surfaces())

    def show(self, table: Table) -> None:
        if table.version >= self.scene.table.version:
            self.scene.table = table
        if self._posted is None or self._lacks_ratings():
            self.scene.tasks.spawn(self._load_and_redraw(), f"game {table.id}: finding its messages")
        else:
            self.redraw()

    def begin(self) -> None:
        """For a table that was opened this moment, and so has no messages to look for."""
        self.scene.resumed = False
        self._set_posted({})

    async def ready(self) -> None:
        if self._posted is None:
            async with self._loading:
                if self._posted is None:
                    self._set_posted(await self.scene.services.messages.of(self.scene.table.id))
        if self._lacks_ratings():
            self.scene.asides.ratings = await self.scene.services.records.rating_changes(self.scene.table.id)

    def panel(self, seat: int) -> PanelSurface:
        if seat not in self._panels:
            self._panels[seat] = PanelSurface(self.scene, seat)
        return self._panels[seat]

    def redraw(self) -> None:
        self._seat_directs()
        for surface in self._surfaces():
            surface.refresh()

    def _lacks_ratings(self) -> bool:
        table = self.scene.table
        return table.status is Status.FINISHED and table.rated and self.scene.asides.ratings is None

    def _set_posted(self, posted: dict[int, Posted]) -> None:
        self._posted = posted
        self.channel = ChannelSurface(self.scene, posted.get(CHANNEL))
        self._seat_directs()

    def _seat_directs(self) -> None:
        """Seats are fixed only once the game has begun."""
        table = self.scene.table
        if self._posted is None or table.status in (Status.LOBBY, Status.CANCELLED):
            return
        for number, seat in table.taken.items():
            if seat.user_id is None:
                self.directs.pop(number, None)
            elif number not in self.directs:
                self.directs[number] = DirectSurface(
                    self.scene, number, seat.user_id, self._posted.get(number)
                )

    async def _load_and_redraw(self) -> None:
        await self.ready()
        self.redraw()

    def _surfaces(self) -> Iterator[Surface]:
        if self._posted is not None:
            yield from (*self._panels.values(), *self.directs.values(), self.channel)

    def _rested(self) -> None:
        if not any(surface.busy or surface.stale for surface in self._surfaces()):
            self.scene.services.messages.drawn(self.scene.table.id, self.scene.table.version)
