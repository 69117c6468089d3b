"""What decided between two choices: each cause's share of the gap between their chances, largest first."""

from collections.abc import Mapping
from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

from bot.ai.formats import point_sign
from bot.ai.reasons.comparison import Comparison
from bot.ai.simple import is_ours
from bot.ai.suits import SuitOrder

_WORTH_NAMING = 1 / 4  # of the largest share


class Cause(Enum):
    # Of a discard.
    HAND = auto()
    CRIB = auto()
    PEGGING = auto()
    # Of a card in the play: its own points, the next player's, our next card's, and the goes and late 31s.
    POINTS_NOW = auto()
    REPLY = auto()
    ANSWER = auto()
    GO = auto()
    # What our cards peg after that, and what the other sides' do.
    LATER_PAIRS = auto()
    LATER_RUNS = auto()
    LATER_FIFTEENS = auto()
    LATER_REPLIES = auto()


OF_A_CARD = tuple(Cause)[3:]


class Causes(NamedTuple):
    shares: dict[Cause, float]
    # What is to be explained, in the units of the shares.
    gap: float
    # For a discard, by score: how much more a hand of that score is worth than one of a point less.
    hand_steps: tuple[float, ...] = ()
    # For a discard: whether the pegging differs more in what we peg than in what they do.
    attacking: bool = True
    # For a discard between two players: that side's average pegging after the better throw, and the worse.
    pegged: tuple[float, ...] = ()
    # For a card, by seat and rank: the chance that another player holds it.
    held: Mapping[int, Mapping[int, float]] = {}


def by_chance(comparison: Comparison) -> Causes:
    """How much of the gap in their chances each cause accounts for. This loads NumPy."""
    from bot.ai.expert import weighing

    suits, aim = SuitOrder(comparison.view), comparison.aim
    view, gap = suits.standard_view(), comparison.leads[aim]
    better, worse = (
        replace(option, cards=suits.standard(option.cards))
        for option in (comparison.better, comparison.worse)
    )
    if view.starter:
        shares = dict(zip(OF_A_CARD, weighing.play_shares(view, aim, better, worse), strict=True))
        return Causes(_largest_first(shares), gap, held=weighing.ranks_held(view))
    weighed = weighing.weigh_throws(view, aim, better, worse)
    shares = {Cause.HAND: weighed.hand, Cause.CRIB: weighed.crib, Cause.PEGGING: weighed.pegging}
    return Causes(_largest_first(shares), gap, weighed.hand_steps, weighed.attacking, weighed.pegged)


def by_points(comparison: Comparison) -> Causes:
    """The average points that each part of a throw gains. Far from home, these decide it."""
    view, better, worse = comparison.view, comparison.better, comparison.worse
    gains = {
        Cause.HAND: better.hand - worse.hand,
        Cause.CRIB: (better.crib - worse.crib) * (1 if is_ours(view, view.dealer) else -1),
        Cause.PEGGING: better.pegging - worse.pegging,
    }
    shares = {cause: point_sign(view.rules) * gain for cause, gain in gains.items()}
    return Causes(_largest_first(shares), sum(shares.values()))


def deciding(causes: Causes, facts: dict[Cause, str]) -> list[Cause]:
    """The largest cause that a fact bears out, and the next too if that is needed to make half of the gap.

    Empty if two are not enough, or if they are small beside a cause that has no fact.
    """
    shares = causes.shares
    least = max(shares.values()) * _WORTH_NAMING
    borne_out = [cause for cause, share in shares.items() if share > least and facts.get(cause)]
    for named in (borne_out[:1], borne_out[:2]):
        if sum(shares[cause] for cause in named) >= causes.gap / 2:
            return named
    return []


def lesser_fact(causes: Causes, facts: dict[Cause, str]) -> str:
    """Where nothing decides: the largest fact that still plays a part, if there is one."""
    helping = (cause for cause, share in causes.shares.items() if share > causes.gap / 10)
    return next((facts[cause] for cause in helping if facts.get(cause)), "")


def _largest_first(shares: dict[Cause, float]) -> dict[Cause, float]:
    return dict(sorted(shares.items(), key=lambda item: -item[1]))
