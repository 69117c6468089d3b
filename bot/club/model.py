"""A club's players, and what they have earned."""

from datetime import date
from typing import NamedTuple, Self

from bot.events.cards import Card
from db import Row

# A season from before the server's first is numbered by the year in which it began.
FIRST_YEAR = 1900


class Player(NamedTuple):
    """A guest has no `user_id`. The name is other people's text: escape it."""

    id: int
    name: str
    user_id: int | None = None

    @property
    def board_id(self) -> int:
        """What stands for an account on the club board."""
        return self.user_id or -self.id


class Earned(NamedTuple):
    """What one event, or one imported card, gave a player. Only a night has a `card`."""

    season: int
    day: date
    player_id: int
    card: Card | None
    plus: int | None = None
    import_id: int | None = None
    event_id: int | None = None
    entrant: int | None = None
    club_points: int = 0
    title: bool = False
    slam: bool = False

    @classmethod
    def from_row(cls, row: Row) -> Self:
        season, day, player_id, points, won, spread, games, *rest = row
        card = None if points is None else Card(points, won, spread, games)
        return cls(season, date.fromisoformat(day), player_id, card, *rest)

    def to_row(self, guild_id: int) -> tuple[object, ...]:
        card = self.card[:4] if self.card else (None,) * 4
        return guild_id, self.season, self.day.isoformat(), self.player_id, *card, *self[4:]


def season_name(season: int) -> str:
    return f"Season {season}" if season < FIRST_YEAR else f"Season {season}–{(season + 1) % 100:02}"


def full_date(day: date) -> str:
    return f"{day.day} {day:%b %Y}"


def in_order(season: int) -> tuple[bool, int]:
    """A key that sorts seasons from the earliest."""
    return season < FIRST_YEAR, season
