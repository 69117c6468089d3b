"""Skill ratings that allow for the luck of the cards. `benchmarks/ratings.py` fits and checks them."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from openskill.models import BradleyTerryFull

PROVISIONAL_GAMES = 10
# How much of one game is luck. The library's default, about 4, suits games of nearly pure skill.
BETA = 25.0

_MU, _SIGMA = 25.0, 25 / 3
# Skill may drift by this much a game, so that an old rating never freezes.
_DRIFT = 0.25
_START, _POINTS_A_MU = 1500, 10


class Skill(NamedTuple):
    mu: float = _MU
    sigma: float = _SIGMA
    games: int = 0

    @property
    def rating(self) -> int:
        return round(_START + (self.mu - _MU) * _POINTS_A_MU)

    def moved_to(self, rating: int) -> "Skill":
        return self._replace(mu=self.mu + (rating - self.rating) / _POINTS_A_MU)


Side = Sequence[Skill]


@cache
def _model(beta: float) -> "BradleyTerryFull":
    # Imported here to save memory, since games with the computer do not need it.
    from openskill.models import BradleyTerryFull

    # The default gamma damps what each game teaches, which with so large a beta keeps ratings jumpy.
    return BradleyTerryFull(mu=_MU, sigma=_SIGMA, beta=beta, tau=_DRIFT, gamma=lambda *_, **__: 1.0)


def after_game(own: Side, member: int, rivals: Iterable[Side], *, won: bool, beta: float = BETA) -> Skill:
    """The skill of one member of a side that beat, or lost to, each of the rival sides."""
    before, using = own[member], _model(beta)
    mu, sigma = before.mu, before.sigma
    for rival in rivals:
        # The model adds up a side's skills, so a captain who plays alone against two stands for two.
        size = max(len(own), len(rival))
        even = ([*side] * (size // len(side)) for side in (own, rival))
        sides = [[using.rating(skill.mu, skill.sigma) for skill in side] for side in even]
        after = using.rate(sides, ranks=[0, 1] if won else [1, 0])[0][member]
        mu += after.mu - before.mu
        sigma *= after.sigma / before.sigma
    return Skill(mu, sigma, before.games + 1)
