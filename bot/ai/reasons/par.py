"""Board position in the standard game for two: where each side stands against par.

Par is the hole from which average hands bring a side exactly home, at one of its counts.
"""

from itertools import pairwise

from bot.ai.formats import is_searched
from bot.ai.reasons.causes import Cause, by_chance
from bot.ai.reasons.comparison import Comparison
from bot.ai.simple import is_ours
from bot.rules import View
from bot.rules.cards import spell
from bot.rules.events import SaidGo

# What the expert's tables score in a deal against themselves, pegging included. A test measures them.
AS_PONE, AS_DEALER = 10.35, 16.4

_ON = "play on (go for points)"
_OFF = "play off (stay safe)"


def has_par(view: View) -> bool:
    """Whether par applies: in the standard game for two, once someone has scored."""
    return is_searched(view.rules) and any(scores_at_deal(view))


def scores_at_deal(view: View) -> tuple[int, ...]:
    scores = [*view.scores]
    for event in view.log:
        if not isinstance(event, SaidGo):
            scores[view.rules.side_of(event.seat)] -= event.points
    return tuple(scores)


def par_holes(target: int, pone: int, dealer: int) -> tuple[int, int]:
    """The pone's par and the dealer's, for the stage of the game that these scores are nearest to.

    >>> par_holes(121, pone=57, dealer=72)
    (57, 68)
    """
    # Back from home, a deal at a time. The pone's and the dealer's alternate, as the deal does.
    holes = [target - AS_PONE]
    while (earlier := holes[-1] - (AS_DEALER if len(holes) % 2 else AS_PONE)) > 0:
        holes.append(earlier)
    stages = [pair[::-1] if number % 2 else pair for number, pair in enumerate(pairwise(holes))]
    pone_par, dealer_par = min(stages, key=lambda stage: abs(sum(stage) - pone - dealer))
    return round(pone_par), round(dealer_par)


def board_line(view: View, change: Comparison | None = None) -> str:
    """Where each side stands against par. `change` is given if the board changed the best choice."""
    if not has_par(view):
        return ""
    assert view.seat is not None
    scores, pone = scores_at_deal(view), 1 - view.dealer
    pars = dict(
        zip((pone, view.dealer), par_holes(view.rules.target, scores[pone], scores[view.dealer]), strict=True)
    )
    ours, theirs = (_against_par(scores[seat], pars[seat]) for seat in (view.seat, 1 - view.seat))
    where = f"Par (the average pace): you {'began' if view.starter else 'are'} {ours}, they {theirs}."
    return f"{where} {_effect(change) if change else 'No effect on the choice.'}"


def _against_par(score: int, par: int) -> str:
    if score == par:
        return f"level with hole {par}"
    return f"{abs(score - par)} {'ahead of' if score > par else 'behind'} hole {par}"


def _effect(change: Comparison) -> str:
    view, causes = change.view, by_chance(change)
    styles = {
        Cause.HAND: _ON,
        Cause.CRIB: _ON if is_ours(view, view.dealer) else _OFF,
        Cause.PEGGING: _ON if causes.attacking else _OFF,
        Cause.POINTS_NOW: _ON,
        Cause.ANSWER: _ON,
        Cause.REPLY: _OFF,
        Cause.LATER_REPLIES: _OFF,
    }
    style = styles.get(next(iter(causes.shares)))
    usual = f"{'play the' if view.starter else 'throw'} {spell(change.worse.cards)}"
    return f"The score changes the choice{f': {style}' if style else ''}. At 0–0 you would {usual}."
