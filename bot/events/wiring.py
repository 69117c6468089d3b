"""The parts of events, and what they listen to."""

from bot.coaching.wiring import Coaching
from bot.delivery.wiring import Delivery
from bot.events.choosing import Listings
from bot.events.runner import Runner
from bot.events.scorer import Scorer
from bot.events.secrecy import Secrecy
from bot.events.service import EventService
from bot.events.store import EventStore, EventTouched
from bot.events.ui.driver import EventDriver
from bot.events.ui.messages import EventMessages
from bot.events.ui.scenes import Scenes
from bot.players.preferences import Preferences
from bot.runtime.wiring import Runtime
from bot.standings.reports import ReportChanged
from bot.standings.wiring import Standings
from bot.tables.notices import TableBroken, TableChanged
from bot.tables.wiring import Tables
from db import events as rows


class Events:
    driver: EventDriver

    def __init__(self, runtime: Runtime, tables: Tables, standings: Standings, coaching: Coaching) -> None:
        self._runtime = runtime
        db, clock, now = runtime.db, runtime.clock, runtime.now
        self.store = store = EventStore(db, runtime.notices, now)
        self.runner = Runner(db, store, tables.service, tables.opener, tables.operations, clock, now)
        self.service = service = EventService(db, store, self.runner, tables.operations, clock, now)
        self.scorer = Scorer(db, store, tables.store, standings.results, clock, runtime.pause)
        self.listings = Listings(db, now)
        self.secrecy = Secrecy(db, store)
        self.scenes = Scenes(db, self.runner, standings.reports, clock, now)
        runtime.erasers.add(before=service.leave_all, person=service.forget, server=rows.forget_server)
        runtime.on_restore.append(self.secrecy.take_up_backup)
        standings.results.on_remove.append(
            lambda tx, guild_id, user_id, _: service.withdraw_in(tx, user_id, guild_id)
        )
        coaching.coach.guards.append(self.secrecy.withhold_advice)
        coaching.coach.play_guards.append(self.secrecy.withhold_advice)

    def connect(self, delivery: Delivery, preferences: Preferences) -> None:
        clock, now, notices = self._runtime.clock, self._runtime.now, self._runtime.notices
        messages = EventMessages(delivery, self.service, self.scenes, preferences, now)
        self.driver = driver = EventDriver(self.service, self.runner, self.scenes, messages, clock, now)
        notices.subscribe(EventTouched, driver.touched)
        notices.subscribe(TableChanged, driver.table_changed)
        notices.subscribe(TableBroken, driver.table_broken)
        notices.subscribe(ReportChanged, driver.report_changed)
        delivery.jobs.append(driver.job)
        # Before the tables close, or a step could open one more.
        delivery.on_close.insert(0, driver.close)
