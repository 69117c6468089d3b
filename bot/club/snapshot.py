"""All that a club has stored, read once and indexed for planning an import."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date

from bot.club import nights
from bot.club.filing import Filing
from bot.club.model import ClubNight, NightCard
from bot.players.directory import Directory
from bot.players.erasing import WasErased
from bot.players.people import Person

# Game points, games won and spread.
Figures = tuple[int, ...]


class ClubSnapshot:
    """`members` are the accounts that are on the server's boards and not on its roster."""

    def __init__(
        self,
        directory: Directory,
        members: Sequence[Person],
        club_nights: Sequence[ClubNight],
        filing: Filing,
        was_erased: WasErased,
    ) -> None:
        self.directory = directory
        self.members = members
        self.filing = filing
        self.was_erased = was_erased
        self.nights = {night.id: night for night in club_nights if night.has_scorecards}
        # By night, and then by person.
        self.cards: dict[int, dict[int, NightCard]] = {}
        self._on: defaultdict[date, list[ClubNight]] = defaultdict(list)
        self._holders: defaultdict[tuple[date, Figures], list[int]] = defaultdict(list)
        self._made: defaultdict[tuple[int, Figures], list[ClubNight]] = defaultdict(list)
        for night in self.nights.values():
            self._on[night.day].append(night)
            self.cards[night.id] = nights.cards_by_person(night, directory.person_of)
            for person_id, held in self.cards[night.id].items():
                if held.figures:
                    self._holders[night.day, held.figures].append(held.player_id)
                    self._made[person_id, held.figures].append(night)

    def nights_on(self, day: date) -> list[ClubNight]:
        return self._on.get(day, [])

    def people_on(self, day: date) -> set[int]:
        return {person_id for night in self.nights_on(day) for person_id in self.cards[night.id]}

    def holders(self, day: date, figures: Figures) -> list[int]:
        """The `player_id` of each card that has these figures on a date."""
        return self._holders.get((day, figures), [])

    def nights_with(self, person_id: int, figures: Figures) -> list[ClubNight]:
        """The nights on which a person made a card with these figures."""
        return self._made.get((person_id, figures), [])
