"""A second opinion on a discard, which shares no code or table with the coach: deal the rest and play it out.

A card is 4 * rank + suit, with ranks from 0. Both players discard for the best average of hand and crib, and
peg by minimax with both hands face up.
"""

from itertools import combinations, combinations_with_replacement, permutations, product

import numpy as np
from numba import njit

TARGET, JACK = 121, 10
# Each throw, as its two places in the hand and then the four that are kept.
SPLITS = np.array([(*two, *sorted(set(range(6)) - set(two))) for two in combinations(range(6), 2)])
# A number for each four ranks, in any order.
KEEPS = np.zeros((13,) * 4, np.int16)
for _number, _ranks in enumerate(combinations_with_replacement(range(13), 4)):
    KEEPS[tuple(zip(*permutations(_ranks), strict=True))] = _number
_LEAD, _NOT_KNOWN = 128, 30_000


@njit
def _by_ranks(ranks):
    """Fifteens, pairs and runs in five ranks."""
    copies, sums = np.zeros(14, np.int64), np.zeros(16, np.int64)
    sums[0] = 1
    for rank in ranks:
        copies[rank] += 1
        for total in range(15, min(rank, 9), -1):
            sums[total] += sums[total - min(rank + 1, 10)]
    points, length, ways = 2 * sums[15] + (copies * (copies - 1)).sum(), 0, 1
    for number in copies:
        if number:
            length, ways = length + 1, ways * number
        else:
            points, length, ways = points + length * ways * (length >= 3), 0, 1
    return points


@njit(inline="always")
def _show(shows, a, b, c, d, starter, crib):
    points, suit = shows[a >> 2, b >> 2, c >> 2, d >> 2, starter >> 2], starter & 3
    if a & 3 == b & 3 == c & 3 == d & 3:
        points += 5 if a & 3 == suit else 0 if crib else 4
    nobs = 4 * JACK + suit
    return points + (a == nobs) + (b == nobs) + (c == nobs) + (d == nobs)


@njit(inline="always")
def _worth(seat, points):
    return points * (1 + _LEAD * (1 - 2 * seat))


@njit(inline="always")
def _pegs(pile, start, size, count):
    """For the last rank of `pile[start:size]`, which brings the count to this."""
    points, same = 2 * (count == 15) + 2 * (count == 31), 1
    while same < size - start and pile[size - 1 - same] == pile[size - 1]:
        same += 1
    seen, low, high, run = 0, 13, -1, 0
    for length in range(1, size - start + 1):
        rank = pile[size - length]
        if seen >> rank & 1:
            break
        seen, low, high = seen | 1 << rank, min(low, rank), max(high, rank)
        if length >= 3 and high - low + 1 == length:
            run = length
    return points + same * (same - 1) + run


@njit("i8(i8[:, ::1], i8[::1], i8, i8, i8, i8, i8, b1, i8, i8)")
def _search(hands, pile, start, laid, count, seat, left, go, alpha, beta):
    """The rest of the play under minimax: _LEAD times the pone's lead, plus both players' points.

    This count is `pile[start:laid]`, a played card is -1, and `go` says that the other seat cannot follow.
    """
    if not left:
        return _worth(1 - seat, count > 0)
    best, tried = _NOT_KNOWN * (2 * seat - 1), 0
    for place in range(4):
        rank = hands[seat, place]
        total = count + min(rank + 1, 10)
        if rank < 0 or total > 31 or tried >> rank & 1:
            continue
        pile[laid], hands[seat, place], tried = rank, -1, tried | 1 << rank
        value = _worth(seat, _pegs(pile, start, laid + 1, total))
        begins, total = (laid + 1, 0) if total == 31 else (start, total)
        value += _search(
            hands, pile, begins, laid + 1, total, 1 - seat, left - 1, False, alpha - value, beta - value
        )
        hands[seat, place] = rank
        if seat:
            best, beta = min(best, value), min(beta, value)
        else:
            best, alpha = max(best, value), max(alpha, value)
        if alpha >= beta:
            break
    if tried:
        return best
    if not go:
        return _search(hands, pile, start, laid, count, 1 - seat, left, True, alpha, beta)
    value = _worth(seat, 1)
    return value + _search(hands, pile, laid, laid, 0, 1 - seat, left, False, alpha - value, beta - value)


@njit(inline="always")
def _play(plays, pone, dealer):
    """What each pegs, from their six cards with the thrown ones first."""
    at = (
        KEEPS[pone[2] >> 2, pone[3] >> 2, pone[4] >> 2, pone[5] >> 2],
        KEEPS[dealer[2] >> 2, dealer[3] >> 2, dealer[4] >> 2, dealer[5] >> 2],
    )
    if plays[at] == _NOT_KNOWN:
        hands = np.stack((pone[2:] >> 2, dealer[2:] >> 2))
        plays[at] = _search(hands, np.zeros(8, np.int64), 0, 0, 0, 0, 8, False, -_NOT_KNOWN, _NOT_KNOWN)
    lead, both = divmod(plays[at], _LEAD)
    return (both + lead) // 2, (both - lead) // 2


@njit
def _discard(cards, keeps, cribs, sign):
    """The six cards with the two to throw first."""
    best, most = 0, -99.0
    for number, split in enumerate(SPLITS):
        a, b, c, d = cards[split[2]], cards[split[3]], cards[split[4]], cards[split[5]]
        worth = keeps[a >> 2, b >> 2, c >> 2, d >> 2] + 4.2 * (a & 3 == b & 3 == c & 3 == d & 3)
        worth += sign * cribs[cards[split[0]] >> 2, cards[split[1]] >> 2]
        if worth > most:
            best, most = number, worth
    return cards[SPLITS[best]]


@njit
def _whole_deals(shows, keeps, cribs, plays, deals):
    """The points of random deals in the order that they count, and the average crib of each seat's throws."""
    np.random.seed(1)
    pack, scored = np.arange(52), np.zeros((deals, 4), np.int64)
    sums, numbers = np.zeros((2, 13, 13)), np.zeros((2, 13, 13))
    for deal in range(deals):
        np.random.shuffle(pack)
        p, d, starter = (
            _discard(pack[:6], keeps, cribs[0], -1),
            _discard(pack[6:12], keeps, cribs[1], 1),
            pack[12],
        )
        pegged = _play(plays, p, d)
        scored[deal, 0], scored[deal, 1] = pegged[0], pegged[1] + 2 * (starter >> 2 == JACK)
        scored[deal, 2] = _show(shows, p[2], p[3], p[4], p[5], starter, False)
        scored[deal, 3] = _show(shows, d[2], d[3], d[4], d[5], starter, False)
        scored[deal, 3] += _show(shows, p[0], p[1], d[0], d[1], starter, True)
        # Two more cards of the pack stand for any throw at all, beside the one that the other seat chose.
        for a in range(13, 51, 2):
            for seat in range(2):
                other, one, two = p if seat else d, pack[a], pack[a + 1]
                sums[seat, one >> 2, two >> 2] += _show(shows, one, two, other[0], other[1], starter, True)
                numbers[seat, one >> 2, two >> 2] += 1
    return scored, sums / numbers


@njit(inline="always")
def _pone_wins(race, pone, dealer, pone_shows, dealer_shows):
    """From the scores after the play."""
    if pone >= TARGET or dealer >= TARGET:
        return 0.5 if min(pone, dealer) >= TARGET else 1.0 * (pone >= TARGET)
    if pone + pone_shows >= TARGET or dealer + dealer_shows >= TARGET:
        return 1.0 * (pone + pone_shows >= TARGET)
    return 1 - race[dealer + dealer_shows, pone + pone_shows]


@njit
def _race(scored):
    """The pone's chance at the start of a deal, by [pone's score, dealer's]."""
    race = np.zeros((TARGET, TARGET))
    for together in range(2 * TARGET - 2, -1, -1):
        for pone in range(max(together - TARGET + 1, 0), min(together + 1, TARGET)):
            dealer, wins = together - pone, 0.0
            for deal in range(len(scored)):
                after = pone + scored[deal, 0], dealer + scored[deal, 1]
                wins += _pone_wins(race, after[0], after[1], scored[deal, 2], scored[deal, 3])
            race[pone, dealer] = wins / len(scored)
    return race


@njit
def _chances(shows, keeps, cribs, plays, race, cards, seat, scores, deals, seed):
    np.random.seed(seed)
    pack, wins = np.array([card for card in range(52) if not (cards == card).any()]), np.zeros(len(SPLITS))
    for _ in range(deals):
        np.random.shuffle(pack)
        theirs = _discard(pack[:6], keeps, cribs[1 - seat], 1 - 2 * seat)
        for number, split in enumerate(SPLITS):
            ours = cards[split]
            p, d = (theirs, ours) if seat else (ours, theirs)
            pegged = _play(plays, p, d)
            for starter in pack[6:]:
                dealer_shows = _show(shows, d[2], d[3], d[4], d[5], starter, False)
                wins[number] += _pone_wins(
                    race,
                    scores[seat] + pegged[0],
                    scores[1 - seat] + pegged[1] + 2 * (starter >> 2 == JACK),
                    _show(shows, p[2], p[3], p[4], p[5], starter, False),
                    dealer_shows + _show(shows, p[0], p[1], d[0], d[1], starter, True),
                )
    wins /= deals * (len(pack) - 6)
    return 1 - wins if seat else wins


class Playouts:
    def __init__(self) -> None:
        every = np.array(list(product(range(13), repeat=5)))
        self._shows = np.array([_by_ranks(ranks) for ranks in every], np.int8).reshape((13,) * 5)
        self._keeps, self._cribs = self._shows.mean(axis=4), np.zeros((2, 13, 13))
        self._plays = np.full((KEEPS.max() + 1,) * 2, _NOT_KNOWN, np.int16)
        for _ in range(3):
            scored, self._cribs = _whole_deals(self._shows, self._keeps, self._cribs, self._plays, 40_000)
        self.average_deal = scored.mean(axis=0)
        self._race = _race(scored)

    def chances(
        self, cards: list[int], own_crib: bool, scores: tuple[int, int], deals: int, seed: int
    ) -> list[float]:
        """The chance of winning after each throw in `SPLITS`. Every deal is tried with all forty starters."""
        tables = self._shows, self._keeps, self._cribs, self._plays, self._race
        return list(_chances(*tables, np.array(cards), int(own_crib), np.array(scores), deals, seed))
