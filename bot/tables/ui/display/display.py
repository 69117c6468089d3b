"""Everywhere that one table is shown."""

import asyncio
import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from bot.delivery.alert_log import Told
from bot.players.people import FORGOTTEN
from bot.tables.messages import CHANNEL, Posted
from bot.tables.model import Status, Table
from bot.tables.policy import Where
from bot.tables.ui.display.alerting import AlertSurface
from bot.tables.ui.display.channel import ChannelSurface
from bot.tables.ui.display.direct import DirectSurface
from bot.tables.ui.display.panel import PanelSurface, WatchSurface
from bot.tables.ui.display.queue import Rank
from bot.tables.ui.display.state import DisplayState
from bot.tables.ui.display.surface import Surface

# The most private copies of one table that are kept up to date.
WATCHERS = 25


class TableDisplay:
    """Its surfaces exist once `ready` has read where the table's messages are."""

    channel: ChannelSurface

    def __init__(self, table: Table, new_state: Callable[..., DisplayState]) -> None:
        self.scene = new_state(table, self.redraw, self._rested)
        self.directs: dict[int, DirectSurface] = {}
        self.alerting: AlertSurface | None = None
        self._panels: dict[int, PanelSurface] = {}
        self._watchers: dict[int, WatchSurface] = {}
        self._posted: dict[int, Posted] | None = None
        self._loading = asyncio.Lock()
        # The last version that every surface was asked to draw. A tap alone redraws only its own message.
        self._asked: int | None = None
        # The status and the people for which the ratings and the rivalry were last read.
        self._standing_of: object = None

    @property
    def busy(self) -> bool:
        return self._loading.locked() or any(surface.busy for surface in self._surfaces())

    @property
    def keeps_play_waiting(self) -> bool:
        return any(surface.busy and surface.rank is Rank.NEEDED for surface in self._surfaces())

    @property
    def idle(self) -> bool:
        """Whether it has nothing under way and nothing to try again."""
        waiting = self.alerting is not None and self.alerting.waiting
        return not (self.busy or waiting or any(surface.retrying for surface in self._surfaces()))

    def show(self, table: Table) -> None:
        before = self.scene.table
        if table.version > before.version:
            self.scene.table = table
        if self._posted is None or self._lacks_standing():
            self.scene.tasks.spawn(self._load_and_show(), f"game {table.id}: finding its messages")
            return
        if self.alerting:
            self.alerting.changed = True
        if self._asked == before.version and (seat := _picker(before, table)) is not None:
            self._asked = table.version
            for surface in filter(None, (self.directs.get(seat), self._panels.get(seat))):
                surface.refresh()
        else:
            self.redraw()

    def begin(self) -> None:
        """For a table that was opened this moment, and so has no messages to look for."""
        self.scene.resumed = False
        self._set_posted({}, {})

    async def ready(self) -> None:
        game_id = self.scene.table.id
        if self._posted is None:
            async with self._loading:
                if self._posted is None:
                    told = await self.scene.alerts.log.of_game(game_id)
                    self._set_posted(await self.scene.messages.of(game_id), told)
        if self._lacks_standing():
            await self._read_standing()

    def seconds_told(self) -> float:
        """For how long all the awaited players have known of their move. What is owed is tried again."""
        assert self.alerting is not None
        self.alerting.try_again()
        times = [-math.inf]
        for seat in self.scene.table.awaited:
            times.append(self.alerting.prompted_at(seat))
            if direct := self.directs.get(seat):
                times.append(math.inf if direct.retrying else direct.recovered_at)
        return max(self.scene.now() - max(times), 0)

    def panel(self, seat: int) -> PanelSurface:
        if seat not in self._panels:
            self._panels[seat] = PanelSurface(self.scene, seat)
            self._panels[seat].needed = partial(self._needs_panel, seat)
        return self._panels[seat]

    def copy_for(self, user_id: int) -> WatchSurface:
        watcher = self._watchers.pop(user_id, None) or WatchSurface(self.scene, user_id)
        self._watchers[user_id] = watcher
        if len(self._watchers) > WATCHERS:
            self._watchers.pop(next(iter(self._watchers))).stop()
        return watcher

    def redraw(self) -> None:
        self._seat_players()
        surfaces = self._surfaces()
        for surface in surfaces:
            surface.refresh()
        if surfaces:
            self._asked = self.scene.table.version
            self._rested()

    def redraw_hands(self) -> None:
        for surface in (*self._panels.values(), *self.directs.values()):
            surface.refresh()

    def forget(self, user_id: int) -> None:
        """Drop an erased person from this copy of the table, as they have been from the stored one."""
        scene = self.scene
        scene.asides.offer, scene.asides.rivalry = "", None
        if (number := scene.table.seat_of(user_id)) is not None:
            nameless = replace(scene.table.seat(number), name=FORGOTTEN, user_id=None)
            scene.table = scene.table.with_seat(number, nameless)
        self._seat_players()

    def _lacks_standing(self) -> bool:
        table = self.scene.table
        met = table.status is Status.LOBBY and len(table.seats) == len(table.taken) == 2
        return (met or table.status is Status.FINISHED) and self._standing_of != _meeting(table)

    async def _read_standing(self) -> None:
        scene, table = self.scene, self.scene.table
        rated = table.status is Status.FINISHED and table.rated
        ratings = await scene.rating_changes(table.id) if rated else None
        people = [seat.user_id for seat in table.taken.values()]
        rivalry = await scene.rivalry_between(
            people, table.guild_id, table.channel_id, table.id, private=table.setup.private
        )
        if _meeting(scene.table) == _meeting(table):
            scene.asides.ratings, scene.asides.rivalry, self._standing_of = ratings, rivalry, _meeting(table)

    def _set_posted(self, posted: dict[int, Posted], told: dict[tuple[int, str], Told]) -> None:
        self._posted = posted
        self.channel = ChannelSurface(self.scene, posted.get(CHANNEL), self._played_in_channel)
        self.alerting = AlertSurface(self.scene, self.directs, told)
        self._seat_players()

    def _seat_players(self) -> None:
        """Seats are fixed only once the game has begun."""
        table = self.scene.table
        if self._posted is None or table.status in (Status.LOBBY, Status.CANCELLED):
            return
        between_people = table.policy.shown is Where.BY_TOKENS
        for number, seat in table.taken.items():
            if seat.user_id is None:
                self.directs.pop(number, None)
                if panel := self._panels.pop(number, None):
                    panel.let_go()
                continue
            if (
                between_people
                or table.policy.paired
                or (number in self.directs and self.directs[number].diverted)
            ):
                self.panel(number)
            if not between_people and number not in self.directs:
                direct = DirectSurface(self.scene, number, seat.user_id, self._posted.get(number))
                if self.alerting:
                    direct.alert_coming = partial(self.alerting.brings_hand, number)
                self.directs[number] = direct

    def _needs_panel(self, seat: int) -> bool:
        """Between people there are no DMs. At an event, or when a DM fails them, a player must not hunt."""
        table, direct = self.scene.table, self.directs.get(seat)
        if not (table.open and table.game.deal and table.seat(seat).sitting):
            return False
        return direct is None or (
            (table.policy.paired or direct.diverted) and direct.skipped == table.game.deal
        )

    def _played_in_channel(self) -> bool:
        return any(direct.skipped == self.scene.table.game.deal for direct in self.directs.values())

    async def _load_and_show(self) -> None:
        await self.ready()
        self.show(self.scene.table)

    def _surfaces(self) -> list[Surface]:
        if self._posted is None:
            return []
        private = [*self._panels.values(), *self.directs.values()]
        return [*private, self.channel, *self._watchers.values(), *filter(None, [self.alerting])]

    def _rested(self) -> None:
        # An alert that is held back counts as undrawn, so that a restart takes it up.
        if self._asked is None or (self.alerting and self.alerting.waiting):
            return
        if not any(surface.busy or surface.stale for surface in self._surfaces()):
            self.scene.messages.drawn(self.scene.table.id, self._asked)


def _meeting(table: Table) -> object:
    return table.status, [seat.user_id for seat in table.taken.values()]


def _picker(before: Table, after: Table) -> int | None:
    """The seat that has picked the first of two discards, if that is all: nobody else is shown it."""
    if after.game is before.game and after.version > before.version:
        for number, seat in before.taken.items():
            picked = replace(seat, picked=after.seat(number).picked) if after.seats[number] else seat
            if picked != seat and replace(before.with_seat(number, picked), version=after.version) == after:
                return number
    return None
