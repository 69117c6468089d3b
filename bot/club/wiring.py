"""The parts of the club, and what they listen to."""

from bot.club.changes import RosterChanges
from bot.club.honours import Honours, ZoneOf
from bot.club.imports import Imports
from bot.club.roster import Roster
from bot.club.seasons import Seasons
from bot.events.store import EventStore
from bot.runtime.wiring import Runtime
from db.club import players


class Club:
    def __init__(self, runtime: Runtime, events: EventStore, zone_of: ZoneOf) -> None:
        db = runtime.db
        self.honours = Honours(db, events, zone_of)
        self.roster = Roster(db)
        self.changes = RosterChanges(db, events, self.honours)
        self.seasons = Seasons(db)
        self.imports = Imports(db, runtime.workers, zone_of, runtime.now)
        events.on_save.append(self.honours.event_saved)
        # Before the standings, which would otherwise keep a second row for the person in closed seasons.
        runtime.erasers.of_people.insert(0, self.changes.forget)
        runtime.erasers.add(server=players.erase_server)
        runtime.erasers.of_restored_guests.append(self.changes.erase_guests_again)
