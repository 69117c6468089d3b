"""Who won a game that some sides gave up."""

from collections.abc import Collection

from bot.rules.events import Ended, Ending
from bot.rules.game import Game


def result_of(game: Game, forfeited_sides: Collection[int] = ()) -> Ended | None:
    """The game's result, except that a side that quit cannot win, however its cards were played on.

    The best placed of the rest then wins, and nobody does if two are level.
    """
    result, rules = game.result, game.rules
    if result is None or result.winner is None or result.winner not in forfeited_sides:
        return result
    left = [side for side in range(rules.sides) if side not in forfeited_sides]
    ahead = (
        side
        for side in left
        if all(rules.lead(game.scores, side, other) > 0 for other in left if other != side)
    )
    return Ended(Ending.RESIGNED, next(ahead, None), (0,) * rules.sides)
