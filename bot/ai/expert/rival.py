"""How the score changes the way that the other player discards and pegs, in the two-player game."""

from functools import cache, lru_cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from bot.ai.expert import board, habits, hands, pegging
from bot.ai.expert.belief import Belief, thinned, usual_habits
from bot.ai.expert.board import Race
from bot.ai.expert.habits import Habits
from bot.ai.expert.hands import COPIES, FULL_PACK, KEEPS, Array
from bot.ai.expert.lines import Lines, finish
from bot.ai.expert.position import Position
from bot.ai.expert.tables import PEGS, SCORES, FormatTables, load_duel

ENDGAME = 18  # with more than this to go on both sides, people discard for points
_USUAL_SPREAD = 3.0  # the standard deviation of a keep's worth in points


def rival_habits(tables: FormatTables, place: int, races: tuple[Race, ...]) -> Habits:
    if min(races[0].needs) > ENDGAME:
        return usual_habits(tables, place)
    return _endgame_habits(tables, place, races)


@lru_cache(maxsize=8)
def attack_by_show(tables: FormatTables, place: int, races: tuple[Race, ...]) -> Array:
    """By the score of a place's hand: how much a point pegged matters to it, against a point given away."""
    chance = _outlook(tables, place, races)
    pone = np.abs(chance[:, 2:5, :3] - chance[:, :3, :3]).sum(axis=(1, 2)) + 1e-6
    dealer = np.abs(chance[:, :3, 2:5] - chance[:, :3, :3]).sum(axis=(1, 2)) + 1e-6
    attack: Array = np.clip((dealer if place else pone) / (pone + dealer), 0.05, 0.95)
    return attack


def peg_odds(roots: Array) -> Array:
    """Rows of `Duel.peg_roots` as odds, with the two sides' points on one axis."""
    odds = np.square(roots.reshape(*roots.shape[:-2], PEGS * PEGS), dtype=np.float32)
    odds /= odds.sum(axis=-1, keepdims=True)
    return odds


def played_out_pegging(position: Position, belief: Belief, keeps: Array) -> Array:
    """The odds of the pegging for each of our keeps, when both sides keep and play to the score."""
    tables, (which, odds) = position.tables, thinned(belief.odds)
    held = np.array([np.repeat(keeps, len(which)), np.tile(belief.keeps[which], len(keeps))])
    held = held[::-1] if position.place else held
    attack = []
    for place, its_keeps in enumerate(held):
        by_keep = _keep_odds(tables)[0] @ attack_by_show(tables, place, position.races())
        attack.append(by_keep[its_keeps - hands.FIRST[4]])
    lines = Lines.start(tables, held, (PEGS, PEGS))
    finish(lines, lambda some, numbers: pegging.best(some, attack[some.turn][numbers]))
    pone, dealer = np.minimum(lines.points, PEGS - 1)
    outcomes = (pone * PEGS + dealer).reshape(len(keeps), -1)
    return np.array([np.bincount(row, odds, PEGS * PEGS) for row in outcomes], np.float32)


def _outlook(tables: FormatTables, place: int, races: tuple[Race, ...], extra_crib: int = 0) -> Array:
    """The pone's prospects in wins as a place sees them, by [its hand's score, pone's pegs, dealer's]."""
    total: Array = np.sum(
        [worth * _chance(tables, place, needs, extra_crib) for needs, worth in races], axis=0
    )
    return total


def _chance(tables: FormatTables, place: int, needs: tuple[int, ...], extra_crib: int) -> Array:
    duel = load_duel()
    chance = board.after_deal(tables, *needs)[: SCORES + PEGS, extra_crib:]
    chance = board.with_more(chance, duel.crib_odds, axis=1)
    chance = board.with_more(chance, duel.hand_odds[1 - place], axis=1 - place)
    windows = sliding_window_view(chance, (PEGS, PEGS))
    goes_on, pegged_out = board.pegging_out(needs)
    result: Array = (windows[0, :SCORES] if place else windows[:SCORES, 0]) * goes_on + pegged_out
    return result


@lru_cache(maxsize=3)
def _endgame_habits(tables: FormatTables, place: int, races: tuple[Race, ...]) -> Habits:
    keeps, (shows, usual) = hands.of_size(4), _keep_odds(tables)
    pegs = peg_odds(load_duel().peg_roots[0, place])
    plain, richer_crib = (_outlook(tables, place, races, extra).reshape(SCORES, -1) for extra in (0, 1))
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
    worth = keep_worth[splits.keep] + (crib_point * tables.crib_worth[place])[splits.throw]
    return Habits(tables, worth, flush_worth[splits.keep])


@cache
def _keep_odds(tables: FormatTables) -> tuple[Array, Array]:
    """For each keep of four: the odds of the show, and of being dealt it."""
    keeps = hands.of_size(4)
    shows = np.zeros((len(keeps), SCORES))
    starters = (FULL_PACK - COPIES[keeps]) / 48
    np.add.at(shows, (np.arange(len(keeps))[:, None], tables.scoring.show[keeps]), starters)
    usual = hands.ways(FULL_PACK, 4)
    return shows, usual / usual.sum()
