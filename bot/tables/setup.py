"""How a table is set up: what a player or a server asks for, and what that comes to."""

import json
from dataclasses import asdict, dataclass
from enum import StrEnum
from functools import lru_cache
from typing import Self

from bot.rules import Counting, Rules, Variant
from bot.rules.errors import BadOptions
from bot.rules.match import LENGTHS, GameOutcome
from bot.rules.variants import DEFINITIONS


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
    earlier: tuple[GameOutcome, ...] = ()
    # Points' advantage for side 0, or if negative for the other sides.
    head_start: int = 0
    # Each side's score before the first deal, in place of the variant's.
    scores: tuple[int, ...] | None = None
    # The game stops, with no winner, after this many deals.
    deals: int | None = None
    # True if a match goes to the most games won. False only in old matches, decided by game points.
    by_games: bool = True
    # Asked for as five-card for four, which is what pub leagues call the ordinary pairs game to 61.
    pub_doubles: bool = False
    # Whether it is in a DM that nobody but its players can see.
    private: bool = False
    # False in games older than the rating against the computer, whose hints were not recorded.
    rates_against_computer: bool = True

    def has_head_start(self, side: int) -> bool:
        """Whether the head start's points go to this side. In lowball they burden the side not favoured."""
        return (side == 0) == ((self.head_start > 0) != self.rules.definition.first_out_loses)

    def opening_scores(self, dealer: int) -> tuple[int, ...]:
        return self.scores or tuple(
            score + abs(self.head_start) * self.has_head_start(side)
            for side, score in enumerate(self.rules.opening_scores(dealer))
        )


@lru_cache(maxsize=256)
def dump_setup(setup: Setup) -> str:
    return json.dumps(asdict(setup), separators=(",", ":"))


@lru_cache(maxsize=256)
def load_setup(text: str) -> Setup:
    values = json.loads(text)
    rules = values["rules"]
    rules |= {"variant": Variant(rules["variant"]), "counting": Counting(rules["counting"])}
    earlier = tuple(
        GameOutcome(o["winner"], tuple(o["scores"]), tuple(o["skunks"])) for o in values["earlier"]
    )
    values["scores"] = values.get("scores") and tuple(values["scores"])
    values.setdefault("by_games", False)
    values.setdefault("rates_against_computer", False)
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
    skunks: bool | None = None
    head_start: int | None = None
    # `mine`, `theirs` or `cut`, as said by whoever opens the table.
    first_crib: str | None = None
    # The role that an open lobby pings, or 0 for none.
    ping_role: int | None = None

    def chosen(self) -> dict[str, int | str]:
        return {name: value for name, value in asdict(self).items() if value is not None}

    def over(self, defaults: Self) -> Self:
        """Fill the gaps in these choices from `defaults`, skipping any that conflicts with a choice."""
        chosen, values = self.chosen(), defaults.chosen()
        if self.teams:
            chosen.setdefault("players", 4)
        players = chosen.get("players")
        if self.variant not in (None, Variant.STANDARD):
            for name in ("players", "teams", "target"):
                values.pop(name, None)
            if not DEFINITIONS[Variant(self.variant)].self_counting:
                values.pop("counting", None)
        usual = DEFINITIONS[Variant(defaults.variant or Variant.STANDARD)]
        if (
            players not in (None, *usual.players)
            or self.target not in (None, *usual.targets)
            or (self.counting not in (None, Counting.AUTO) and not usual.self_counting)
        ):
            values.pop("variant", None)
        if players not in (None, 4):
            values.pop("teams", None)
        return type(self)(**values | chosen)  # type: ignore[arg-type]

    def resolve(self) -> Setup:
        """The `Setup` that these choices describe. Raises `BadOptions` if they make no game."""
        if (best_of := self.best_of or 1) not in LENGTHS:
            raise BadOptions("A match is best of 3, 5 or 7.")
        setup = Setup(
            self._rules(),
            Pace(self.pace or Pace.LIVE),
            best_of,
            bool(self.hints),
            bool(self.posts),
            bool(self.threads),
            first_dealer={"mine": 0, "theirs": 1}.get(self.first_crib or ""),
            head_start=self.head_start or 0,
            pub_doubles=self._pub_doubles,
        )
        _check_head_start(setup)
        return setup

    @property
    def _pub_doubles(self) -> bool:
        four = self.players == 4 or (self.players is None and bool(self.teams))
        return self.variant == Variant.FIVE_CARD and four and self.teams is not False

    def _rules(self) -> Rules:
        variant, counting = (
            Variant(self.variant or Variant.STANDARD),
            Counting(self.counting or Counting.AUTO),
        )
        usual = DEFINITIONS[variant]
        players = self.players or (4 if self.teams else usual.players[0])
        target = self.target or usual.targets[0]
        if self._pub_doubles:
            if target != usual.targets[0]:
                raise BadOptions("Five-card doubles is to 61. For pairs to 121, leave out `variant`.")
            variant = Variant.STANDARD
        partners = players == 4 if self.teams is None else self.teams
        muggins = counting is Counting.MUGGINS
        return Rules(players, partners, target, variant, counting, self.skunks is not False, muggins)


def _check_head_start(setup: Setup) -> None:
    rules = setup.rules
    room = min(
        rules.target_of(side) - score
        for dealer in range(rules.players)
        for side, score in enumerate(setup.opening_scores(dealer))
    )
    if room < 1:
        most = abs(setup.head_start) + room - 1
        raise BadOptions(f"That head start would end the game. Here it can be {most} at most.")
