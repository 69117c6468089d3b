"""Who may sit down, open a table or be challenged: the limits that span tables."""

from bot.players.preferences import Preferences
from bot.runtime.clock import Now
from bot.runtime.durations import MINUTE
from bot.runtime.errors import Refused
from bot.runtime.limits import TABLES_PER_PERSON, TABLES_PER_SERVER, Throttle
from bot.tables.finder import Finder
from bot.tables.model import Presence, Table
from bot.tables.policy import Counts
from bot.tables.setup import Pace
from db import Database
from db.tables import games


class AlreadySeated(Refused):
    def __init__(self, table: Table) -> None:
        super().__init__(
            f"You already have a seat at a live table here, in game {table.id}. Finish it or leave it first. "
            "Games with `pace:relaxed` can run side by side."
        )
        self.table = table


class Admission:
    """An event's tables count towards none of these limits."""

    def __init__(self, db: Database, finder: Finder, now: Now) -> None:
        self._db = db
        self._finder = finder
        self._preferences = Preferences(db)
        self._now = now
        self._openings = Throttle(now, burst=10, seconds_each=30)
        # Unanswered challenges: from one person to another, and to one person from anybody.
        self._asked_by_one = Throttle(now, burst=3, seconds_each=60 * MINUTE)
        self._asked_by_all = Throttle(now, burst=6, seconds_each=15 * MINUTE)

    async def require_seat(self, user_id: int, table: Table) -> None:
        if clash := await self._clashes(user_id, table):
            raise AlreadySeated(clash)
        if await self._at_most_tables(user_id, table):
            raise Refused(
                f"You are at {TABLES_PER_PERSON} tables, which is the most. "
                "Finish or resign one first: `/cribbage games` lists them."
            )

    async def has_room(self, user_id: int, table: Table) -> bool:
        return not (await self._clashes(user_id, table) or await self._at_most_tables(user_id, table))

    async def require_opening(self, host_id: int, table: Table) -> None:
        """Raises `Refused` unless this new table may open, with everyone whom it invites able to accept."""
        await self.require_seat(host_id, table)
        invited = [s.user_id for s in table.taken.values() if s.presence is Presence.INVITED and s.user_id]
        for user_id in invited:
            if reason := await self._cannot_accept(user_id, table):
                raise Refused(f"I have not asked, because <@{user_id}> {reason}.")
        in_server = table.policy.counts is Counts.IN_SERVER
        if in_server and len(await games.open_in(self._db, table.guild_id)) >= TABLES_PER_SERVER:
            raise Refused(
                f"This server has {TABLES_PER_SERVER} tables open. Try again when one has finished."
            )
        if wait := self._openings.charge(host_id):
            raise Refused(f"You are opening tables very quickly. Try again in {wait} seconds.")
        for user_id in invited:
            if wait := self._asked_by_one.charge(_pair(host_id, user_id)) or self._asked_by_all.charge(
                user_id
            ):
                raise Refused(
                    f"<@{user_id}> has had several challenges that they did not take up. Ask again in "
                    f"{-(-wait // MINUTE)} min, or open a table that anyone can join with `/cribbage start`."
                )

    def accepted(self, user_id: int, table: Table) -> None:
        """A challenge that was taken up was welcome, and counts against nobody."""
        self._asked_by_all.forgive(user_id)
        for seat in table.taken.values():
            self._asked_by_one.forgive(_pair(seat.user_id or 0, user_id))

    async def _cannot_accept(self, user_id: int, table: Table) -> str | None:
        if await self._clashes(user_id, table):
            return "is at a live table here. Wait for it to end, or add `pace:relaxed`"
        if await self._at_most_tables(user_id, table):
            return "has as many games as one person can. Try again when they have finished one"
        if table.can_pause and (until := await self._preferences.holiday_until(user_id, self._now())):
            return f"is on holiday until <t:{until:.0f}:D>. Try again then"
        return None

    async def _others(self, user_id: int, table: Table) -> list[Table]:
        seated = await self._finder.seated(user_id)
        return [other for other in seated if other.id != table.id and other.origin is None]

    async def _clashes(self, user_id: int, table: Table) -> Table | None:
        """The person's other live table there. One with only computers is in the way only of its like."""
        for other in await self._others(user_id, table) if table.setup.pace is Pace.LIVE else ():
            here = other.setup.pace is Pace.LIVE and table.channel_id in (other.channel_id, other.thread_id)
            if here and (_alone(table) or not _alone(other)):
                return other
        return None

    async def _at_most_tables(self, user_id: int, table: Table) -> bool:
        return len(await self._others(user_id, table)) >= TABLES_PER_PERSON


def _alone(table: Table) -> bool:
    """Whether one person has it to themselves, with computers in the other seats."""
    return sum(seat is None or seat.level is None for seat in table.seats) == 1


def _pair(asker: int, asked: int) -> int:
    return asker << 64 | asked
