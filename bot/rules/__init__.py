"""The rules of cribbage. They have no I/O, clock or randomness of their own.

>>> *hand, starter = parse_cards("5c 5d 5s jh 5h")
>>> score_hand(hand, starter).total
29
"""

from bot.rules.actions import Action, Call, Deal, Discard, Move, Open, Play, Show, Stop
from bot.rules.cards import PACK, Card, Cards
from bot.rules.decide import apply, decide
from bot.rules.errors import RuleError
from bot.rules.events import Ending, Phase
from bot.rules.game import Game, evolve, history
from bot.rules.options import Counting, Rules, Variant
from bot.rules.parsing import parse_cards, pick_cards
from bot.rules.scoring import Combo, Kind, Score, score_hand, score_play
from bot.rules.shuffle import Shoe
from bot.rules.square import SquareScore, score_square
from bot.rules.view import View, view

__all__ = [
    "PACK", "Action", "Call", "Card", "Cards", "Combo", "Counting", "Deal", "Discard", "Ending", "Game",
    "Kind", "Move", "Open", "Phase", "Play", "RuleError", "Rules", "Score", "Shoe", "Show", "SquareScore",
    "Stop", "Variant", "View", "apply", "decide", "evolve", "history", "parse_cards", "pick_cards",
    "score_hand", "score_play", "score_square", "view",
]  # fmt: skip
