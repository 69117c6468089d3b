"""What one part of a choice is worth, found by changing that part alone."""

from collections.abc import Callable, Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from bot.ai.expert import hands, pegging
from bot.ai.expert.belief import Belief
from bot.ai.expert.counting import Shows
from bot.ai.expert.duel_play import PlaySearch
from bot.ai.expert.hands import Array
from bot.ai.expert.lines import Lines
from bot.ai.expert.player import beliefs_in, throw_chances
from bot.ai.expert.position import Position
from bot.ai.expert.rival import attack_by_show, peg_odds
from bot.ai.expert.sampling import Samples
from bot.ai.expert.tables import PEGS, STYLES, load_duel
from bot.ai.options import Option
from bot.ai.simple import points_now
from bot.ai.stakes import Aim
from bot.rules import View, score_play
from bot.rules.scoring import MAX_COUNT

# Shapley's weights for a part, by which of the other two parts have been changed already.
_WEIGHTS = np.array([[2, 1], [1, 2]]) / 6
_DEALS = 1500
_NO_TARGET = 999
# The parts of the play, in the order of `bot.ai.reasons.causes.OF_A_CARD`. A partner's later cards have none.
_PARTS = _NOW, _REPLY, _ANSWER, _GO, _PAIRS, _RUNS, _FIFTEENS, _THEIRS = range(8)
_PARTNERS = len(_PARTS)


# Given some lines and the moves that have been seen in each, the next move.
_Policy = Callable[[Lines, Array], Array]


class _Turn(NamedTuple):
    """One place's turn, in every line."""

    place: int
    move: Array
    leads: Array
    pegged: Array
    go: Array


class WeighedThrows(NamedTuple):
    """`hand`, `crib` and `pegging` are shares of one throw's lead. For the rest, see
    `bot.ai.reasons.causes`."""

    hand: float
    crib: float
    pegging: float
    hand_steps: tuple[float, ...]
    attacking: bool
    pegged: tuple[float, ...]


def weigh_throws(view: View, aim: Aim, better: Option, worse: Option) -> WeighedThrows:
    """Every mix of the two throws' hands, cribs and pegging is valued, so the shares add up to the lead."""
    position, both = Position.of(view), (worse, better)
    beliefs, mixes = beliefs_in(position), list(product((0, 1), repeat=3))
    shows = Shows(position, beliefs, [option.cards for option in both], position.unseen_cards)
    attacking, pegged = _pegging_that_tells(position, shows)
    # After the mixes comes the better throw again, with its hand fixed at each score in turn.
    scores = np.arange(shows.hand.max() + 1)
    held, cribs, keeps = np.array(mixes + [(1, 1, 1)] * len(scores)).T
    shows.hand, shows.crib, shows.keeps = shows.hand[held], shows.crib[cribs], shows.keeps[keeps]
    shows.hand[len(mixes) :] = scores[:, None]
    mixed = [
        Option((), 0, 0, both[keep].pegging, hand, both[crib].crib)
        for hand, crib, keep in zip(shows.hand.mean(axis=1), cribs, keeps, strict=True)
    ]
    chances = throw_chances(position, beliefs, shows, mixed)[[*position.aims].index(aim)]
    by_mix, by_score = chances[: len(mixes)].reshape(2, 2, 2), chances[len(mixes) :]
    hand, crib, pegs = (float((np.diff(by_mix, axis=at).squeeze() * _WEIGHTS).sum()) for at in range(3))
    return WeighedThrows(hand, crib, pegs, (0, *np.diff(by_score).tolist()), attacking, pegged)


def _pegging_that_tells(position: Position, shows: Shows) -> tuple[bool, tuple[float, ...]]:
    """Whether the second keep gains more by its own pegging than by the other side's.

    With that come the averages of whichever side it is, for the second keep and then the first.
    """
    if not position.tables.is_duel:
        return True, ()
    place, rows = position.place, shows.keeps[::-1] - hands.FIRST[4]
    attack = attack_by_show(position.tables, place, position.races())[shows.hand[1]].mean()
    style = np.abs(attack - np.array(STYLES)).argmin()
    odds = peg_odds(load_duel().peg_roots[style, place, rows]).reshape(2, PEGS, PEGS)
    by_place = [odds.sum(axis=axis) @ np.arange(PEGS) for axis in (2, 1)]
    ours, theirs = by_place[place], by_place[1 - place]
    attacking = bool(attack * (ours[0] - ours[1]) >= (1 - attack) * (theirs[1] - theirs[0]))
    return attacking, tuple((ours if attacking else theirs).tolist())


def play_shares(view: View, aim: Aim, better: Option, worse: Option) -> list[float]:
    """The share of one card's lead that comes from each part of the play.

    Both cards are played out in the same imagined deals. Each part in turn is then swapped between them.
    """
    position = Position.of(view)
    assert position.starter is not None
    beliefs = beliefs_in(position)
    shows = Shows(position, beliefs, [position.discards], (position.starter,))
    samples = Samples(position, beliefs, shows, _DEALS)
    ranks = np.array([option.cards[0].rank - 1 for option in (better, worse)])
    policy = _searched(position, beliefs[0], shows, samples, ranks) if position.tables.is_duel else _by_tables
    turns = [*_play_out(position, samples.lines_for(cards=2), np.repeat(ranks, _DEALS), policy)]
    sides = [position.tables.side_at[turn.place] for turn in turns]
    points = _by_part(view, position, turns).reshape(-1, len(turns), 2, _DEALS)
    for number, (card,) in enumerate((better.cards, worse.cards)):
        # A go that nobody can take away is told as part of the card's own points.
        if points_now(view, card) > score_play((*view.pile, card)).total:
            sure = points[_GO, :, number].any(axis=1).argmax()
            points[_NOW, 0, number] += 1
            points[_GO, sure, number] -= 1

    def chance(card: int, swapped: int | None = None) -> float:
        by_turn = points[:, :, card].sum(axis=0)
        if swapped is not None:
            by_turn += points[swapped, :, 1 - card] - points[swapped, :, card]
        return samples.after_pegging(aim, sides, by_turn)

    lead = chance(0) - chance(1)
    return [(lead + chance(1, part) - chance(0, part)) / 2 for part in _PARTS]


def ranks_held(view: View) -> dict[int, dict[int, float]]:
    """By seat, and by rank from 1: the chance that another player still holds such a card."""
    position, seats = Position.of(view), view.rules.round_from(view.dealer)
    return {
        seats[place]: dict(enumerate((belief.odds @ (hands.COPIES[belief.held] > 0)).tolist(), 1))
        for place, belief in zip(position.others, beliefs_in(position), strict=True)
    }


def _searched(position: Position, belief: Belief, shows: Shows, samples: Samples, ranks: Array) -> _Policy:
    search, rng = PlaySearch(position, belief, shows), np.random.default_rng(0)
    search.chances(ranks)
    their_show = np.tile(samples.shown_hands()[1 - position.place], 2)
    return lambda lines, seen: search.next_move(lines, seen, their_show, np.tile(rng.random(_DEALS), 2))


def _by_tables(lines: Lines, _: Array) -> Array:
    return pegging.best(lines)


def _play_out(position: Position, lines: Lines, move: Array, policy: _Policy) -> Iterator[_Turn]:
    """Play the lines out with no target, so that points follow even a card that ends the game."""
    seen, scoring = np.ones(len(lines), np.int64), position.tables.scoring
    while lines.left.any():
        place, side, pile = lines.turn, lines.side, lines.pile
        before, lines.needs = lines.points[side].copy(), [_NO_TARGET] * len(position.needs)
        lines.advance(move)
        pegged = scoring.points[pile, move]
        yield _Turn(place, move, pile == 0, pegged, lines.points[side] - before - pegged)
        seen, lines.needs = seen * hands.MOVES + move, position.needs
        move = policy(lines, seen)


def _by_part(view: View, position: Position, turns: list[_Turn]) -> Array:
    """The points by [part, turn, line]."""
    players, side_at, line = view.rules.players, position.tables.side_at, np.arange(len(turns[0].move))
    points = np.zeros((_PARTNERS + 1, len(turns), len(line)), np.int8)
    count = np.full(len(line), view.count)
    last = np.full(len(line), view.pile[-1].rank - 1 if view.pile else hands.GO)
    for number, (place, move, leads, pegged, go) in enumerate(turns):
        laid = move != hands.GO
        count = np.where(leads, 0, count) + laid * hands.VALUE.take(move, mode="clip")
        thirty_one, fifteen = (2 * (laid & (count == total)) for total in (MAX_COUNT, 15))
        # After our next card, a 31 is counted with the goes, as both come of having the right card left.
        points[_GO, number] = go + (thirty_one if number > players else 0)
        if number <= players:
            points[_NOW if number == 0 else _REPLY if number < players else _ANSWER, number] = pegged
        elif place == position.place:
            points[_FIFTEENS, number] = fifteen
            points[np.where(move == last, _PAIRS, _RUNS), number, line] = pegged - thirty_one - fifteen
        else:
            points[_PARTNERS if side_at[place] == position.side else _THEIRS, number] = pegged - thirty_one
        last = np.where(laid, move, last)
    return points
