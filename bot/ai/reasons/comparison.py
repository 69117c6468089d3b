"""Two choices side by side, and what is at stake between them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from bot.ai.formats import point_sign
from bot.ai.options import SLIP, Option
from bot.ai.stakes import LINE_TO_HOME, Aim, needs_for
from bot.rules import View

HOME_STRAIGHT = 20  # holes: with so few to go, what each side needs is part of the reason


@dataclass(frozen=True)
class Comparison:
    view: View
    better: Option
    worse: Option

    @cached_property
    def leads(self) -> dict[Aim, float]:
        """By how much the better choice is likelier to reach each aim."""
        better, worse = self.better, self.worse
        return {
            Aim.WIN: better.chance - worse.chance,
            Aim.SKUNK: better.skunk - worse.skunk,
            Aim.ESCAPE: worse.skunked - better.skunked,
        }

    @cached_property
    def aim(self) -> Aim:
        """The aim to explain: the win, unless the better choice is better only for a skunk."""
        if self.leads[Aim.WIN] >= min(SLIP, self.better.worth - self.worse.worth) * 0.999:
            return Aim.WIN
        return max((Aim.SKUNK, Aim.ESCAPE), key=self.leads.__getitem__)

    @property
    def wants_points(self) -> bool:
        return point_sign(self.view.rules) > 0

    @cached_property
    def needs(self) -> tuple[int, int]:
        """What this side needs in the race for the aim, and what the nearest other side does."""
        rules, seat = self.view.rules, self.view.seat
        assert seat is not None
        to_home = [rules.target_of(side) - score for side, score in enumerate(self.view.scores)]
        needs = [*needs_for(self.aim, to_home, rules.side_of(seat))]
        return needs.pop(rules.side_of(seat)), min(needs)

    @property
    def near_the_end(self) -> bool:
        return min(self.needs) <= HOME_STRAIGHT

    @property
    def our_goal(self) -> str:
        return "to escape" if self.aim is Aim.ESCAPE else "to go out"

    @property
    def their_goal(self) -> str:
        return "to escape" if self.aim is Aim.SKUNK else "to go out"

    @property
    def opening(self) -> str:
        """A first sentence that says the skunk is at stake, or "" if the reason is about the win."""
        if self.aim is Aim.WIN:
            return ""
        line = self.view.rules.target - LINE_TO_HOME
        goal = f"hold them under {line}" if self.aim is Aim.SKUNK else f"reach {line}"
        if self.leads[Aim.WIN] <= -SLIP:
            return f"A skunk is worth a little more risk of losing: {goal}."
        return f"What matters here is the skunk: {goal}."


def sentences(*parts: str) -> str:
    return " ".join(part for part in parts if part)


def listed(items: Sequence[str], word: str = "and") -> str:
    *most, last = items
    return f"{', '.join(most)} {word} {last}" if most else last
