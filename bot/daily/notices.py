"""What the dailies announce."""

from typing import NamedTuple

from bot.daily.day import Day


class DailyDue(NamedTuple):
    """A day must be closed, or a post sent or edited, in this many seconds."""

    seconds: float


class AttemptRanked(NamedTuple):
    """Someone has finished one of this day's challenges in time for the boards."""

    day: Day


class PuzzleDealt(NamedTuple):
    """A day has taken one of the spare discard puzzles."""


class ParWanted(NamedTuple):
    """Someone has begun a Square whose result is to show its par."""
