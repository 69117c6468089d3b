"""A search for an opponent, and how long each part of it lasts."""

from enum import StrEnum
from typing import NamedTuple, Self

from bot.runtime.durations import DAY, MINUTE
from bot.tables.setup import Pace
from db import Row

SEARCH_SECONDS = {Pace.LIVE: 30 * MINUTE, Pace.RELAXED: 7 * DAY}
# Someone who has not tapped for `PRESENT_SECONDS` is asked to press Play within `ANSWER_SECONDS`.
PRESENT_SECONDS = MINUTE
ANSWER_SECONDS = 2 * MINUTE


class Outcome(StrEnum):
    """Why a search ended. The values are stored."""

    PAIRED = "paired"
    STOPPED = "stopped"
    EXPIRED = "expired"
    # Play was not pressed in time.
    MISSED = "missed"
    UNREACHABLE = "unreachable"
    # Its owner began a live game with a person.
    PLAYING = "playing"
    HOLIDAY = "holiday"
    # Its owner has as many tables as one person may.
    FULL = "full"
    RESTORED = "restored"


class Search(NamedTuple):
    """A row of `searches`, whose migration explains each field."""

    id: int
    # 0 once its owner has been erased.
    user_id: int
    hash: str
    pace: Pace
    rating: int
    began_at: float
    ends_at: float
    waited: bool = False
    held_for: int | None = None
    held_until: float | None = None
    ready: bool = False
    outcome: Outcome | None = None
    game_id: int | None = None
    channel_id: int | None = None
    note_id: int | None = None
    question_id: int | None = None
    question_until: float | None = None
    version: int = 0

    @classmethod
    def from_row(cls, row: Row) -> Self:
        stored = cls(*(row[field] for field in cls._fields))
        outcome = Outcome(stored.outcome) if stored.outcome else None
        return stored._replace(user_id=stored.user_id or 0, pace=Pace(stored.pace), outcome=outcome)

    @property
    def asked(self) -> bool:
        """Whether an opponent is waiting for its owner to press Play."""
        return self.held_for is not None and not self.ready


class SearchesChanged(NamedTuple):
    """Some search has messages to bring up to date, or is to be looked at sooner."""


class NobodyFound(NamedTuple):
    """A new search has to wait."""

    search: Search
