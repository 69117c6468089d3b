"""Faults that the bot once had, which can be put back one at a time to see that the model catches each."""

from unittest import mock

from bot.events.formats import qualifiers
from bot.events.results import scoring
from bot.events.results.finisher import Commit
from bot.events.scheduling import progress
from bot.runtime.durations import HOUR


def finished_knockout_never_reopens():
    follow = progress.follow
    return mock.patch.object(
        progress, "follow", lambda event, clock: follow(event, clock) if event.open else event
    )


def qualifiers_ignore_corrections():
    fill = qualifiers.fill
    return mock.patch.object(
        qualifiers, "fill", lambda event, *line: event if event.entrants else fill(event, *line)
    )


def two_hours_forfeit_a_real_board():
    def deadline(event, fixture):
        return fixture.clock.paired_on + 2 * HOUR if event.plan.real_boards and event.live else None

    return mock.patch.object(scoring, "absence_deadline", deadline)


def table_outlives_an_organisers_entry():
    return mock.patch.object(Commit, "end_tables")


FAULTS = (
    table_outlives_an_organisers_entry,
    finished_knockout_never_reopens,
    qualifiers_ignore_corrections,
    two_hours_forfeit_a_real_board,
)
