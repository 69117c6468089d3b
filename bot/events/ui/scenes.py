"""Gathering what an event's screens show beside the event itself."""

from bot.events.model import Event
from bot.events.scheduling.runner import Runner
from bot.events.ui.words import Scene
from bot.runtime.clock import Now, TableClock
from bot.standings.reports import Reports
from db import Database


class Scenes:
    def __init__(self, db: Database, runner: Runner, reports: Reports, clock: TableClock, now: Now) -> None:
        self._db = db
        self._runner = runner
        self._reports = reports
        self._clock = clock
        self._now = now

    async def of(self, event: Event) -> Scene:
        zero = self._now() - self._clock.read()
        if not event.plan.real_boards:
            return Scene(event, zero, tables=await self._runner.tables_of(event.id))
        pending = await self._reports.pending(self._db, event.guild_id, event.id)
        waiting = {fixture.number for fixture in event.under_way}
        by_game = {report.event.number: report for report in pending if report.event}
        return Scene(
            event, zero, reports={number: by_game[number] for number in by_game if number in waiting}
        )
