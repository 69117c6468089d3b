"""How deals turn out between trained players, and from that the chance of winning from any score."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from bot.ai.expert import hands, pegging
from bot.ai.expert.hands import Array
from bot.ai.expert.lines import Lines, finish, play_out
from bot.ai.expert.tables import PEGS, SCORES, STYLES, Duel, FormatTables
from bot.ai.training.deals import BATCH, Dealer, Deals

Progress = Callable[[int], object]

_NEEDS = 122  # a side needs from 0 to 121
_HORIZON = 22  # deals within which a game all but surely ends


def build_races(
    rotation: Sequence[FormatTables], dealers: Sequence[Dealer], deals: int, progress: Progress
) -> Array:
    """The race for each of a format's sets of tables, given in the order that the deal passes."""
    two_sides = rotation[0].rules.sides == 2
    tally, odds = _two_sides if two_sides else _each_side, []
    for tables, dealer in zip(rotation, dealers, strict=True):
        counts = []
        for _ in range(max(1, deals // BATCH)):
            counts.append(tally(tables, _running_totals(dealer.deal())))
            progress(BATCH)
        odds.append(np.mean(counts, axis=0) / BATCH)
    races = _first_home(rotation, np.array(odds)) if two_sides else _home_by(odds[0])[None]
    return (races if rotation[0].sign > 0 else 1 - races).astype(np.float32)


def build_duel(dealer: Dealer, deals: int, progress: Progress) -> Duel:
    """`deals` are played for each place in each style, and once more for the rest."""
    batches = range(max(1, deals // BATCH))
    counts = np.zeros((len(STYLES), 2, len(hands.of_size(4)), PEGS, PEGS))
    for style, place in np.ndindex(counts.shape[:2]):
        for _ in batches:
            dealt = dealer.deal(wild=0.6, wild_place=place)
            finish(lines := dealt.lines(), partial(_in_style, place, STYLES[style]))
            pone, dealers = np.minimum(lines.points, PEGS - 1)
            np.add.at(counts[style, place], (dealt.keeps[place] - hands.FIRST[4], pone, dealers), 1)
            progress(BATCH)
    counts += 5 * counts.sum(axis=2, keepdims=True) / counts.sum(axis=(2, 3, 4), keepdims=True)
    roots = np.rint(255 * np.sqrt(counts / counts.sum(axis=(3, 4), keepdims=True))).astype(np.uint8)

    order, shows = np.zeros((2, PEGS, PEGS, PEGS, PEGS)), np.zeros((3, SCORES))
    for _ in batches:
        dealt = dealer.deal()
        _count_order(order, np.array(list(play_out(dealt.lines(), _evenly))))
        for tally, points in zip(
            shows, [*map(dealt.show, dealt.kept), dealt.show(dealt.crib, True)], strict=True
        ):
            tally += np.bincount(points, minlength=SCORES)
        progress(BATCH)
    shows /= shows.sum(axis=1, keepdims=True)
    pone_first = (order[1] + 0.5) / (order.sum(axis=0) + 1)
    return Duel(roots, pone_first.astype(np.float16), shows[:2], shows[2])


def _evenly(lines: Lines, _: Array) -> Array:
    return pegging.best(lines)


def _in_style(place: int, attack: float, lines: Lines, _: Array) -> Array:
    return pegging.best(lines, attack if lines.turn == place else pegging.EVEN)


def _count_order(order: Array, totals: Array) -> None:
    pone, dealer = np.minimum(totals[-1], PEGS - 1)
    reached = np.array([(totals < need).sum(axis=0) for need in range(PEGS)])
    for pone_needs in range(1, PEGS):
        some = np.flatnonzero(pone >= pone_needs)
        for dealer_needs in range(1, PEGS):
            some = some[dealer[some] >= dealer_needs]
            first = (reached[pone_needs, 0, some] < reached[dealer_needs, 1, some]).astype(int)
            np.add.at(order, (first, pone_needs, dealer_needs, pone[some], dealer[some]), 1)


def _running_totals(dealt: Deals) -> Array:
    """Each side's points after the heels, each turn and each show (the crib with the dealer's hand)."""
    lines = dealt.lines()
    totals = [lines.points.copy(), *play_out(lines, _evenly)]
    for place, cards in enumerate(dealt.kept):
        totals.append(totals[-1].copy())
        totals[-1][dealt.tables.side_at[place]] += dealt.show(cards)
    totals[-1][-1] += dealt.show(dealt.crib, crib=True)
    running = np.array(totals)
    running[:, -1] += dealt.heels()
    return running.clip(max=_NEEDS - 2)


def _two_sides(_: FormatTables, totals: Array) -> Array:
    """Two tallies: side 0 home first within the deal by both needs, and the deals by both totals."""
    counts = np.zeros((2, _NEEDS, _NEEDS))
    step, deal = np.nonzero(np.diff(totals[:, 0], axis=0))
    before, after, dealer = totals[step, 0, deal], totals[step + 1, 0, deal], totals[step, 1, deal]
    # A score wins for every need that it passes, against every need that the dealer has not yet met.
    np.add.at(counts[0], (before + 1, dealer + 1), 1)
    np.add.at(counts[0], (after + 1, dealer + 1), -1)
    counts[0] = counts[0].cumsum(axis=0).cumsum(axis=1)
    np.add.at(counts[1], tuple(totals[-1]), 1)
    return counts


def _first_home(rotation: Sequence[FormatTables], odds: Array) -> Array:
    """The chance that side 0 gets home first, by [tables, its need, side 1's need]."""
    first: Array = odds[:, 0].copy()
    for both in range(2, 2 * _NEEDS):
        for pone in range(max(1, both - _NEEDS + 1), min(both, _NEEDS)):
            dealer = both - pone
            for turn, tables in enumerate(rotation):
                following = first[(turn + 1) % len(rotation)]
                crib_changes_sides = tables.next_sides[0] == 1
                later = (
                    1 - following[dealer:0:-1, pone:0:-1].T
                    if crib_changes_sides
                    else following[pone:0:-1, dealer:0:-1]
                )
                first[turn, pone, dealer] += (odds[turn, 1, :pone, :dealer] * later).sum()
    return first


def _each_side(tables: FormatTables, totals: Array) -> Array:
    """The deals by [side, stage, points so far], where the stages are the play and then each show."""
    stages = totals[-tables.rules.players - 1 :].transpose(1, 0, 2)
    return np.array([[np.bincount(points, minlength=_NEEDS) for points in side] for side in stages])


def _home_by(odds: Array) -> Array:
    sides, stages, _ = odds.shape
    home = np.zeros((sides, _NEEDS, _HORIZON, stages))
    home[:, :, 0] = odds[:, :, ::-1].cumsum(axis=2)[:, :, ::-1].transpose(0, 2, 1)
    for deal, side, need in np.ndindex(_HORIZON - 1, sides, _NEEDS):
        # Next deal, every side is one place nearer to the dealer's left.
        later = odds[side, -1, :need] @ home[side - 1, need:0:-1, deal]
        home[side, need, deal + 1] = home[side, need, 0, -1] + later
    return home.reshape(sides, _NEEDS, -1)
