"""The causes of a discard in words: with figures for a keen player, or in cards for a newcomer."""

from collections import Counter

from bot.ai.causes import Cause, Shares, by_points, deciding
from bot.ai.formats import point_sign
from bot.ai.options import Option
from bot.ai.phrases import HOME_STRAIGHT, NOTICEABLE, at_these_scores, listed, needs
from bot.ai.simple import is_ours, unseen_cards
from bot.rules import Card, Cards, Kind, View, score_hand
from bot.rules.cards import spell

ALL_ALIKE = "From these scores every throw wins about as often."

_PEGGING_OUT = 8  # holes: so near home the play may be cut short, and its average says little
_NUMBERS = ("a", "two", "three", "four")
# It adds to no run, pair or flush, and the fifteens that it makes are left out.
_NO_STARTER = Card(rank=20, suit=4)


def in_figures(view: View, better: Option, worse: Option, shares: Shares) -> str:
    """To follow words that name the better throw."""
    points, named = by_points(view, better, worse), deciding(shares)
    gains, averaging = [], False
    for cause in named:
        if other := _beyond_averages(view, better, worse, cause, points[cause]):
            gains.append(other)
        else:
            gains.append("averages " * (not averaging) + _average(view, cause, points[cause]))
        averaging = not other
    costs = [
        _average(view, cause, points[cause])
        for cause, share in shares.items()
        if points[cause] <= -NOTICEABLE and share < -shares[named[0]] / 10
    ]
    price = f" Against that, it averages {listed(costs)}." if costs else ""
    return f"Compared with {spell(worse.cards)}, that throw {listed(gains)}.{price}"


def in_cards(view: View, best: Option, shares: Shares) -> str:
    kept, thrown, wants_points = _kept(view, best), spell(best.cards), point_sign(view.rules) > 0
    cause = next(iter(shares))
    if cause is Cause.CRIB:
        much = "plenty" if is_ours(view, view.dealer) == wants_points else "little"
        return f"{thrown} should give {_crib(view)} {much} to score with."
    if cause is Cause.PEGGING:
        board = f", {at_these_scores(view)}" * (min(needs(view)) <= HOME_STRAIGHT)
        return f"{spell(kept)} are the cards to keep for the pegging{board}."
    if not wants_points:
        return f"{spell(kept)} are likely to score little together."
    return f"{spell(kept)} {_already_held(kept) or 'are likely to score once the starter is turned'}."


def _beyond_averages(view: View, better: Option, worse: Option, cause: Cause, points: float) -> str:
    """What to say of a part whose average is not why it is better."""
    need = needs(view)[0]
    if cause is Cause.HAND and point_sign(view.rules) > 0 and need <= HOME_STRAIGHT:
        enough, instead = (_starters_making(view, option, need) for option in (better, worse))
        starters = len(unseen_cards(view))
        # A few lucky starters are no reason when pegging will make up the rest.
        if enough - instead >= starters / 10:
            makes = f"keeps a hand that makes the {need} you need"
            return f"{makes} with {enough} of the {starters} starters (against {instead})"
    if points >= NOTICEABLE and (cause is not Cause.PEGGING or min(needs(view)) > _PEGGING_OUT):
        return ""
    return {
        Cause.HAND: "keeps a hand whose likely counts suit you better",
        Cause.CRIB: f"gives {_crib(view)} cards whose likely counts suit you better",
        Cause.PEGGING: "keeps better cards for the pegging",
    }[cause] + f", {at_these_scores(view)}"


def _average(view: View, cause: Cause, gain: float) -> str:
    size = f"{abs(gain):.1f} points"
    if cause is Cause.PEGGING:
        return f"{size} {'better' if gain > 0 else 'worse'} in the pegging"
    own = cause is Cause.HAND or is_ours(view, view.dealer)
    more = (gain * point_sign(view.rules) > 0) == own
    return f"{size} {'more' if more else 'less'} in {'your hand' if cause is Cause.HAND else _crib(view)}"


def _crib(view: View) -> str:
    if view.dealer == view.seat:
        return "your crib"
    return "your partner's crib" if is_ours(view, view.dealer) else "their crib"


def _kept(view: View, option: Option) -> Cards:
    return tuple(card for card in view.hand if card not in option.cards)


def _starters_making(view: View, option: Option, points: int) -> int:
    kept = _kept(view, option)
    return sum(score_hand(kept, starter).total >= points for starter in unseen_cards(view))


def _already_held(kept: Cards) -> str:
    """Like `already make two fifteens and a pair, for 6 points`. Empty if they make nothing."""
    items = [item for item in score_hand(kept, _NO_STARTER).items if _NO_STARTER not in item.cards]
    kinds = Counter[Kind]()
    for item in items:
        kinds[item.kind] += item.points // 2 if item.kind is Kind.PAIR else 1
    names = [
        "four of a kind" if times > len(_NUMBERS) else f"{_NUMBERS[times - 1]} {kind}{'s' * (times > 1)}"
        for kind, times in kinds.items()
    ]
    return f"already make {listed(names)}, for {sum(item.points for item in items)} points" if items else ""
