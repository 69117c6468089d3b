"""The three computer players, behind one function."""

from enum import StrEnum

from bot.ai import simple
from bot.rules import Cards, Phase, View
from bot.rules.errors import NotYourTurn


class Level(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    EXPERT = "expert"


def choose(view: View, level: Level) -> Cards:
    """The discards, or the one card to play. The same view always gets the same answer."""
    if not view.legal:
        raise NotYourTurn("There is no card to choose now.")
    if len(view.legal) == 1:
        return view.legal
    if level == Level.EXPERT:
        from bot.ai.expert import player  # NumPy loads here, and only if it is needed

        return player.choose(view)
    if view.phase is Phase.DISCARD:
        return simple.easy_discard(view) if level == Level.EASY else simple.medium_discard(view)
    return (simple.easy_play(view) if level == Level.EASY else simple.medium_play(view),)
