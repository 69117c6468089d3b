"""What waits for one person, across the features."""

from typing import NamedTuple

from bot.coaching.drills import Drills
from bot.daily.today import Today, Todays
from bot.finding.search import Search
from bot.finding.searching import Searching
from bot.tables.finder import Finder
from bot.tables.model import Table


class Waiting(NamedTuple):
    # The most pressing first.
    turns: list[Table]
    challenges: list[Table]
    searches: list[Search]
    today: Today | None
    # The number of their last game, if it has a mistake to try again.
    slip_game: int | None

    @property
    def anything(self) -> bool:
        unplayed = self.today and self.today.unplayed
        return any((self.turns, self.challenges, self.searches, unplayed, self.slip_game))


class Agenda:
    def __init__(self, finder: Finder, searching: Searching, todays: Todays, drills: Drills) -> None:
        self._finder = finder
        self._searching = searching
        self._todays = todays
        self._drills = drills

    async def of(self, user_id: int, guild_id: int | None = None) -> Waiting:
        """The dailies are that server's, or with no `guild_id` the person's own: see `Todays.of`."""
        return Waiting(
            await self._finder.awaiting(user_id),
            await self._finder.invitations(user_id),
            await self._searching.standing(user_id),
            await self._todays.of(user_id, guild_id),
            await self._drills.game_of_last_slip(user_id),
        )
