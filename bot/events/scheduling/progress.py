"""An event's life from entry to its end, as a pure function of what is stored and the time."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from bot.events import entry
from bot.events.formats.kinds import format_of
from bot.events.model import Entrant, Event, FixtureState, Stage, StopReason
from bot.events.results import scoring
from bot.events.scheduling import series
from bot.players.people import Player
from bot.runtime.durations import DAY, HOUR
from bot.runtime.errors import Refused
from bot.tables.model import Table

# An event with no time to start is called off after this long with nobody joining.
IDLE_DAYS = 30
# Stopped games are played again, so without a cap a fault that stops every game would loop for ever.
_MOST_VOID_GAMES_EACH = 20
# Nobody chose to end the event there, so whoever happened to be ahead has not won it.
_ACCIDENTS = (
    StopReason.CHANNEL_GONE,
    StopReason.BOT_REMOVED,
    StopReason.TOO_MANY_STOPPED,
    StopReason.RESTORED,
)
_NO_WINNER = (*_ACCIDENTS, StopReason.SERVER_BANNED)
# These close the event's tables too, and leave nowhere to post the next of its series.
_PLACE_LOST = (StopReason.CHANNEL_GONE, StopReason.BOT_REMOVED, StopReason.SERVER_BANNED)


def join(event: Event, player: Player, clock: float) -> tuple[Event, Entrant]:
    after, entrant = entry.enter(event, player)
    if after is event:
        return event, entrant
    if event.stage is Stage.RUNNING:
        after = format_of(event).admit(after.with_entrant(entrant.number, free_on=clock), entrant)
    return replace(after, active_on=clock), after.entrant(entrant.number)


def start(event: Event, ratings: Mapping[int, int], now: float, clock: float) -> Event:
    entry.require_open(event)
    if event.stage is Stage.RUNNING:
        raise Refused("That event has already started. `/cribbage event` shows how it stands.")
    event = format_of(event).start(event, ratings, now, clock)
    plan = replace(event.plan, first_at=event.plan.first_at or now)
    return replace(event, stage=Stage.RUNNING, plan=plan, started_at=now, overdue_on=None, due_on=None)


def end(event: Event, why: StopReason) -> Event:
    """Stop an event where it stands. Unfinished games count for nobody."""
    if not event.open:
        return event
    for fixture in event.under_way:
        event = event.with_fixture(fixture.number, state=FixtureState.VOID)
    if why in _PLACE_LOST and format_of(event).sealed:
        # A hand whose table closed just before the event was cut short too, and must not be excused.
        for fixture in event.fixtures:
            if not (fixture.score or fixture.voided_after):
                event = event.with_fixture(fixture.number, game_id=None)
    counts = why not in _NO_WINNER and format_of(event).has_podium(event)
    return replace(event, stage=Stage.FINISHED if counts else Stage.CANCELLED, stopped=why)


def end_for_good(event: Event, why: StopReason) -> Event:
    """End an event, with no other to follow it next week."""
    return replace(end(event, why), plan=replace(event.plan, repeats=False))


def lost_its_series(event: Event) -> bool:
    return event.plan.repeats and event.stopped in _PLACE_LOST


def called_off_by_accident(event: Event) -> bool:
    return event.stage is Stage.CANCELLED and event.stopped in _ACCIDENTS


def can_still_count(event: Event) -> bool:
    """Whether an accident called it off, with enough played for an organiser to count it as it stood."""
    return called_off_by_accident(event) and format_of(event).has_podium(event)


def misdated(first_at: float | None, starts_at: float, now: float) -> bool:
    """Whether an event of a series was made while the date was wrong, and so is far ahead."""
    return starts_at > max(now, first_at or starts_at) + 37 * DAY


def await_start(event: Event, ratings: Mapping[int, int], now: float, clock: float) -> Event:
    """Start an event whose time has come.

    One that is long overdue, after an outage or by a wrong date, would deal to people who are not there.
    So it waits for the organiser, and is called off only after a while on the table clock.
    """
    if not format_of(event).together and now >= (event.starts_at or now):
        return start(event, ratings, now, clock)
    if event.starts_at is None:
        due_on = event.active_on + IDLE_DAYS * DAY
        if due_on <= clock:
            return end_for_good(event, StopReason.NEVER_STARTED)
        return replace(event, due_on=due_on)
    if event.plan.first_at and misdated(event.plan.first_at, event.starts_at, now):
        return replace(event, starts_at=series.following(event.plan, now))
    if now < event.starts_at:
        return replace(event, overdue_on=None, due_on=None)
    grace = HOUR if event.live else 3 * DAY
    if now < event.starts_at + grace:
        with suppress(Refused):
            return start(event, ratings, now, clock)
    overdue_on = clock if event.overdue_on is None else event.overdue_on
    if (due_on := overdue_on + max(grace, DAY)) <= clock:
        return end(event, StopReason.TOO_FEW if len(event.present) < 2 else StopReason.NEVER_STARTED)
    return replace(event, overdue_on=overdue_on, due_on=due_on)


def follow(event: Event, clock: float) -> Event:
    """Work an event out again after a correction. It reopens if it must, unless someone had ended it."""
    form = format_of(event)
    if event.stage is Stage.ENTRY or not event.fixtures:
        return event
    if event.open or (form.reopens and not event.stopped):
        # If the next of its series has been made, that one carries the series on.
        plan = replace(event.plan, repeats=event.plan.repeats and not event.next_id)
        return play_on(replace(event, stage=Stage.RUNNING, plan=plan), clock, {})
    event = form.recounted(event, clock)
    if event.stopped in _NO_WINNER and not form.reopens:
        return event
    if form.has_podium(event):
        return replace(event, stage=Stage.FINISHED)
    return replace(event, stage=Stage.CANCELLED) if form.reopens else event


def play_on(event: Event, clock: float, tables: Mapping[int, Table]) -> Event:
    stopped = sum(game.state is FixtureState.VOID and not game.score for game in event.fixtures)
    if stopped > _MOST_VOID_GAMES_EACH * len(event.entrants):
        return end(event, StopReason.TOO_MANY_STOPPED)
    event = entry.end_breaks_due(scoring.forfeit_absent(event, clock), clock)
    event = format_of(event).advance(event, clock, tables)
    if not event.open:
        played = format_of(event).has_podium(event)
        return event if played else replace(event, stage=Stage.CANCELLED, stopped=StopReason.NOTHING_PLAYED)
    deadlines = [event.due_on, *(scoring.absence_deadline(event, fixture) for fixture in event.under_way)]
    return replace(event, due_on=min((due for due in deadlines if due is not None), default=None))
