"""What a person does with their searches: begin one, answer for one, stop one, and see how it stands."""

from statistics import median
from typing import NamedTuple

from bot.finding.fitting import Fitting
from bot.finding.pairing import Pairing
from bot.finding.search import SEARCH_SECONDS, Outcome, Search
from bot.players.open_club import OpenClub
from bot.players.people import Person
from bot.runtime.durations import DAY
from bot.runtime.errors import Refused
from bot.runtime.limits import TABLES_PER_PERSON, Throttle
from bot.runtime.places import OPEN_CLUB
from bot.runtime.text import moment
from bot.runtime.wiring import Runtime
from bot.standings.rating import Skill
from bot.tables.setup import Pace
from db import blocks, players
from db.finding import conduct, searches
from db.standings import results

# Someone who abandoned `MOST_ABANDONED` of their last `GAMES_JUDGED` games waits a day to search.
MOST_ABANDONED, GAMES_JUDGED = 2, 5
# The waiting screen tells of this many searches, from no further back than this.
RECENT_SEARCHES, RECENT_SECONDS = 20, 30 * DAY
NAMED_SECONDS, KEPT_SECONDS = 7 * DAY, 400 * DAY

_OBSTACLES = {
    Outcome.PLAYING: "You are in a live game with someone. Finish it first: `/cribbage games` opens it.",
    Outcome.FULL: f"You are at {TABLES_PER_PERSON} tables, which is the most. "
    "Finish or resign one first: `/cribbage games` lists them.",
    Outcome.HOLIDAY: "You are on holiday, so a relaxed game would only wait. End it in `/cribbage settings`.",
}


class Queue(NamedTuple):
    """How things stand at one pace, for one person."""

    # The others who are looking. It leaves out anyone across a block, or the number would give that away.
    others: int
    # Of the latest searches that had to wait: how many there were, how many were filled, and how soon.
    recent: int
    filled: int
    median_seconds: float


class Searching:
    def __init__(self, runtime: Runtime, club: OpenClub, fitting: Fitting, pairing: Pairing) -> None:
        self._db, self._now = runtime.db, runtime.now
        self._club = club
        self._fitting = fitting
        self._pairing = pairing
        self._beginnings = Throttle(runtime.now, burst=10, seconds_each=30)

    async def standing(self, user_id: int) -> list[Search]:
        return [Search.from_row(row) for row in await searches.standing(self._db, user_id)]

    async def everyone(self) -> list[Search]:
        """Every search that stands."""
        return [Search.from_row(row) for row in await searches.everyone(self._db)]

    async def get(self, search_id: int) -> Search | None:
        row = await searches.get(self._db, search_id)
        return Search.from_row(row) if row else None

    async def require_free(self, user_id: int, pace: Pace) -> None:
        """Raises `Refused`, with the cause, unless this person may begin a search."""
        if obstacle := await self._fitting.obstacle(user_id, pace):
            raise Refused(_OBSTACLES[obstacle])
        games = await conduct.last_games(self._db, OPEN_CLUB, user_id, GAMES_JUDGED)
        abandoned = [game["ended_at"] for game in games if game["abandoned"]]
        if len(abandoned) >= MOST_ABANDONED and (free_at := abandoned[0] + DAY) > self._now():
            raise Refused(
                f"Your time ran out in {len(abandoned)} of your last {len(games)} open club games, so you "
                f"can search again {moment(free_at)}. Resigning is never held against you. "
                "Until then, `/cribbage start` plays the computer."
            )
        if wait := self._beginnings.charge(user_id):
            raise Refused(f"You are starting searches very quickly. Try again in {wait} seconds.")

    async def begin(self, person: Person, pace: Pace, search_id: int, note: tuple[int, int]) -> bool:
        """Store a search, and pair it if someone fits. False if the person has one already, or has left.

        `note` is the channel and the message of the DM which showed that they can be reached.
        """
        db, now = self._db, self._now()
        self._pairing.note_tap(person.id)
        async with self._pairing.lock:
            searching = any(search.pace is pace for search in await self.standing(person.id))
            if searching or not await self._club.has(person.id):
                return False
            async with db.transaction() as tx:
                player_id = await players.save_account(tx, OPEN_CLUB, *person)
                skill = await results.rating(tx, 1, player_id, results.STANDARD_POOL)
                search = {
                    "id": search_id,
                    "user": person.id,
                    "hash": await blocks.hash_of(tx, person.id),
                    "pace": pace,
                    "rating": Skill(*skill or ()).rating,
                    "now": now,
                    "ends_at": now + SEARCH_SECONDS[pace],
                }
                await searches.add(tx, search | {"channel_id": note[0], "note_id": note[1]})
        await self._pairing.look_now(search_id)
        return True

    async def answer(self, user_id: int, search_id: int, held_until: int, pressed_id: int) -> bool:
        """Press Play. False unless it is in time, for the opponent who was found when the button was made."""
        async with self._pairing.lock:
            search = await self.get(search_id)
            if not (search and search.user_id == user_id and search.asked):
                return False
            if int(search.held_until or 0) != held_until or self._now() > held_until + 1:
                return False
            await self.keep_message(user_id, pressed_id)
            await self._pairing.write(lambda writer: searches.set_ready(writer, search_id))
        await self._pairing.look_now(search_id)
        return True

    async def stop(self, user_id: int, search_id: int, pressed_id: int) -> bool:
        """False if the search had ended already."""
        async with self._pairing.lock:
            search = await self.get(search_id)
            if search is None or search.user_id != user_id or search.outcome:
                return False
            await self.keep_message(user_id, pressed_id)
            await self._pairing.end(user_id, search.pace, Outcome.STOPPED)
        return True

    async def stop_all(self, user_id: int) -> None:
        async with self._pairing.lock:
            await self._pairing.end(user_id, None, Outcome.STOPPED)

    async def keep_message(self, user_id: int, message_id: int) -> None:
        """Detach the pressed message from its search, so that it is not deleted when the search ends."""
        await self._db.write(lambda writer: searches.give_up_message(writer, user_id, message_id))

    async def queue(self, user_id: int, pace: Pace) -> Queue:
        db, now = self._db, self._now()
        asker = {"user": user_id, "hash": await blocks.hash_of(db, user_id), "pace": pace, "now": now}
        recent = await searches.recent_waits(db, pace, now - RECENT_SECONDS, RECENT_SEARCHES)
        waits = [row["seconds"] for row in recent if row["outcome"] == Outcome.PAIRED]
        return Queue(await searches.count_others(db, asker), len(recent), len(waits), median(waits or [0]))

    async def prune(self) -> float:
        now = self._now()
        await self._db.write(lambda writer: searches.prune(writer, now - NAMED_SECONDS, now - KEPT_SECONDS))
        return DAY
