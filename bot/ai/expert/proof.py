"""Proving that a card wins in this deal, wherever the hidden cards lie and however they are played.

Every other place, a partner's too, may play any unseen card that its goes allow. Turns are as in `lines`.
"""

from itertools import combinations
from typing import NamedTuple

from bot.ai.expert.hands import GO, RANKS, SIZE, VALUE
from bot.ai.expert.position import Position
from bot.ai.expert.tables import SCORES
from bot.ai.simple import MOST_A_CARD
from bot.rules import Cards, score_hand

_MOST_STATES = 1500  # for each card, which keeps a search to a few milliseconds
_VALUE: list[int] = VALUE.tolist()
_ANY_SCORE = (0, SCORES - 1)


class _State(NamedTuple):
    turn: int
    pile: int
    goes: int  # said in a row
    needs: tuple[int, ...]  # by side
    left: tuple[int, ...]  # by place: cards held
    floors: tuple[int, ...]  # by place: its goes show that it holds nothing of this value or less
    own: tuple[int, ...]  # by rank: our cards
    unseen: tuple[int, ...]  # by rank


class _TooLong(Exception):
    pass


class Prover:
    def __init__(self, position: Position) -> None:
        self._position, self._tables = position, position.tables
        self._scoring, self._side = position.tables.scoring, position.side
        self._shows = self._worst_shows()
        self._known: dict[_State, bool] = {}

    def wins(self, rank: int) -> bool | None:
        """Whether playing this rank is sure to win, or None if that takes too long to settle."""
        lines, needs = self._position.lines, self._position.needs
        left = tuple(SIZE[lines.hands[:, 0]].tolist())
        if not self._within_reach(needs, left):
            return False
        floors = [0] * len(left)
        for before, move in self._position.replay():
            if move == GO:
                floors[before.turn] = max(floors[before.turn], int(self._scoring.room[before.pile[0]]))
        played = self._position.played(lines.turn)
        held = [card.rank - 1 for card in self._position.kept if card not in played]
        cards = tuple(map(held.count, range(RANKS))), tuple(self._position.unseen().tolist())
        state = _State(lines.turn, int(lines.pile[0]), int(lines.goes[0]), needs, left, tuple(floors), *cards)
        self._known.clear()
        try:
            return self._after(state, rank)
        except _TooLong:
            return None

    def _wins_from(self, state: _State) -> bool:
        if (known := self._known.get(state)) is not None:
            return known
        if len(self._known) > _MOST_STATES:
            raise _TooLong
        decide = any if state.turn == self._position.place else all
        self._known[state] = known = self._within_reach(state.needs, state.left) and (
            self._out_of_reach(state) or decide(self._after(state, move) for move in self._moves(state))
        )
        return known

    def _moves(self, state: _State) -> list[int]:
        """The moves open in a state, the highest scores first, as they settle most questions soonest."""
        if not state.left[state.turn]:
            return [GO]
        ours, floor = state.turn == self._position.place, state.floors[state.turn]
        cards, room = state.own if ours else state.unseen, int(self._scoring.room[state.pile])
        moves = [rank for rank in range(RANKS) if cards[rank] and floor < _VALUE[rank] <= room]
        too_high = sum(cards[rank] for rank in range(RANKS) if _VALUE[rank] > max(room, floor))
        if too_high >= state.left[state.turn]:
            moves.append(GO)
        return sorted(moves, key=self._scoring.points[state.pile].tolist().__getitem__, reverse=True)

    def _after(self, state: _State, move: int) -> bool:
        turn, pile, goes, needs, left, floors, own, unseen = state
        side = self._tables.side_at[turn]
        if move == GO:
            goes += 1
            floors = _added(floors, turn, max(int(self._scoring.room[pile]) - floors[turn], 0))
        else:
            goes, left = 0, _added(left, turn, -1)
            if turn == self._position.place:
                own = _added(own, move, -1)
            else:
                unseen = _added(unseen, move, -1)
        points, pile = int(self._scoring.points[pile, move]), int(self._scoring.next_pile[pile, move])
        if pile and (goes == len(left) or not any(left)):
            points, pile = points + 1, 0
        needs = _added(needs, side, -points)
        if needs[side] <= 0:
            return self._wins_if_out(side)
        if not any(left) or (not pile and self._tables.rules.definition.one_count):
            return self._wins_the_show(needs)
        return self._wins_from(_State((turn + 1) % len(left), pile, goes, needs, left, floors, own, unseen))

    def _wins_if_out(self, side: int) -> bool:
        return (side == self._side) == (self._tables.sign > 0)

    def _wins_the_show(self, needs: tuple[int, ...]) -> bool:
        for side, points in self._shows:
            needs = _added(needs, side, -points)
            if needs[side] <= 0:
                return self._wins_if_out(side)
        return False

    def _within_reach(self, needs: tuple[int, ...], left: tuple[int, ...]) -> bool:
        """Whether we would win if every card that can help us pegged the most that a card can."""
        best = self._after_most_pegging(needs, left, helping=True)
        return min(best) <= 0 or self._wins_the_show(best)

    def _out_of_reach(self, state: _State) -> bool:
        """Whether we would win even if every card that can hurt us did so."""
        worst = self._after_most_pegging(state.needs, state.left, helping=False)
        return min(worst) > 0 and self._wins_the_show(worst)

    def _after_most_pegging(
        self, needs: tuple[int, ...], left: tuple[int, ...], helping: bool
    ) -> tuple[int, ...]:
        after = list(needs)
        for side, cards in zip(self._tables.side_at, left, strict=True):
            if self._wins_if_out(side) == helping:
                # A card already laid may yet take a go.
                after[side] -= MOST_A_CARD * cards + 1
        return tuple(after)

    def _worst_shows(self) -> list[tuple[int, int]]:
        """Each show in turn with its side, at whichever of its possible scores is worst for us."""
        position, side_at = self._position, self._tables.side_at
        if min(position.needs) > 2 * SCORES:
            return []
        known = [
            position.kept if place == position.place else position.played(place)
            for place in range(len(side_at))
        ]
        scores = [*map(self._possible_scores, known), _ANY_SCORE]
        return [
            (side, min(possible) if self._wins_if_out(side) else max(possible))
            for side, possible in zip((*side_at, side_at[-1]), scores, strict=True)
        ]

    def _possible_scores(self, known: Cards) -> tuple[int, ...]:
        hidden, starter = self._tables.kept - len(known), self._position.starter
        assert starter is not None
        if hidden > 1:
            return _ANY_SCORE
        rests = combinations(self._position.unseen_cards, hidden)
        return tuple(score_hand((*known, *rest), starter).total for rest in rests)


def _added(numbers: tuple[int, ...], index: int, change: int) -> tuple[int, ...]:
    return (*numbers[:index], numbers[index] + change, *numbers[index + 1 :])
