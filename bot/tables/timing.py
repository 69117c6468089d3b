"""How long a table waits, and what it does when time is up."""

import math
from dataclasses import replace
from typing import NamedTuple

from bot.rules import Call, Phase, apply
from bot.runtime.durations import DAY, HOUR, MINUTE
from bot.tables import seating
from bot.tables.model import Lateness, Status, Table
from bot.tables.policy import Late
from bot.tables.setup import Pace


class Allowance(NamedTuple):
    """Seconds. A turn runs through `remind`, `grace` and `abandon`, one after another."""

    lobby: float
    remind: float
    grace: float
    abandon: float
    muggins: float


ALLOWANCES = {
    Pace.LIVE: Allowance(15 * MINUTE, 2 * MINUTE, MINUTE, 30 * MINUTE, 30),
    Pace.RELAXED: Allowance(DAY, 20 * HOUR, 4 * HOUR, 3 * DAY, HOUR),
}
# Someone who plays only computers keeps nobody waiting, so is not reminded.
ALONE = {Pace.LIVE: DAY, Pace.RELAXED: 4 * DAY}
# After the reminder at an event's table, a player who stays away this long forfeits.
FORFEIT = {Pace.LIVE: 3 * MINUTE, Pace.RELAXED: 2 * DAY}
# Telling a player of their turn takes a moment. A delay up to this share of their time is not made up.
_USUAL_DELAY = 0.05


def with_clock_set(before: Table | None, after: Table, now: float) -> Table:
    """The table with its clock set for whoever it now waits for."""
    if not after.open or after.sealed:
        return replace(after, lateness=Lateness.ON_TIME, due_at=None)
    if before is not None and _turn(before) == _turn(after):
        return after
    return _started(after, Lateness.ON_TIME, now)


def expire(table: Table, now: float, unix_time: float = 0, told_for: float = math.inf) -> Table:
    """The table after its deadline, or unchanged before it. `now` is on the table clock.

    Only the seconds for which the awaited players have been told of their move count against them.
    """
    if table.due_at is None or table.due_at > now:
        return table
    if table.status is Status.LOBBY:
        return seating.cancel(table, "Nobody filled the seats in time.")
    if not table.awaited:
        return table
    if back_at := max(table.seat(seat).holiday_until or 0 for seat in table.awaited):
        # When the holiday ends, the turn's time starts again.
        wait = min(DAY, max(back_at - unix_time, MINUTE))
        return replace(seating.end_holidays(table, unix_time), due_at=now + wait)
    if told_for < (allowed := _allowed(table)) * (1 - _USUAL_DELAY):
        return replace(table, due_at=now + allowed - told_for)
    if table.game.phase is Phase.MUGGINS:
        game = table.game
        for seat in table.awaited:
            game = apply(game, Call(seat))
        return replace(table, game=game)
    last_chance = Lateness.REMINDED if table.policy.late is Late.FORFEIT else Lateness.OVERDUE
    if table.lateness is last_chance or _alone(table):
        return seating.abandon(table)
    return _started(table, Lateness(table.lateness + 1), now)


def grace(table: Table) -> float:
    """The seconds from a reminder until a late player can lose their seat, or at an event the game."""
    return (
        FORFEIT[table.setup.pace] if table.policy.late is Late.FORFEIT else ALLOWANCES[table.setup.pace].grace
    )


def time_left(table: Table, now: float) -> float | None:
    """The seconds until the awaited players' time is up, if a clock is running."""
    if table.due_at is None or any(table.seat(seat).holiday_until for seat in table.awaited):
        return None
    if table.lateness is Lateness.OVERDUE:
        return 0
    reminder_first = table.status is Status.PLAYING and table.game.phase is not Phase.MUGGINS
    if reminder_first and table.lateness is Lateness.ON_TIME and not _alone(table):
        return table.due_at - now + grace(table)
    return table.due_at - now


def _started(table: Table, lateness: Lateness, now: float) -> Table:
    table = replace(table, lateness=lateness) if lateness is not table.lateness else table
    return replace(table, due_at=now + _allowed(table))


def _allowed(table: Table) -> float:
    """The seconds allowed for the table's current wait: lobby, muggins, turn, grace or abandonment."""
    allowance = ALLOWANCES[table.setup.pace]
    if table.status is Status.LOBBY:
        return allowance.lobby
    if table.game.phase is Phase.MUGGINS:
        return allowance.muggins
    if table.lateness is Lateness.ON_TIME:
        return ALONE[table.setup.pace] if _alone(table) else allowance.remind
    return grace(table) if table.lateness is Lateness.REMINDED else allowance.abandon


def _alone(table: Table) -> bool:
    """Whether one person plays only computers. Never true if the bot paired them, as others wait on it."""
    return not table.policy.paired and sum(seat.sitting for seat in table.taken.values()) == 1


def _turn(table: Table) -> tuple[object, ...]:
    """A value that changes when the clock should restart. One player's discard or pass leaves it."""
    game = table.game
    together = game.phase in (Phase.DISCARD, Phase.MUGGINS)
    playing = tuple(seat.automatic for seat in table.taken.values()) if game.phase is not Phase.NEW else ()
    away = tuple(bool(table.seat(seat).holiday_until) for seat in table.awaited)
    return game.deal, game.phase, playing, any(away), None if together else len(game.events)
