"""The parts of events, and what they listen to."""

from functools import partial

from bot.coaching.wiring import Coaching
from bot.delivery.members import Asker
from bot.delivery.wiring import Delivery
from bot.events.formats.qualifiers import Qualifiers, SeasonSeeds
from bot.events.formats.secrecy import Secrecy
from bot.events.listings import EventStatus, Listings
from bot.events.player_changes import PlayerChanges
from bot.events.results.correcting import Corrections
from bot.events.results.finisher import Finisher
from bot.events.results.recording import ResultRecorder
from bot.events.results.reporting import Reporting
from bot.events.scheduling.runner import Runner
from bot.events.scheduling.scheduler import EventStepped, Scheduler, SweepDue
from bot.events.service import EventService
from bot.events.store import EventStore
from bot.events.ui.driver import EventDriver
from bot.events.ui.members import drop_paired_outsiders
from bot.events.ui.messages import EventMessages
from bot.events.ui.scenes import Scenes
from bot.players.preferences import Preferences
from bot.runtime.wiring import Runtime
from bot.standings.wiring import Standings
from bot.tables.wiring import Tables
from db import events as rows


class Events:
    driver: EventDriver

    def __init__(
        self, runtime: Runtime, tables: Tables, standings: Standings, coaching: Coaching, seeds: SeasonSeeds
    ) -> None:
        self._runtime = runtime
        db, clock, now = runtime.db, runtime.clock, runtime.now
        self.store = store = EventStore(db, runtime.notices, now)
        qualifiers = Qualifiers(store, seeds)
        results, records = standings.results, ResultRecorder(store, standings.results, qualifiers, now)
        finisher = Finisher(db, store, records, results, tables.service, clock, runtime.pause)
        self.runner = runner = Runner(
            db, store, finisher, qualifiers, tables.service, tables.opener, runtime.bans, clock, now
        )
        self.scheduler = Scheduler(db, runner, runtime.notices, clock, now)
        self.service = EventService(db, store, finisher, qualifiers, clock, now)
        self.corrections = Corrections(finisher, results, tables.service, clock, now)
        self.reporting = Reporting(finisher, standings.reports, results, clock)
        self.listings = Listings(db, now)
        self.secrecy = Secrecy(db, store)
        self.scenes = Scenes(db, self.runner, standings.reports, clock, now)
        self.player_changes = changes = PlayerChanges(store, finisher, runner, clock)
        runtime.erasers.add(before=changes.leave_all, person=changes.forget, server=rows.forget_server)
        runtime.on_restore.append(self.secrecy.take_up_backup)
        tables.store.on_finish.append(finisher.table_finished)
        coaching.coach.guards.append(self.secrecy.withhold_advice)
        coaching.coach.play_guards.append(self.secrecy.withhold_advice)

    def connect(self, delivery: Delivery, preferences: Preferences) -> None:
        notices, scheduler = self._runtime.notices, self.scheduler
        messages = EventMessages(delivery, self.service, self.scenes, preferences, self._runtime.now)
        self.driver = EventDriver(self.service, self.runner, scheduler, self.scenes, messages)
        asker = Asker(delivery.sender, delivery.client.get_guild)
        self.runner.before_dealing.append(partial(drop_paired_outsiders, asker, self.service))
        notices.subscribe(EventStepped, self.driver.stepped)
        sweeps = delivery.add_job("events", scheduler.sweep)
        notices.subscribe(SweepDue, lambda due: sweeps.wake_in(due.seconds))
        # Stop stepping events before the tables close, or a step could open one more table.
        delivery.on_close[:0] = scheduler.close, self.driver.close

    async def redraw_called_off(self, guild_id: int) -> None:
        """When the bot is invited back, edit the posts that it could not reach once it was removed."""
        for event in await self.listings.of_server(guild_id):
            if event.status is EventStatus.CALLED_OFF:
                self.scheduler.wake(event.id)
