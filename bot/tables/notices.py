"""What the tables announce after a commit."""

from typing import NamedTuple

from bot.tables.model import Table


class TableChanged(NamedTuple):
    """A table was saved. `before` is None for a new table."""

    before: Table | None
    table: Table


class PlayersLate(NamedTuple):
    """The awaited players are due a reminder."""

    table: Table


class PlayerUnreached(NamedTuple):
    """Discord refused the DM that would have told a stranger of their new game."""

    game_id: int
    user_id: int


class TableBroken(NamedTuple):
    """A game in play cannot be read."""

    game_id: int
    reason: str


class DeadlineSet(NamedTuple):
    """A table needs attention in this many seconds."""

    seconds: float
