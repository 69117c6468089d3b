"""What another player may hold, from how people discard and from their plays and goes."""

from dataclasses import dataclass
from functools import cache
from math import prod

import numpy as np

from bot.ai.expert import habits, hands, pegging
from bot.ai.expert.habits import Habits
from bot.ai.expert.hands import CARDS, COPIES, GO, JACK, KEEPS, RANKS, WITHOUT, Array
from bot.ai.expert.position import Position

# People are not perfect, so no hand and no legal play is ever ruled out.
_ODD_KEEPS = 0.03
_ODD_PLAYS = 0.06
_DOUBT = 0.2
_HANDS = 400  # hands less likely than one in this many are sampled

usual_habits = cache(habits.usual_habits)


@dataclass(frozen=True)
class Belief:
    """The hands that one player may have kept."""

    keeps: Array
    held: Array  # the cards of each that are not yet played
    odds: Array
    flush: Array  # the chance that each is a flush
    nobs: Array  # the chance that each has nobs
    throws: Array  # weights for what they threw, by hand


def infer(position: Position, place: int, player: Habits, attack: Array | None = None) -> Belief:
    """Work out what a place may hold. `attack` is their style of play, by their hand's score."""
    tables, unseen, played = position.tables, position.unseen(place), position.played(place)
    deals = player.deals(unseen)
    keeps = hands.of_size(tables.kept)
    anything = hands.ways(unseen, tables.kept)
    possible = (anything > 0) & (COPIES[keeps] >= COPIES[hands.number(played)]).all(axis=1)
    odd = anything[possible] * (_ODD_KEEPS * deals.sum() / anything.sum())
    keeps = keeps[possible]
    flush = _flush_deals(position, place, keeps) * player.flush_deals(unseen)[keeps]
    prior = np.bincount(player.keep, deals, KEEPS)[keeps] + odd + flush

    held, likelihood = _follow(position, place, keeps, attack)
    by_keep = np.zeros(KEEPS)
    by_keep[keeps] = likelihood
    throws = np.bincount(player.throw, deals * (by_keep.take(player.keep) + 1e-9), KEEPS)
    odds, left = prior * likelihood, np.flatnonzero(likelihood)
    nobs = _nobs(position, place, held[left])
    return Belief(keeps[left], held[left], odds[left] / odds.sum(), (flush / prior)[left], nobs, throws)


def thinned(odds: Array) -> tuple[Array, Array]:
    """Every likely hand, and an evenly spaced few of the rest that carry the others' odds."""
    rare = odds < 1 / _HANDS
    stands_in = np.diff(np.floor(np.cumsum(odds * rare) * _HANDS + 0.5), prepend=0) > 0
    which = np.flatnonzero(~rare | stands_in)
    weights = np.maximum(odds[which], 1 / _HANDS)
    return which, weights / weights.sum()


def _follow(position: Position, place: int, keeps: Array, attack: Array | None) -> tuple[Array, Array]:
    """What is left of each keep, and how likely its holder was to play as this player has."""
    held, likelihood = keeps, np.ones(len(keeps))
    if not position.played(place):
        return held, likelihood
    style: Array | float = pegging.EVEN
    if attack is not None and position.starter is not None:
        style = attack[position.tables.scoring.show[keeps, position.starter.rank - 1]]
    for table, move in position.replay():
        if table.turn != place:
            continue
        lines = table.take(np.zeros(len(keeps), np.intp))
        lines.hands[place] = held
        options = lines.options()
        if move == GO:
            likelihood *= options[0] == GO
            continue
        chosen = (pegging.odds(lines, options, style, _DOUBT) * (options == move)).sum(axis=0)
        likelihood *= (1 - _ODD_PLAYS) * chosen + _ODD_PLAYS / (options != GO).sum(axis=0)
        held = WITHOUT[held, move]
    return held, likelihood


def _flush_deals(position: Position, place: int, keeps: Array) -> Array:
    """In how many suits each keep could be a flush, weighted by how well that explains the suits played."""
    played = position.played(place)
    suits = {card.suit for card in played}
    if len(suits) > 1:
        return np.zeros(len(keeps))
    there = np.zeros((4, RANKS))
    for card in position.unseen_cards + played:
        there[card.suit, card.rank - 1] = not suits or card.suit in suits
    unseen = position.unseen(place)
    # Without a flush, each card played could as well have been any other of its rank.
    coincidence = prod(int(unseen[card.rank - 1]) for card in played)
    count: Array = there[:, CARDS[keeps, : position.tables.kept].T].prod(axis=1).sum(axis=0) * coincidence
    return count


def _nobs(position: Position, place: int, held: Array) -> Array:
    jacks = [card for card in position.unseen_cards if card.rank - 1 == JACK]
    held_jacks: Array = COPIES[held, JACK]
    if position.starter is None:
        return held_jacks / 4
    nobs = (JACK + 1, position.starter.suit)
    if nobs in jacks:
        return held_jacks / len(jacks)
    return np.full(len(held), float(nobs in position.played(place)))
