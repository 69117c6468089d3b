"""Games and positions for the computer players' tests."""

from functools import cache, partial

from bot.ai import Level, choose
from bot.ai.match import play_game
from bot.rules import Rules, Variant, history, parse_cards, view
from bot.rules.events import Discarded, Played

EVERY_FORMAT = {
    "two": Rules(),
    "two-to-61": Rules(target=61),
    "three": Rules(players=3, target=61),
    "pairs": Rules(players=4, partners=True),
    "four": Rules(players=4, target=61),
    "five-card": Rules(target=61, variant=Variant.FIVE_CARD),
    "lowball": Rules(target=61, variant=Variant.LOWBALL),
    "captains": Rules(players=3, variant=Variant.CAPTAINS),
}


@cache
def finished(rules, seed="a", level=Level.MEDIUM):
    return play_game(rules, [partial(choose, level=level)] * rules.sides, seed)


def choices(game):
    """The view before each discard and play."""
    return [view(past, event.seat) for past, event in history(game) if isinstance(event, Discarded | Played)]


def cards(text):
    return tuple(sorted(parse_cards(text)))
