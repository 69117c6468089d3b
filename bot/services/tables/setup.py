"""How a table is set up: what a player or a server asks for, and what that comes to."""

import json
from dataclasses import asdict, dataclass
from enum import StrEnum
from functools import lru_cache
from typing import Self

from bot.rules import Counting, Rules, Variant
from bot.rules.errors import BadOptions
from bot.rules.match import LENGTHS, Outcome


class Pace(StrEnum):
    LIVE = "live"
    RELAXED = "relaxed"


@dataclass(frozen=True, slots=True)
class Setup:
    rules: Rules
    pace: Pace = Pace.LIVE
    best_of: int = 1
    hints: bool = False
    posts: bool = False
    threads: bool = False
    # Set in a rematch, which has no cut.
    first_dealer: int | None = None
    # The match's games before this one.
    earlier: tuple[Outcome, ...] = ()
    # Points' advantage for side 0, or if negative for the other sides.
    head_start: int = 0
    # Each side's score before the first deal, in place of the variant's.
    scores: tuple[int, ...] | None = None
    # The game stops, with no winner, after this many deals.
    deals: int | None = None


@lru_cache(maxsize=256)
def dump_setup(setup: Setup) -> str:
    return json.dumps(asdict(setup), separators=(",", ":"))


@lru_cache(maxsize=256)
def load_setup(text: str) -> Setup:
    values = json.loads(text)
    rules = values["rules"]
    rules |= {"variant": Variant(rules["variant"]), "counting": Counting(rules["counting"])}
    earlier = tuple(Outcome(o["winner"], tuple(o["scores"]), tuple(o["skunks"])) for o in values["earlier"])
    values["scores"] = values.get("scores") and tuple(values["scores"])
    return Setup(**values | {"rules": Rules(**rules), "pace": Pace(values["pace"]), "earlier": earlier})


@dataclass(frozen=True, slots=True)
class Options:
    """Choices for a game, where `None` leaves one to the server's defaults and then to ours."""

    players: int | None = None
    teams: bool | None = None
    target: int | None = None
    pace: str | None = None
    counting: str | None = None
    variant: str | None = None
    best_of: int | None = None
    hints: bool | None = None
    posts: bool | None = None
    threads: bool | None = None

    def chosen(self) -> dict[str, int | str]:
        return {name: value for name, value in asdict(self).items() if value is not None}

    def over(self, defaults: Self) -> Self:
        """These choices, then the defaults. A default gives way to a choice that it cannot be played with."""
        chosen, values = self.chosen(), defaults.chosen()
        if self.teams:
            chosen.setdefault("players", 4)
        players = chosen.get("players")
        if self.variant == Variant.FIVE_CARD:
            for name in ("players", "teams", "target"):
                values.pop(name, None)
        if players not in (None, 2) or self.target == 121:
            values.pop("variant", None)
        if players not in (None, 4):
            values.pop("teams", None)
        return type(self)(**values | chosen)  # type: ignore[arg-type]

    def resolve(self) -> Setup:
        """Raises `BadOptions` for choices that make no game."""
        variant = Variant(self.variant or Variant.STANDARD)
        players = self.players or (4 if self.teams else 2)
        partners = players == 4 if self.teams is None else self.teams
        target = self.target or (61 if variant is Variant.FIVE_CARD else 121)
        rules = Rules(players, partners, target, variant, Counting(self.counting or Counting.AUTO))
        if (best_of := self.best_of or 1) not in LENGTHS:
            raise BadOptions("A match is best of 3, 5 or 7.")
        pace = Pace(self.pace or Pace.LIVE)
        return Setup(rules, pace, best_of, bool(self.hints), bool(self.posts), bool(self.threads))
