"""Which event someone means when they name none. Where more than one is plausible, they are asked."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from bot.events.formats.kinds import FORMATS
from bot.events.model import EventPlan, Stage
from bot.events.storing import load_plan
from bot.runtime.clock import Now
from bot.runtime.durations import HOUR
from bot.tables.setup import Pace
from db import Database, Row, event_lists

MOST_LISTED = 100
# People are entered, and an event is started, some time before its hour.
SOON_SECONDS = 3 * HOUR
# Results may come the next morning.
JUST_FINISHED_SECONDS = 24 * HOUR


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


# What a command can act on, the likeliest first. Statuses in one group are as likely as each other.
Purpose = tuple[tuple[EventStatus, ...], ...]

STARTING: Purpose = ((EventStatus.WAITING,), (EventStatus.TO_COME,))
PLANNING: Purpose = ((EventStatus.WAITING, EventStatus.TO_COME), (EventStatus.RUNNING,))
ENTERING: Purpose = ((EventStatus.RUNNING,), (EventStatus.WAITING,), (EventStatus.TO_COME,))
SCORING: Purpose = ((EventStatus.RUNNING,), (EventStatus.JUST_FINISHED,), (EventStatus.FINISHED,))
LOOKING: Purpose = (
    (EventStatus.RUNNING,),
    (EventStatus.WAITING, EventStatus.JUST_FINISHED),
    (EventStatus.TO_COME,),
    (EventStatus.FINISHED, EventStatus.CALLED_OFF),
)


def plausible(events: Sequence[Brief], purpose: Purpose, channel_id: int) -> list[Brief]:
    """The likeliest of the channel where it was asked, and any elsewhere that are likelier still."""
    in_channel = [event for event in events if channel_id in (event.channel_id, event.thread_id)]
    here, anywhere = _likeliest(in_channel, purpose), _likeliest(events, purpose)
    if not here:
        return anywhere
    return here + [event for event in anywhere if _rank(event, purpose) < _rank(here[0], purpose)]


def _likeliest(events: Sequence[Brief], purpose: Purpose) -> list[Brief]:
    found: list[Brief] = []
    for statuses in purpose:
        these = [event for event in events if event.status in statuses]
        if EventStatus.FINISHED in statuses:
            return found or these[:1]
        found += these
        if not all(map(_runs_for_days, found)):
            break
    return found


def _runs_for_days(event: Brief) -> bool:
    """Such an event is always running, so that says little about whether it is meant."""
    slow = event.plan.setup.pace is Pace.RELAXED or not FORMATS[event.plan.kind].together
    return slow and event.status is EventStatus.RUNNING


def _rank(event: Brief, purpose: Purpose) -> int:
    return next(rank for rank, statuses in enumerate(purpose) if event.status in statuses)


class Listings:
    """Each list has the open events first, and then those that ended last."""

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
