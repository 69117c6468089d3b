"""What is kept of a review. This runs in a worker, so only a few figures come back to the bot."""

from dataclasses import dataclass, field

from bot.ai import Review, review_all
from bot.coaching.habits import Habit, habit_of
from bot.rules import Game

# A decision is worth practising if it cost this much of the chance of winning.
COSTLY = 0.01
MISTAKES_A_GAME = 5


@dataclass(frozen=True, slots=True)
class Findings:
    """One seat's game. The defaults are those of a game that cannot be judged."""

    discards: int = 0
    discard_loss: float = 0
    plays: int = 0
    play_loss: float = 0
    luck: float | None = None
    # How often each habit showed, and what it cost in all.
    habits: dict[Habit, tuple[int, float]] = field(default_factory=dict)
    # The deal, the number of cards held and the cost of each.
    mistakes: tuple[tuple[int, int, float], ...] = ()


def find(game: Game) -> list[Findings]:
    """Review a game, and return the findings for each seat."""
    return [summarise(review) for review in review_all(game)]


def summarise(review: Review) -> Findings:
    discards = [choice.chance_lost for choice in review.choices if choice.view.starter is None]
    plays = [choice.chance_lost for choice in review.choices if choice.view.starter is not None]
    slips = sorted((choice for choice in review.choices if choice.is_slip), key=lambda slip: -slip.cost)
    habits: dict[Habit, tuple[int, float]] = {}
    for slip in slips:
        if habit := habit_of(slip):
            times, cost = habits.get(habit, (0, 0.0))
            habits[habit] = (times + 1, round(cost + slip.chance_lost, 4))
    mistakes = tuple(
        (slip.view.deal, len(slip.view.hand), slip.cost)
        for slip in slips[:MISTAKES_A_GAME]
        if slip.cost >= COSTLY
    )
    return Findings(len(discards), sum(discards), len(plays), sum(plays), review.luck, habits, mistakes)
