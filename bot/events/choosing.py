"""Which event someone means when they name none. Where more than one is plausible, they are asked."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from bot.events.formats.kinds import FORMATS
from bot.events.model import Plan, Stage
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


class Standing(Enum):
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
    standing: Standing
    plan: Plan
    starts_at: float | None
    ended_at: float | None


# What a command can act on, the likeliest first. Standings in one group are as likely as each other.
Purpose = tuple[tuple[Standing, ...], ...]

STARTING: Purpose = ((Standing.WAITING,), (Standing.TO_COME,))
PLANNING: Purpose = ((Standing.WAITING, Standing.TO_COME), (Standing.RUNNING,))
ENTERING: Purpose = ((Standing.RUNNING,), (Standing.WAITING,), (Standing.TO_COME,))
SCORING: Purpose = ((Standing.RUNNING,), (Standing.JUST_FINISHED,), (Standing.FINISHED,))
LOOKING: Purpose = (
    (Standing.RUNNING,),
    (Standing.WAITING, Standing.JUST_FINISHED),
    (Standing.TO_COME,),
    (Standing.FINISHED, Standing.CALLED_OFF),
)


def plausible(events: Sequence[Brief], purpose: Purpose, channel_id: int) -> list[Brief]:
    """The likeliest of the channel where it was asked, and any elsewhere that are likelier still."""
    here = _likeliest([one for one in events if channel_id in (one.channel_id, one.thread_id)], purpose)
    anywhere = _likeliest(events, purpose)
    if not here:
        return anywhere
    return here + [one for one in anywhere if _rank(one, purpose) < _rank(here[0], purpose)]


def _likeliest(events: Sequence[Brief], purpose: Purpose) -> list[Brief]:
    found: list[Brief] = []
    for standings in purpose:
        these = [one for one in events if one.standing in standings]
        if Standing.FINISHED in standings:
            return found or these[:1]
        found += these
        if not all(map(_runs_for_days, found)):
            break
    return found


def _runs_for_days(event: Brief) -> bool:
    """Such an event is always running, so that says little about whether it is meant."""
    slow = event.plan.setup.pace is Pace.RELAXED or not FORMATS[event.plan.kind].together
    return slow and event.standing is Standing.RUNNING


def _rank(event: Brief, purpose: Purpose) -> int:
    return next(rank for rank, standings in enumerate(purpose) if event.standing in standings)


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
        stored = {name: row[name] for name in Brief._fields if name not in ("standing", "plan")}
        return Brief(**stored, standing=self._standing(row), plan=load_plan(row["plan"]))

    def _standing(self, row: Row) -> Standing:
        match Stage(row["stage"]):
            case Stage.RUNNING:
                return Standing.RUNNING
            case Stage.ENTRY:
                soon = (row["starts_at"] or 0) < self._now() + SOON_SECONDS
                return Standing.WAITING if soon else Standing.TO_COME
            case Stage.FINISHED:
                lately = row["ended_at"] > self._now() - JUST_FINISHED_SECONDS
                return Standing.JUST_FINISHED if lately else Standing.FINISHED
            case Stage.CANCELLED:
                return Standing.CALLED_OFF
