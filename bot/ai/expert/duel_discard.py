"""The two-player discard: the chance of winning, summed over starter, pegging, both hands and the crib."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from bot.ai.expert import board, counting, hands
from bot.ai.expert.belief import Belief
from bot.ai.expert.counting import Shows
from bot.ai.expert.hands import JACK, Array
from bot.ai.expert.position import Position
from bot.ai.expert.rival import ENDGAME, peg_odds, played_out_pegging
from bot.ai.expert.tables import PEGS, SCORES, load_duel

_DEALER_SHOWS = 2 * SCORES - 1  # hand and crib together


def chances(position: Position, belief: Belief, shows: Shows) -> Array:
    """The chance of each aim after each throw: [aim, throw]."""
    pegs = peg_odds(load_duel().peg_roots[:, position.place, shows.keeps - hands.FIRST[4]])
    races = position.races()
    if len(races) > 1 and min(position.needs) <= ENDGAME:
        # The tables assume ordinary deals. With a skunk at stake some players think only of the pegging.
        pegs = (pegs + played_out_pegging(position, belief, shows.keeps)) / 2
    theirs = counting.hand_odds(position, belief)
    chance = np.zeros((len(races), len(pegs), len(shows.keeps), len(shows.ranks)))
    for heels in (0, 2):
        starters = np.flatnonzero((shows.ranks == JACK) == bool(heels))
        hand, crib = shows.hand[:, starters], shows.crib[:, starters]
        show = _as_dealer if position.place else _as_pone
        for aim, ((pone_needs, dealer_needs), _) in enumerate(races):
            if dealer_needs > heels and len(starters):
                by_shows = _before_play(position, (pone_needs, dealer_needs - heels), pegs)
                chance[aim][:, :, starters] = show(by_shows, hand, crib, theirs[shows.ranks[starters]])
    if position.place:
        chance = 1 - chance
    # The style of pegging can wait until the starter is turned.
    style = np.tensordot(position.weights, chance, axes=1).argmax(axis=0)
    result: Array = np.take_along_axis(chance, style[None, None], axis=1)[:, 0].mean(axis=2)
    return result


def _before_play(position: Position, needs: tuple[int, int], pegs: Array) -> Array:
    """The pone's chance by [style, throw, pone's show, dealer's show]."""
    goes_on, pegged_out = board.pegging_out(needs)
    after = board.after_deal(position.tables, *needs).astype(np.float32)
    windows = sliding_window_view(after, (SCORES, _DEALER_SHOWS))[:PEGS, :PEGS].reshape(PEGS * PEGS, -1)
    flat = pegs.reshape(-1, PEGS * PEGS)
    chance: Array = (flat * goes_on.ravel()) @ windows + (flat @ pegged_out.ravel())[:, None]
    return chance.reshape(*pegs.shape[:2], SCORES, _DEALER_SHOWS)


def _as_pone(by_shows: Array, hand: Array, crib: Array, theirs: Array) -> Array:
    """The chance when we are the pone, by [style, throw, starter]."""
    together = np.zeros((*hand.shape, _DEALER_SHOWS))
    for score in range(SCORES):
        together[:, :, score : score + SCORES] += crib * theirs[:, score, None]
    chance: Array = (by_shows[:, np.arange(len(hand))[:, None], hand] * together).sum(axis=-1)
    return chance


def _as_dealer(by_shows: Array, hand: Array, crib: Array, theirs: Array) -> Array:
    """The chance when we are the dealer, by [style, throw, starter]."""
    together = np.zeros((*hand.shape, _DEALER_SHOWS))
    np.put_along_axis(together, hand[:, :, None] + np.arange(SCORES), crib, axis=2)
    chance: Array = ((theirs @ by_shows) * together).sum(axis=-1)
    return chance
