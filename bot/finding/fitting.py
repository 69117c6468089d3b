"""Who is free to play, and whom they may be paired with."""

from typing import NamedTuple

from bot.finding.search import Outcome, Search
from bot.players.preferences import Preferences
from bot.runtime.bans import Bans
from bot.runtime.clock import Now
from bot.runtime.durations import DAY, HOUR
from bot.runtime.limits import TABLES_PER_PERSON
from bot.runtime.places import OPEN_CLUB
from bot.tables.finder import Finder
from bot.tables.model import Table
from bot.tables.setup import Pace
from db import Database
from db.finding import conduct, searches

# After a game is left before its first discard, the two are kept apart for this long.
APART_SECONDS = HOUR
# Two who have a relaxed game together get another once one of them has waited this long for anyone else.
OTHERS_FIRST_SECONDS = DAY


class Avoided(NamedTuple):
    """Whom a person is not paired with just now, apart from blocks."""

    # Opponents from games that were called off, each with the time when they may be paired again.
    called_off: dict[int, float]
    playing_already: set[int]

    @property
    def everyone(self) -> set[int]:
        return self.playing_already | self.called_off.keys()


class Fitting:
    def __init__(self, db: Database, finder: Finder, now: Now, bans: Bans) -> None:
        self._db = db
        self._finder = finder
        self._preferences = Preferences(db)
        self._now = now
        self._bans = bans

    async def obstacle(self, user_id: int, pace: Pace) -> Outcome | None:
        """What keeps a person from starting a game at this pace."""
        if self._bans.has(user_id):
            return Outcome.STOPPED
        tables = await self._finder.seated(user_id)
        if pace is Pace.LIVE and any(map(is_live_between_people, tables)):
            return Outcome.PLAYING
        if sum(table.origin is None for table in tables) >= TABLES_PER_PERSON:
            return Outcome.FULL
        if pace is Pace.RELAXED and await self._preferences.holiday_until(user_id, self._now()):
            return Outcome.HOLIDAY
        return None

    async def avoided(self, search: Search) -> Avoided:
        left = await conduct.called_off(self._db, OPEN_CLUB, search.user_id, self._now() - APART_SECONDS)
        tables = await self._finder.seated(search.user_id) if search.pace is Pace.RELAXED else []
        games = [table for table in tables if table.begun and table.setup.pace is Pace.RELAXED]
        return Avoided(
            {other_id: ended_at + APART_SECONDS for other_id, ended_at in left.items()},
            {user_id for table in games for user_id in table.people} - {search.user_id},
        )

    async def best_for(self, search: Search, avoided: Avoided) -> Search | None:
        now = self._now()
        values = search._asdict() | {"user": search.user_id, "now": now}
        if row := await searches.best_fit(self._db, values, avoided.everyone):
            return Search.from_row(row)
        # Nobody new fits, so try the people with whom they already have a game.
        if avoided.playing_already and (row := await searches.best_fit(self._db, values, avoided.called_off)):
            other = Search.from_row(row)
            return other if now >= min(search.began_at, other.began_at) + OTHERS_FIRST_SECONDS else None
        return None

    def next_change(self, search: Search, avoided: Avoided) -> float:
        """When to look at an unpaired search again: when it expires, or when someone stops being avoided."""
        times = [search.began_at + OTHERS_FIRST_SECONDS, *avoided.called_off.values()]
        return min([search.ends_at, *(time for time in times if time > self._now())])


def is_live_between_people(table: Table) -> bool:
    return table.begun and table.setup.pace is Pace.LIVE and len(table.people) > 1
