"""What decided between two choices: each cause's share of the gap between their chances, largest first."""

from dataclasses import replace
from enum import Enum, auto

from bot.ai.formats import point_sign
from bot.ai.options import Option
from bot.ai.simple import follower, is_ours, likely_reply, points_now, unseen_cards
from bot.ai.suits import SuitOrder
from bot.rules import View

_USUAL_REPLY = 2  # points: a fifteen or a pair
_WORTH_NAMING = 1 / 3  # of the largest share


class Cause(Enum):
    # Of a discard.
    HAND = auto()
    CRIB = auto()
    PEGGING = auto()
    # Of a card in the play.
    POINTS_NOW = auto()
    REPLY = auto()
    LATER = auto()


Shares = dict[Cause, float]


def by_chance(view: View, better: Option, worse: Option) -> Shares:
    """This loads NumPy."""
    from bot.ai.expert.weighing import throw_shares

    suits = SuitOrder(view)
    view = suits.standard_view()
    better, worse = (replace(option, cards=suits.standard(option.cards)) for option in (better, worse))
    if view.starter is not None:
        return _largest_first(_play_shares(view, better, worse))
    hand, crib, pegging = throw_shares(view, better, worse)
    return _largest_first({Cause.HAND: hand, Cause.CRIB: crib, Cause.PEGGING: pegging})


def by_points(view: View, better: Option, worse: Option) -> Shares:
    """The average points that each part of a throw gains. Far from home, these decide it."""
    crib = (better.crib - worse.crib) * (1 if is_ours(view, view.dealer) else -1)
    gains = {
        Cause.HAND: better.hand - worse.hand,
        Cause.CRIB: crib,
        Cause.PEGGING: better.pegging - worse.pegging,
    }
    return _largest_first({cause: point_sign(view.rules) * gain for cause, gain in gains.items()})


def deciding(shares: Shares) -> list[Cause]:
    """The first cause, and any other that is not small beside it."""
    first, *others = shares
    return [first, *(cause for cause in others if shares[cause] > _WORTH_NAMING * abs(shares[first]))]


def _play_shares(view: View, better: Option, worse: Option) -> Shares:
    from bot.ai.expert.weighing import worth_of_points

    assert view.seat is not None
    (card,), (other,), sign = better.cards, worse.cards, point_sign(view.rules)
    shares = {}
    if sign * (more := points_now(view, card) - points_now(view, other)) > 0:
        shares[Cause.POINTS_NOW] = sign * worth_of_points(
            view, other if more > 0 else card, view.seat, abs(more)
        )
    # In lowball the next player scores only when forced to.
    if sign > 0 and (seat := follower(view)) is not None:
        unseen, held = unseen_cards(view), view.cards_left[seat]
        after, instead = (likely_reply((*view.pile, each), unseen, held) for each in (card, other))
        if after > instead if is_ours(view, seat) else after < instead:
            a_point = worth_of_points(view, card, seat, _USUAL_REPLY) / _USUAL_REPLY
            shares[Cause.REPLY] = (after - instead) * a_point
    return shares | {Cause.LATER: better.chance - worse.chance - sum(shares.values())}


def _largest_first(shares: Shares) -> Shares:
    return dict(sorted(shares.items(), key=lambda item: -item[1]))
