"""How the score changes the way that the other player discards and pegs, in the two-player game."""

from functools import cache, lru_cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from bot.ai.expert import board, habits, hands
from bot.ai.expert.belief import usual_habits
from bot.ai.expert.habits import Habits
from bot.ai.expert.hands import COPIES, FULL_PACK, KEEPS, Array
from bot.ai.expert.tables import PEGS, SCORES, FormatTables, load_duel

_ENDGAME = 18  # with more than this to go on both sides, people discard for points
_USUAL_SPREAD = 3.0  # the standard deviation of a keep's worth in points


def rival_habits(tables: FormatTables, place: int, needs: tuple[int, ...]) -> Habits:
    return _endgame_habits(tables, place, needs) if min(needs) <= _ENDGAME else usual_habits(tables, place)


@lru_cache(maxsize=8)
def attack_by_show(tables: FormatTables, place: int, needs: tuple[int, ...]) -> Array:
    """By the score of a place's hand: how much a point pegged matters to it, against a point given away."""
    chance = _outlook(tables, place, needs)
    pone = np.abs(chance[:, 2:5, :3] - chance[:, :3, :3]).sum(axis=(1, 2)) + 1e-6
    dealer = np.abs(chance[:, :3, 2:5] - chance[:, :3, :3]).sum(axis=(1, 2)) + 1e-6
    attack: Array = np.clip((dealer if place else pone) / (pone + dealer), 0.05, 0.95)
    return attack


def peg_odds(roots: Array) -> Array:
    """Rows of `Duel.peg_roots` as odds, with the two sides' points on one axis."""
    odds = np.square(roots.reshape(*roots.shape[:-2], PEGS * PEGS), dtype=np.float32)
    odds /= odds.sum(axis=-1, keepdims=True)
    return odds


def _outlook(tables: FormatTables, place: int, needs: tuple[int, ...], extra_crib: int = 0) -> Array:
    """The pone's chance as a place sees it, by [its own hand's score, pone's pegging, dealer's]."""
    duel = load_duel()
    chance = board.after_deal(tables, *needs)[: SCORES + PEGS, extra_crib:]
    chance = board.with_more(chance, duel.crib_odds, axis=1)
    chance = board.with_more(chance, duel.hand_odds[1 - place], axis=1 - place)
    windows = sliding_window_view(chance, (PEGS, PEGS))
    goes_on, pegged_out = board.pegging_out(needs)
    result: Array = (windows[0, :SCORES] if place else windows[:SCORES, 0]) * goes_on + pegged_out
    return result


@lru_cache(maxsize=8)
def _endgame_habits(tables: FormatTables, place: int, needs: tuple[int, ...]) -> Habits:
    keeps, (pegs, shows, usual) = hands.of_size(4), _keep_odds(tables, place)
    plain, richer_crib = (_outlook(tables, place, needs, extra).reshape(SCORES, -1) for extra in (0, 1))
    sign = -1 if place else 1
    by_show = sign * pegs @ plain.T.astype(np.float32)
    chance = (by_show * shows).sum(axis=1)
    spread = np.sqrt(np.cov(chance, aweights=usual))
    if spread < 1e-4:
        return usual_habits(tables, place)
    # Chances become points again, at whatever rate makes keeps differ as much as they usually do.
    rate = _USUAL_SPREAD / spread
    keep_worth, flush_worth = np.zeros((2, KEEPS), np.float32)
    keep_worth[keeps] = rate * chance
    flush_worth[keeps] = rate * ((by_show[:, 4:] - by_show[:, :-4]) * shows[:, :-4]).sum(axis=1)
    crib_point = float(sign * rate * (usual @ shows) @ (richer_crib - plain) @ (usual @ pegs))
    splits = habits.splits(tables)
    worth = keep_worth.take(splits.keep) + (crib_point * tables.crib_worth[place]).take(splits.throw)
    return Habits(tables, worth, flush_worth.take(splits.keep))


@cache
def _keep_odds(tables: FormatTables, place: int) -> tuple[Array, Array, Array]:
    """For each keep of four: the odds of the pegging, of the show, and of being dealt it."""
    keeps = hands.of_size(4)
    shows = np.zeros((len(keeps), SCORES))
    starters = (FULL_PACK - COPIES[keeps]) / 48
    np.add.at(shows, (np.arange(len(keeps))[:, None], tables.scoring.show[keeps]), starters)
    usual = hands.ways(FULL_PACK, 4)
    return peg_odds(load_duel().peg_roots[0, place]), shows, usual / usual.sum()
