"""Wording that the reasons for a throw and for a card share."""

from collections.abc import Sequence

from bot.ai.formats import point_sign
from bot.rules import View

NOTICEABLE = 0.05  # points
HOME_STRAIGHT = 30  # holes: with so few to go, the scores are part of every reason


def needs(view: View) -> tuple[int, int]:
    """The points that this side needs, and that the nearest other side does."""
    assert view.seat is not None
    left = [view.rules.target_of(side) - score for side, score in enumerate(view.scores)]
    return left.pop(view.rules.side_of(view.seat)), min(left)


def at_these_scores(view: View) -> str:
    ours, theirs = needs(view)
    if min(ours, theirs) > HOME_STRAIGHT:
        return "at these scores"
    if point_sign(view.rules) < 0:
        return f"with you {ours} from going out and them {theirs}"
    return f"with you needing {ours} and them {theirs}"


def listed(items: Sequence[str], word: str = "and") -> str:
    *most, last = items
    return f"{', '.join(most)} {word} {last}" if most else last
