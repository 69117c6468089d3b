"""What differs between the screens of each kind of event."""

from abc import ABC, abstractmethod

from bot.services.tournaments.model import Tournament
from bot.ui.delivery.screen import Block
from bot.ui.screens.events.words import Scene


class Layout(ABC):
    @abstractmethod
    def length(self, event: Tournament) -> str:
        """Like "9 games each"."""

    @abstractmethod
    def how_to_enter(self, event: Tournament) -> str:
        """The small print of the post before the start."""

    @abstractmethod
    def pages(self, event: Tournament) -> int: ...

    @abstractmethod
    def page(self, scene: Scene, number: int) -> list[Block]:
        """A page of the standings, counted from 0."""

    @abstractmethod
    def summary(self, scene: Scene) -> list[Block]:
        """The standings on the event's post."""

    @abstractmethod
    def around(self, scene: Scene, side: int, room: int) -> list[Block]:
        """The part of the standings that concerns one side, in about `room` lines."""

    @abstractmethod
    def page_of(self, event: Tournament, side: int) -> int: ...

    @abstractmethod
    def podium(self, event: Tournament) -> list[Block]: ...

    @abstractmethod
    def standing(self, event: Tournament, side: int) -> str:
        """Where one side stands or finished, like "3rd of 9, with 13/6 +44"."""
