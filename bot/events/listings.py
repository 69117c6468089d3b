"""A server's events in brief, and which of them are recent enough to be meant without their number."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from bot.events.model import EventPlan, Stage
from bot.events.storing import load_plan
from bot.runtime.clock import Now
from bot.runtime.durations import DAY, HOUR
from db import Database, Row, event_lists

MOST_LISTED = 100
# People are entered, and an event is started, some time before its hour.
SOON_SECONDS = 3 * HOUR
# Results may still be entered the next morning.
JUST_FINISHED_SECONDS = 24 * HOUR
# Under a week, so that one weekly night has dropped out when the next begins.
RECENT_SECONDS = 6 * DAY


class EventStatus(Enum):
    RUNNING = auto()
    # It has no time to start, or its time is near or past.
    WAITING = auto()
    TO_COME = auto()
    JUST_FINISHED = auto()
    FINISHED = auto()
    CALLED_OFF = auto()


class Brief(NamedTuple):
    id: int
    tag: int
    guild_id: int
    channel_id: int
    thread_id: int | None
    status: EventStatus
    plan: EventPlan
    starts_at: float | None
    ended_at: float | None

    @property
    def open(self) -> bool:
        return self.status in (EventStatus.RUNNING, EventStatus.WAITING, EventStatus.TO_COME)

    @property
    def finished(self) -> bool:
        return self.status in (EventStatus.JUST_FINISHED, EventStatus.FINISHED)


def current(events: Sequence[Brief], now: float) -> list[Brief]:
    """The events that a command can mean when it names none. None of them counts as likelier than another.

    They are those that are open or ended lately, and the last to finish.
    """
    last = next((event for event in events if event.finished), None)
    since = now - RECENT_SECONDS
    return [event for event in events if event.open or (event.ended_at or 0) > since or event is last]


class Listings:
    """Lists of events. Each has the open ones first, and then those that ended most recently."""

    def __init__(self, db: Database, now: Now) -> None:
        self._db = db
        self._now = now

    async def of_server(self, guild_id: int) -> list[Brief]:
        return [self._brief(row) for row in await event_lists.of_server(self._db, guild_id, MOST_LISTED)]

    async def of_person(self, user_id: int) -> list[Brief]:
        return [self._brief(row) for row in await event_lists.of_person(self._db, user_id, MOST_LISTED)]

    def _brief(self, row: Row) -> Brief:
        stored = {name: row[name] for name in Brief._fields if name not in ("status", "plan")}
        return Brief(**stored, status=self._status(row), plan=load_plan(row["plan"]))

    def _status(self, row: Row) -> EventStatus:
        match Stage(row["stage"]):
            case Stage.RUNNING:
                return EventStatus.RUNNING
            case Stage.ENTRY:
                soon = (row["starts_at"] or 0) < self._now() + SOON_SECONDS
                return EventStatus.WAITING if soon else EventStatus.TO_COME
            case Stage.FINISHED:
                lately = row["ended_at"] > self._now() - JUST_FINISHED_SECONDS
                return EventStatus.JUST_FINISHED if lately else EventStatus.FINISHED
            case Stage.CANCELLED:
                return EventStatus.CALLED_OFF
