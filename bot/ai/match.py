"""Whole games between programs, for measuring them."""

from collections.abc import Callable, Sequence

from bot.rules import Action, Cards, Discard, Game, Open, Phase, Play, Rules, Shoe, Show, View, apply, view

Player = Callable[[View], Cards]


def play_game(
    rules: Rules,
    players: Sequence[Player],
    seed: str,
    first_dealer: int = 0,
    scores: tuple[int, ...] | None = None,
) -> Game:
    """Play a whole game, with one player a side. The seed fixes each seat's cards whoever sits there."""
    shoe = Shoe(seed, "match")
    game = apply(Game(rules), Open(first_dealer, scores=scores))
    while game.result is None:
        seat = game.waiting[0]
        action: Action = Show(seat)
        if game.phase is Phase.DEAL:
            action = shoe.deal(rules, game.deal + 1, seat)
        elif game.phase in (Phase.DISCARD, Phase.PLAY):
            seen = view(game, seat)
            cards = players[rules.side_of(seat)](seen) if len(seen.legal) > 1 else seen.legal
            action = Discard(seat, cards) if game.phase is Phase.DISCARD else Play(seat, cards[0])
        game = apply(game, action)
    return game
