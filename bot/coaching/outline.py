"""A review as its screens need it: a few figures for each decision, small enough to keep while it is read."""

from typing import NamedTuple

from bot.ai import Moment, Option, review
from bot.rules import Game

COSTLIEST = 3


class ReviewPage(NamedTuple):
    """A page of a review: a decision, by the cards then held, or else a whole hand, or else the summary."""

    deal: int = 0
    held: int = 0

    @property
    def order(self) -> tuple[int, bool, int]:
        """A sort key. A hand's own page comes before its decisions."""
        return self.deal, bool(self.held), -self.held


class Step(NamedTuple):
    place: ReviewPage
    discard: bool
    chosen: Option
    better: Option

    @property
    def cost(self) -> float:
        return self.better.worth - self.chosen.worth

    @property
    def is_slip(self) -> bool:
        return self.better.beats(self.chosen)


class Outline(NamedTuple):
    """What the screens need of a `Review`, under the same field names."""

    seat: int
    steps: tuple[Step, ...]
    moments: tuple[Moment, ...]
    gave_up: float
    was_given: float
    estimate: bool

    @property
    def costliest(self) -> list[Step]:
        return sorted((step for step in self.steps if step.is_slip), key=lambda step: -step.cost)[:COSTLIEST]

    def before(self, place: ReviewPage) -> ReviewPage | None:
        return next((step.place for step in self.steps[::-1] if step.place.order < place.order), None)

    def after(self, place: ReviewPage, *, slip: bool = False) -> ReviewPage | None:
        later = (step for step in self.steps if step.place.order > place.order)
        return next((step.place for step in later if step.is_slip or not slip), None)

    def chances_over(self, deal: int) -> tuple[float, float]:
        """The chance of winning before a hand and after it."""
        start = next(moment for moment in self.moments if moment.deal == deal)
        end = next((moment for moment in self.moments if moment.deal > deal), self.moments[-1])
        return start.chance, end.chance


def outline(game: Game, seat: int) -> Outline:
    """Review a game from one seat, and keep only what its screens need. This runs in a worker."""
    whole = review(game, seat)
    steps = tuple(
        Step(
            ReviewPage(choice.view.deal, len(choice.view.hand)),
            choice.view.starter is None,
            choice.chosen,
            choice.better,
        )
        for choice in whole.choices
    )
    return Outline(seat, steps, whole.moments, whole.gave_up, whole.was_given, whole.estimate)
