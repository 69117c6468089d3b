"""Who may sit down, open a table or be challenged: the limits that span tables."""

from dataclasses import replace

from bot.players.open_club import OpenClub
from bot.players.preferences import Preferences
from bot.runtime.bans import Bans
from bot.runtime.clock import Now
from bot.runtime.durations import MINUTE
from bot.runtime.errors import Refused
from bot.runtime.limits import TABLES_PER_PERSON, TABLES_PER_SERVER, Throttle
from bot.tables.finder import Finder
from bot.tables.model import Presence, Table
from bot.tables.policy import STRANGERS, Counts
from bot.tables.setup import Pace
from db import Database, blocks
from db.tables import games


class AlreadySeated(Refused):
    def __init__(self, table: Table) -> None:
        super().__init__(
            f"You already have a seat at a live table here, in game {table.id}. Finish it or leave it first. "
            "Games with `pace:relaxed` can run side by side."
        )
        self.table = table


class OwnBlock(Refused):
    def __init__(self, block_id: int) -> None:
        super().__init__("You have blocked that player, so there is no game unless you unblock them.")
        self.block_id = block_id


class Admission:
    """Checks the limits on seats, tables and challenges. An event's tables count towards none."""

    def __init__(self, db: Database, finder: Finder, now: Now, club: OpenClub, bans: Bans) -> None:
        self._db = db
        self._club = club
        self._finder = finder
        self._preferences = Preferences(db)
        self._now = now
        self._bans = bans
        self._openings = Throttle(now, burst=10, seconds_each=30)
        # Unanswered challenges: from one person to another, and to one person from anybody.
        self._asked_by_one = Throttle(now, burst=3, seconds_each=60 * MINUTE)
        self._asked_by_all = Throttle(now, burst=6, seconds_each=15 * MINUTE)

    async def require_seat(self, user_id: int, table: Table) -> None:
        if table.policy is STRANGERS:
            self._club.require_on()
            if not await self._club.has(user_id):
                raise Refused("That is for members of the open club. `/cribbage find` joins it again.")
        for other_id in _people_to_face(table, user_id):
            if block_id := await blocks.find(self._db, user_id, other_id):
                raise OwnBlock(block_id)
        if await self._is_blocked_at(user_id, table):
            raise Refused("I cannot seat you at that table. Open your own with `/cribbage start`.")
        if clash := await self._clashes(user_id, table):
            raise AlreadySeated(clash)
        if await self._at_most_tables(user_id, table):
            raise Refused(
                f"You are at {TABLES_PER_PERSON} tables, which is the most. "
                "Finish or resign one first: `/cribbage games` lists them."
            )

    async def has_room(self, user_id: int, table: Table) -> bool:
        if self._bans.has(user_id):
            return False
        try:
            await self.require_seat(user_id, table)
        except Refused:
            return False
        return True

    async def without_unwanted_invitations(self, host_id: int, table: Table) -> Table:
        """Hide invitations, unknown to the host, from anyone who blocked them, left or is banned."""
        for number, seat in table.taken.items():
            if seat.presence is Presence.INVITED and seat.user_id and not table.continues_match:
                has_left = table.policy is STRANGERS and not await self._club.has(seat.user_id)
                if (
                    has_left
                    or self._bans.has(seat.user_id)
                    or await blocks.find(self._db, seat.user_id, host_id)
                ):
                    table = table.with_seat(number, replace(seat, unasked=True))
        return table

    async def require_opening(self, host_id: int, table: Table) -> None:
        """Raises `Refused` unless this new table may open, with everyone whom it invites able to accept."""
        if self._bans.has(table.guild_id):
            raise Refused("Whoever runs this bot has closed it to that server. Start a game somewhere else.")
        await self.require_seat(host_id, table)
        invited = [s.user_id for s in table.taken.values() if s.presence is Presence.INVITED and s.user_id]
        # A stranger is not linked, and is told nothing of another's games or holidays.
        strangers = table.policy is STRANGERS
        for user_id in () if strangers else invited:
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
                who = "Your opponent" if strangers else f"<@{user_id}>"
                raise Refused(
                    f"{who} has had several challenges that they did not take up. Ask again in "
                    f"{-(-wait // MINUTE)} min, or open a table that anyone can join with `/cribbage start`."
                )

    def accepted(self, user_id: int, table: Table) -> None:
        """Refund an accepted challenge, so that it does not count towards the limits on challenges."""
        self._asked_by_all.forgive(user_id)
        for seat in table.taken.values():
            self._asked_by_one.forgive(_pair(seat.user_id or 0, user_id))

    async def _cannot_accept(self, user_id: int, table: Table) -> str | None:
        if self._bans.has(user_id):
            return "cannot use this bot. Open a table that anyone can join with `/cribbage start`"
        if await self._clashes(user_id, table):
            return "is at a live table here. Wait for it to end, or add `pace:relaxed`"
        if await self._at_most_tables(user_id, table):
            return "has as many games as one person can. Try again when they have finished one"
        if table.can_pause and (until := await self._preferences.holiday_until(user_id, self._now())):
            return f"is on holiday until <t:{until:.0f}:D>. Try again then"
        return None

    async def _is_blocked_at(self, user_id: int, table: Table) -> bool:
        """Whether someone who sits there has blocked this person."""
        sitting = set(table.people).intersection(_people_to_face(table, user_id))
        return any([await blocks.find(self._db, other_id, user_id) for other_id in sitting])

    async def _others(self, user_id: int, table: Table) -> list[Table]:
        seated = await self._finder.seated(user_id)
        return [other for other in seated if other.id != table.id and other.origin is None]

    async def _clashes(self, user_id: int, table: Table) -> Table | None:
        """The person's other live table here. Games against only computers clash only with each other."""
        for other in await self._others(user_id, table) if table.setup.pace is Pace.LIVE else ():
            here = other.setup.pace is Pace.LIVE and table.channel_id in (other.channel_id, other.thread_id)
            if here and (_alone(table) or not _alone(other)):
                return other
        return None

    async def _at_most_tables(self, user_id: int, table: Table) -> bool:
        return len(await self._others(user_id, table)) >= TABLES_PER_PERSON


def _alone(table: Table) -> bool:
    """Whether the table has one person, with computers in all the other seats."""
    return sum(seat is None or seat.level is None for seat in table.seats) == 1


def _people_to_face(table: Table, user_id: int) -> list[int]:
    """The other people at the table, to check for blocks. Empty in mid-match, which a block does not stop."""
    seats = () if table.continues_match else table.taken.values()
    return [seat.user_id for seat in seats if seat.user_id and seat.user_id != user_id]


def _pair(asker: int, asked: int) -> int:
    return asker << 64 | asked
