"""What differs between kinds of event. No method reads the clock or the database."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from bot.ai import Level
from bot.events.formats.cards import Scorecard, line
from bot.events.model import Basis, Entrant, Event, EventPlan, Fixture, FixtureState
from bot.runtime.places import DealSource
from bot.tables import opener
from bot.tables.model import Table
from bot.tables.policy import EVENT, Place
from bot.tables.setup import Setup


class Honour(NamedTuple):
    """What a finished event adds to an entrant's season. Only a night has a `card`."""

    entrant: int
    title: bool = False
    card: Scorecard | None = None
    club_points: int = 0
    slam: bool = False


class Format(ABC):
    title: str
    usual_games: int
    # The computer level that plays a game with no second side.
    computer = Level.MEDIUM
    # Whether entrants play each other. If not, the event needs no start time, thread or breaks.
    together = True
    # Whether its cards and scores are secret until it ends.
    sealed = False
    # Whether a correction can leave a finished event with games to play.
    reopens = False
    # Long enough to read the last show, and to ask for a break, before the next hand comes.
    pauses_between_games = 14

    @abstractmethod
    def check(self, plan: EventPlan) -> None:
        """Refuse a plan that this format cannot run."""

    @abstractmethod
    def start(self, event: Event, ratings: Mapping[int, int], now: float, clock: float) -> Event:
        """Close the entry, or refuse if too few have entered. `ratings` are by user id."""

    @abstractmethod
    def admit(self, event: Event, entrant: Entrant) -> Event:
        """Fit in someone who has joined or come back after the start, or refuse."""

    @abstractmethod
    def advance(self, event: Event, clock: float, tables: Mapping[int, Table]) -> Event:
        """Pair the games that can start, and set `due_on` or finish. `tables` are the open ones, by fixture.

        It may be called at any moment, and changes nothing when called again.
        """

    @abstractmethod
    def honours(self, event: Event) -> list[Honour]: ...

    @abstractmethod
    def places(self, event: Event) -> Mapping[int, int | None]:
        """By entrant, a number for where they finished. It is compared to see whom a correction moved."""

    @abstractmethod
    def caption(self, event: Event, fixture: Fixture, side: int) -> str:
        """What a game is to one of its sides, like "Game 4 of 9". It is stored, so it names nobody."""

    @abstractmethod
    def has_games_left(self, event: Event, side: int) -> bool:
        """Whether a side has a game to finish or to start."""

    def setup(self, event: Event, fixture: Fixture) -> Setup:
        return replace(event.plan.setup, first_dealer=fixture.dealer)

    def place(self, event: Event) -> Place:
        """Where the event's tables open. With no thread they are unlisted, and are seen through **Watch**."""
        thread_id = event.thread_id or None
        return Place(EVENT, event.guild_id, event.channel_id, thread_id, listed=bool(thread_id))

    def deal_source(self, event: Event, fixture: Fixture) -> DealSource:
        return DealSource(opener.new_seed(), f"{event.message_id or event.id}-{fixture.number}")

    def has_result(self, event: Event) -> bool:
        return any(fixture.state is FixtureState.DONE for fixture in event.fixtures)

    def has_podium(self, event: Event) -> bool:
        """Whether enough was played for an event that ends now to be finished, and not called off."""
        return self.has_result(event)

    def export_cells(self, event: Event, fixture: Fixture, at: int) -> dict[str, object]:
        """What a finished game was worth to its first side, 0, or its second, 1."""
        assert fixture.score is not None
        worth = Scorecard() if fixture.score.basis is Basis.WALKOVER else line(fixture.score, at)
        return {"game_points": worth.points, "spread": worth.spread, "won": int(fixture.score.winner == at)}

    def recounted(self, event: Event, clock: float) -> Event:
        """The event without the games that its earlier results no longer lead to."""
        return event

    def has_room_for(self, event: Event, fixture: Fixture) -> bool:
        """Whether a voided game can be given a result again."""
        return True
