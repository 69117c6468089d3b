"""A drill as it stands: the question, the answer so far, and how its owner has been doing."""

from dataclasses import dataclass, field
from enum import StrEnum

from bot.ai import Mistake
from bot.coaching.counting import HandToCount
from bot.coaching.decisions import Decision
from bot.coaching.puzzles import Puzzle
from bot.coaching.stock import LEVELS
from bot.rules import Cards, View

RIGHT_ANSWERS_A_LEVEL = 2
TOP_STEP = RIGHT_ANSWERS_A_LEVEL * len(LEVELS) - 1


class DrillKind(StrEnum):
    """A kind of drill. Buttons name one by its position here."""

    DISCARD = "discard"
    COUNT = "count"
    MISTAKES = "mistakes"


@dataclass(frozen=True, slots=True)
class NewDiscard:
    puzzle: Puzzle
    level: int

    @property
    def view(self) -> View:
        return self.puzzle.view


@dataclass(frozen=True, slots=True)
class OldChoice:
    """A decision from one of the person's games: what they saw, and what they chose then."""

    decision: Decision
    view: View
    chosen: Cards
    caption: str


Question = NewDiscard | HandToCount | OldChoice


@dataclass(frozen=True, slots=True)
class DrillTally:
    """How a person is doing at one drill. The field names are stored."""

    answers: int = 0
    right: int = 0
    streak: int = 0
    # In discarding: progress up the levels, and the id of the last puzzle seen at each.
    step: int = 0
    seen: list[int] = field(default_factory=lambda: [0] * len(LEVELS))
    # In counting: how many more times each feature that was missed must be got right.
    owed: dict[str, int] = field(default_factory=dict)

    @property
    def level(self) -> int:
        return self.step // RIGHT_ANSWERS_A_LEVEL


@dataclass(frozen=True, slots=True)
class Drill:
    kind: DrillKind
    # Names the question on its buttons. It is random, so no button fits a question that it was not made for.
    token: int
    question: Question
    history: DrillTally
    # Places in the hand, or in `CALLS`.
    taps: tuple[int, ...] = ()
    answered: bool = False
    # The coach's verdict on the answer. A counting drill has none.
    judged: Mistake | None = None

    @property
    def right(self) -> bool:
        if isinstance(self.question, HandToCount):
            return not self.question.miscounts(self.taps)
        return self.judged is not None and not self.judged.is_slip
