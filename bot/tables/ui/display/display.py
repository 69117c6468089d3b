"""Everywhere that one table is shown. `TablePresenter` keeps a display for each table in use."""

import asyncio
import math
from collections.abc import Mapping
from dataclasses import replace

from bot.delivery.alert_log import Told
from bot.delivery.reply import Reply
from bot.players.people import FORGOTTEN
from bot.players.rivalry import Rivalry
from bot.rules import Phase
from bot.tables.computer_games import RatingChange
from bot.tables.messages import CHANNEL, Posted
from bot.tables.model import Status, Table
from bot.tables.policy import Where
from bot.tables.ui.display.alerting import AlertSurface
from bot.tables.ui.display.channel import ChannelSurface
from bot.tables.ui.display.direct import DirectSurface
from bot.tables.ui.display.panel import PanelSurface, WatchSurface
from bot.tables.ui.display.queue import DrawPriority
from bot.tables.ui.display.shared import Shared
from bot.tables.ui.display.surface import Editor, Surface
from bot.tables.ui.words import Asides

# The most private copies of one table that are kept up to date.
WATCHERS = 25


class TableDisplay:
    """A table that was loaded can be drawn once `ready` has read where its messages are."""

    def __init__(self, table: Table, shared: Shared, *, new: bool = False) -> None:
        self.table = table
        self.shared = shared
        self.asides = Asides(open_club=shared.open_club)
        # Whether the table was loaded, so that a message may have been sent but not saved.
        self.resumed = not new
        self.channel = ChannelSurface(self, None)
        self.directs: dict[int, DirectSurface] = {}
        self.alerts = AlertSurface(self, {})
        self._panels: dict[int, PanelSurface] = {}
        self._watchers: dict[int, WatchSurface] = {}
        self._posted: dict[int, Posted] | None = {} if new else None
        self._alerts_read = new
        self._loading = asyncio.Lock()
        # The last version that every surface was asked to draw. A tap alone redraws only its own message.
        self._asked: int | None = None
        self._sequel: Table | None = None
        self._ratings: Mapping[int, tuple[int, int]] | None = None
        self._rivalry: Rivalry | None = None
        self._computer_rating: RatingChange | None = None
        # The status and the people for which the ratings and the rivalry were last read.
        self._ratings_read_for: object = None

    @property
    def busy(self) -> bool:
        return self._loading.locked() or any(surface.busy for surface in self._surfaces())

    @property
    def keeps_play_waiting(self) -> bool:
        return any(surface.busy and surface.priority is DrawPriority.NEEDED for surface in self._surfaces())

    @property
    def idle(self) -> bool:
        """Whether it has nothing under way and nothing to try again."""
        return not (self.busy or self.alerts.waiting or any(surface.retrying for surface in self._surfaces()))

    @property
    def superseded(self) -> bool:
        """Whether its match's next game has its messages now."""
        return self._sequel is not None and self._sequel.takes_over

    def show(self, table: Table) -> None:
        before = self.table
        if table.version > before.version:
            self.table = table
        if self._posted is None or self._needs_ratings():
            self.shared.tasks.spawn(self._load_and_show(), f"game {table.id}: finding its messages")
            return
        self.alerts.note_change()
        if self._asked == before.version and (seat := _seat_choosing_privately(before, table)) is not None:
            self._asked = table.version
            self.redraw_hand(seat)
        else:
            self.redraw()

    async def ready(self) -> None:
        if self._posted is None:
            async with self._loading:
                if self._posted is None:
                    await self._load()
        if self._needs_ratings():
            await self._read_ratings()

    def take_over(self, last: "TableDisplay | None") -> None:
        """Go on in the messages of the match's last game. If that is not in memory, they are read afresh."""
        if last is None or last._posted is None or self._posted is None:
            self._posted = None
            return
        if self.channel.posted is None:
            self.channel, last.channel = last.channel, ChannelSurface(last, None)
        self.directs, self._panels, self._watchers = last.directs, last._panels, last._watchers
        last.directs, last._panels, last._watchers = {}, {}, {}
        for surface in (self.channel, *self._private()):
            surface.go_on_with(self)

    def follow_with(self, sequel: Table) -> None:
        """Its rematch or its match's next game has been offered, has begun or is off."""
        self._sequel = None if sequel.status is Status.CANCELLED else sequel
        self.show(self.table)

    def hand_over(self, seat: int, alert: Told, token: Reply | None = None) -> bool:
        """Let an alert that has done its notifying become the hand, or between people the table."""
        if alert.direct and seat in self.directs:
            self.directs[seat].take(alert.channel_id, alert.message_id)
        elif token and not alert.direct and self.table.begun:
            self.channel.take(alert.channel_id, alert.message_id, Editor(token, alert.message_id))
        else:
            return False
        return True

    def seconds_told(self) -> float:
        """For how long all the awaited players have known of their move. What is owed is tried again."""
        self.alerts.try_again()
        times = [-math.inf]
        for seat in self.table.awaited:
            times.append(self.alerts.prompted_at(seat))
            if direct := self.directs.get(seat):
                times.append(math.inf if direct.retrying else direct.recovered_at)
        return max(self.shared.now() - max(times), 0)

    def panel(self, seat: int) -> PanelSurface:
        if seat not in self._panels:
            self._panels[seat] = PanelSurface(self, seat)
        return self._panels[seat]

    def copy_for(self, user_id: int) -> WatchSurface:
        watcher = self._watchers.pop(user_id, None) or WatchSurface(self, user_id)
        self._watchers[user_id] = watcher
        if len(self._watchers) > WATCHERS:
            self._watchers.pop(next(iter(self._watchers))).stop()
        return watcher

    def redraw(self) -> None:
        if self._posted is not None:
            self._prepare()
            for surface in self._surfaces():
                surface.refresh()
            self._asked = self.table.version
            self.rested()

    def redraw_hand(self, seat: int) -> None:
        for surface in filter(None, (self.directs.get(seat), self._panels.get(seat))):
            surface.refresh()

    def rested(self) -> None:
        """Called whenever a surface has nothing left to do."""
        # An alert that is held back counts as undrawn, so that a restart takes it up.
        if self._asked is None or self._posted is None or self.alerts.waiting:
            return
        if not any(surface.stale or surface.busy for surface in self._surfaces()):
            self.shared.messages.drawn(self.table.id, self._asked)

    def forget(self, user_id: int) -> None:
        """Drop an erased person from this copy of the table, as they have been from the stored one."""
        self.table, self._rivalry = _without(self.table, user_id), None
        self._sequel = self._sequel and _without(self._sequel, user_id)
        self._prepare()

    async def _load(self) -> None:
        shared, game_id = self.shared, self.table.id
        if not self._alerts_read:
            self.alerts = AlertSurface(self, await shared.delivery.alerts.log.of_game(game_id))
            self._alerts_read = True
        if self.table.status is Status.FINISHED:
            sequel = await shared.finder.sequel(game_id)
            self._sequel = self._sequel or sequel
        self._posted = await shared.messages.of(game_id)
        if self.channel.posted is None:
            self.channel = ChannelSurface(self, self._posted.get(CHANNEL))
        self._prepare()

    async def _load_and_show(self) -> None:
        await self.ready()
        self.show(self.table)

    def _needs_ratings(self) -> bool:
        table = self.table
        met = table.status is Status.LOBBY and len(table.seats) == len(table.taken) == 2
        return (met or table.status is Status.FINISHED) and self._ratings_read_for != _status_and_people(
            table
        )

    async def _read_ratings(self) -> None:
        table = self.table
        rated = table.status is Status.FINISHED and table.rated
        ratings = await self.shared.rating_changes(table.id) if rated else None
        people = [seat.user_id for seat in table.taken.values()]
        rivalry = await self.shared.rivalry_between(
            people, table.guild_id, table.channel_id, table.id, private=table.setup.private
        )
        computer_rating = await self.shared.computer_ratings.change_in(table)
        if _status_and_people(self.table) == _status_and_people(table):
            self._computer_rating = computer_rating
            self._ratings, self._rivalry, self._ratings_read_for = ratings, rivalry, _status_and_people(table)
            self._prepare()

    def _prepare(self) -> None:
        """Give each player their surfaces, and gather what the screens tell beyond the table."""
        table = self.table
        if self._posted is not None and table.begun and not self.superseded:
            for number, seat in table.taken.items():
                self._seat(number, seat.user_id, self._posted.get(number))
        deadline = self.shared.tables.deadline(table) if table.game.phase is Phase.MUGGINS else None
        asides = Asides(
            tuple(seat for seat, direct in self.directs.items() if direct.refused),
            self.channel.blocked,
            self._sequel,
            self._ratings,
            self._rivalry,
            deadline and round(deadline),
            self.shared.queue.behind,
            open_club=self.shared.open_club,
            computer_rating=self._computer_rating,
        )
        # A surface builds its screen again whenever it is given another of these.
        if asides != self.asides:
            self.asides = asides

    def _seat(self, number: int, user_id: int | None, posted: Posted | None) -> None:
        if user_id is None:
            self.directs.pop(number, None)
            if panel := self._panels.pop(number, None):
                panel.let_go()
            return
        if self.table.policy.shown is not Where.BY_TOKENS and number not in self.directs:
            self.directs[number] = DirectSurface(self, number, user_id, posted)
        if self.needs_panel(number):
            self.panel(number)

    def needs_panel(self, seat: int) -> bool:
        """Between people there are no DMs. Someone who was paired, or whose DM fails them, must not hunt."""
        table, direct = self.table, self.directs.get(seat)
        if direct and not (direct.skipped and (table.policy.paired or direct.diverted)):
            return False
        return table.open and table.game.deal > 0 and table.seat(seat).sitting

    def _private(self) -> list[Surface]:
        return [*self._panels.values(), *self.directs.values(), *self._watchers.values()]

    def _surfaces(self) -> list[Surface]:
        return [*self._private(), self.channel, self.alerts]


def _status_and_people(table: Table) -> object:
    return table.status, [seat.user_id for seat in table.taken.values()]


def _without(table: Table, user_id: int) -> Table:
    if (number := table.seat_of(user_id)) is None:
        return table
    return table.with_seat(number, replace(table.seat(number), name=FORGOTTEN, user_id=None))


def _seat_choosing_privately(before: Table, after: Table) -> int | None:
    """The seat that has picked a first discard or played ahead, if that is all: nobody else is shown it."""
    if after.game is before.game and after.version > before.version:
        for number, seat in before.taken.items():
            now = after.seats[number] or seat
            chosen = replace(seat, picked=now.picked, ahead=now.ahead)
            if chosen != seat and replace(before.with_seat(number, chosen), version=after.version) == after:
                return number
    return None
