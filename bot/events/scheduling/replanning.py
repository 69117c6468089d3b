"""Moving, skipping and changing an event that has been posted. Its entries and its series are kept."""

from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from bot.events import entry
from bot.events.formats.kinds import format_of
from bot.events.model import Event, EventPlan, Stage, StopReason
from bot.events.scheduling import progress, series
from bot.runtime.durations import DAY
from bot.runtime.errors import Refused
from bot.runtime.starts.reading import MOST_DAYS_AHEAD, Start


class Changes(NamedTuple):
    """An organiser's edits. None leaves a field alone. A `start` moves a whole series only with `every`."""

    start: Start | None = None
    name: str | None = None
    games: int | None = None
    every: str | None = None


def with_rule(plan: EventPlan, every: str, first_at: float) -> EventPlan:
    first = series.local_day(first_at, plan.zone)
    if (rule := series.read_rule(every, first)) is None:
        return replace(plan, repeats=False)
    if plan.for_qualifiers:
        raise Refused("A knockout for qualifiers is played once. Leave out `every` and `repeat`.")
    if not rule.nths and rule.weekday == first.weekday():
        # The day is then that of the first event, wherever that is moved to.
        rule = rule._replace(weekday=None)
    return replace(plan, repeats=True, every=str(rule))


def edit(event: Event, changes: Changes, now: float) -> Event:
    entry.require_open(event)
    start, name, games, every = changes
    if event.stage is Stage.RUNNING and (start or games not in (None, event.plan.games)):
        raise Refused("It has started, so only its name and how often it comes back can change.")
    before = _anchored(event)
    plan = replace(before, name=name or before.name, games=before.games if games is None else games)
    if start and plan.repeats and plan.first_at and every is None:
        plan = replace(plan, first_at=_stands_for(plan, plan.first_at, start.at))
    elif start:
        plan = replace(plan, first_at=start.at, zone=start.zone)
    if every is not None:
        plan = with_rule(plan, every, plan.first_at or now)
    format_of(event).check(plan)
    starts_at = start.at if start else event.starts_at
    return event if (plan, starts_at) == (before, event.starts_at) else _revised(event, plan, starts_at, now)


def skip(event: Event, now: float) -> Event:
    """Put a series' event off to the series' next time."""
    entry.require_open(event)
    if event.stage is Stage.RUNNING:
        raise Refused("It has started, so it cannot be skipped. `/cribbage-event end` stops it.")
    if not (event.plan.repeats and event.starts_at):
        raise Refused("It has no next date to skip to. Give it one with `/cribbage-event edit`.")
    starts_at = series.following(_anchored(event), max(now, event.starts_at))
    if starts_at > now + MOST_DAYS_AHEAD * DAY:
        raise Refused(f"An event can be set up {MOST_DAYS_AHEAD} days ahead at most. End the series instead.")
    return _revised(event, replace(event.plan, first_at=starts_at), starts_at, now)


def call_off_one(event: Event) -> Event:
    """Call off one event, and let its series go on."""
    entry.require_open(event)
    return progress.end(event, StopReason.CALLED_OFF)


def _anchored(event: Event) -> EventPlan:
    """The plan with `first_at` set to this event's regular time in its series, before any move."""
    if event.revised_at or not event.starts_at:
        return event.plan
    return replace(event.plan, first_at=event.starts_at)


def _stands_for(plan: EventPlan, usual: float, moved_to: float) -> float:
    """Which of its series' times a moved night replaces: `usual`, unless it is moved onto or past another."""
    day = series.local_day(moved_to, plan.zone)
    if moved_to < usual:
        return min(usual, next(series.times(plan, usual, moved_to)))
    passed = takewhile(lambda at: series.local_day(at, plan.zone) <= day, series.times(plan, usual, usual))
    return max(passed, default=usual)


def _revised(event: Event, plan: EventPlan, starts_at: float | None, now: float) -> Event:
    if starts_at != event.starts_at:
        event = replace(event, starts_at=starts_at, overdue_on=None, due_on=None)
    return replace(event, plan=plan, revised_at=now, revised_for=len(event.entrants))
