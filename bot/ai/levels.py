"""The computer players, behind one function."""

from enum import StrEnum

from bot.ai import simple
from bot.ai.suits import SuitOrder
from bot.rules import Cards, Phase, Rules, View
from bot.rules.errors import NotYourTurn


class Level(StrEnum):
    BEGINNER = "beginner"
    EASY = "easy"
    MEDIUM = "medium"
    EXPERT = "expert"


_RULES_OF_THUMB = {
    Level.BEGINNER: (simple.beginner_discard, simple.beginner_play),
    Level.EASY: (simple.easy_discard, simple.easy_play),
    Level.MEDIUM: (simple.medium_discard, simple.medium_play),
}


def playing_level(rules: Rules, level: Level) -> Level:
    """This level, or the variant's fallback if the level does not know the variant."""
    return Level(rules.definition.level_for(Level(level)))


def choose(view: View, level: Level) -> Cards:
    """The discards, or the one card to play. The same view always gets the same answer."""
    if not view.legal:
        raise NotYourTurn("There is no card to choose now.")
    if len(view.legal) == 1:
        return view.legal
    level, suits = playing_level(view.rules, level), SuitOrder(view)
    view = suits.standard_view()
    if level == Level.EXPERT:
        from bot.ai.expert import player  # NumPy loads here, and only if it is needed

        return suits.restored(player.choose(view))
    discard, play = _RULES_OF_THUMB[level]
    return suits.restored(discard(view) if view.phase is Phase.DISCARD else (play(view),))
