"""Games for tests: played at random, or set up card by card."""

import random

import pytest

from bot.rules import (
    Call,
    Counting,
    Deal,
    Discard,
    Game,
    Open,
    Phase,
    Play,
    Rules,
    Shoe,
    Show,
    Variant,
    apply,
    parse_cards,
    view,
)

FORMATS = [
    Rules(),
    Rules(3),
    Rules(4, partners=True),
    Rules(4, target=61),
    Rules(target=61, variant=Variant.FIVE_CARD),
    Rules(3, target=61, counting=Counting.MANUAL),
    Rules(4, partners=True, counting=Counting.MUGGINS),
    Rules(target=61, variant=Variant.FIVE_CARD, counting=Counting.MUGGINS),
]
LOWBALL = Rules(variant=Variant.LOWBALL)
CAPTAINS = Rules(3, variant=Variant.CAPTAINS)


def format_name(rules):
    return f"{rules.players}{'-pairs' * rules.partners}-{rules.variant}-{rules.counting}"


def each_format(formats=FORMATS):
    return pytest.mark.parametrize("rules", formats, ids=format_name)


def shoe(seed):
    return Shoe(f"{seed:064x}", "1234567890")


def positions(rules, seed):
    """Every position of one game of random legal moves."""
    rng, cards = random.Random(seed), shoe(seed)
    game = apply(Game(rules), cards.cut_for_deal(rules))
    yield game
    while game.phase is not Phase.OVER:
        seat = rng.choice(game.waiting)
        legal = view(game, seat).legal
        if game.phase is Phase.DEAL:
            action = cards.deal(rules, game.deal + 1, seat)
        elif game.phase is Phase.DISCARD:
            action = Discard(seat, tuple(rng.sample(legal, rules.discarded)))
        elif game.phase is Phase.PLAY:
            action = Play(seat, rng.choice(legal))
        elif game.phase is Phase.MUGGINS:
            action = Call(seat, rng.choice([0, 0, 1, 2, 4]))
        else:
            action = Show(seat, None if rules.counting is Counting.AUTO else rng.randrange(9))
        game = apply(game, action)
        yield game


def played_out(rules, seed):
    *_, game = positions(rules, seed)
    return game


def dealt(rules, hands, starter, scores=None):
    """The last seat deals. Each hand's first cards are its discards. A second `starter` is the crib's."""
    dealer = rules.players - 1
    cards = tuple(map(parse_cards, hands))
    game = apply(Game(rules), Open(dealer, scores=scores))
    turned, *from_pack = parse_cards(starter)
    game = apply(game, Deal(dealer, cards, from_pack[0] if from_pack else None, turned))
    for seat, hand in enumerate(cards):
        game = apply(game, Discard(seat, hand[: rules.discarded]))
    return game


def play(game, cards):
    for card in parse_cards(cards):
        game = apply(game, Play(game.waiting[0], card))
    return game
