"""Many lines of play at once. The turn goes strictly round the table, and a go is a move like any other.

When every place has said go in a row, the last to say it is the one who laid the last card: it takes the
point, and the lead falls to its left, as the rules ask.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from bot.ai.expert.hands import EMPTY, GO, MOVES, PLAYABLE, SIZE, WITHOUT, Array
from bot.ai.expert.tables import FormatTables

_OPTIONS = PLAYABLE.reshape(len(PLAYABLE), -1)


@dataclass(slots=True)
class Lines:
    """The last axis of every array is the line. A finished line has no cards and no longer changes."""

    tables: FormatTables
    needs: Sequence[int]  # by side: the points that end the game
    turn: int
    hands: Array  # by place
    points: Array  # by side
    left: Array  # cards in all hands
    pile: Array
    goes: Array  # said in a row
    gone: Array  # a bit for each place that has said go in this count

    @classmethod
    def start(cls, tables: FormatTables, hands: Array, needs: Sequence[int]) -> "Lines":
        pile, goes, gone = np.zeros((3, hands.shape[1]), np.intp)
        points = np.zeros((tables.rules.sides, hands.shape[1]), np.intp)
        return cls(tables, needs, 0, hands.copy(), points, SIZE[hands].sum(axis=0), pile, goes, gone)

    def __len__(self) -> int:
        return len(self.pile)

    def take(self, which: Array) -> "Lines":
        """A copy of some lines, in any order and with repeats."""
        arrays = (self.hands, self.points, self.left, self.pile, self.goes, self.gone)
        return Lines(self.tables, self.needs, self.turn, *(array.take(which, axis=-1) for array in arrays))

    @property
    def side(self) -> int:
        return self.tables.side_at[self.turn]

    def options(self, slots: int = len(PLAYABLE)) -> Array:
        """The ranks that the place in turn can play, padded with goes: [slot, line]."""
        room = self.tables.scoring.room.take(self.pile)
        cell: Array = self.hands[self.turn] * PLAYABLE.shape[2] + room
        return _OPTIONS[:slots].take(cell, axis=1).astype(np.intp)

    def advance(self, move: Array) -> None:
        """Make one move in each line, and pass the turn."""
        scoring, place, side = self.tables.scoring, self.turn, self.side
        cell = self.pile * MOVES + move
        said_go = move == GO
        self.hands[place] = WITHOUT.take(self.hands[place] * MOVES + move)
        self.left -= ~said_go
        self.goes = (self.goes + 1) * said_go
        self.gone |= said_go * (1 << place)
        self.pile = scoring.next_pile.take(cell).astype(np.intp)
        last_card = ((self.goes == len(self.hands)) | (self.left == 0)) & (self.pile != 0)
        self.points[side] += scoring.points.take(cell) + last_card
        self.pile *= ~last_card
        over = self.points[side] >= self.needs[side]
        if self.tables.rules.definition.one_count:
            over |= self.pile == 0
        if over.any():
            self.hands[:, over] = EMPTY
            self.left[over] = self.pile[over] = 0
        self.gone *= self.pile != 0
        self.turn = (place + 1) % len(self.hands)


# Given the lines in which there is a choice, and their numbers: the move in each.
Policy = Callable[[Lines, Array], Array]


def play_out(lines: Lines, policy: Policy) -> Iterator[Array]:
    """Play every line to its end, giving the points so far after each turn."""
    while lines.left.any():
        move, second = lines.options(2)
        choosing = np.flatnonzero(second != GO)
        if len(choosing):
            move[choosing] = policy(lines.take(choosing), choosing)
        lines.advance(move)
        yield lines.points.copy()


def finish(lines: Lines, policy: Policy) -> None:
    for _ in play_out(lines, policy):
        pass
