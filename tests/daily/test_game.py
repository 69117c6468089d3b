import random

import pytest

from bot.daily.square import Square, new_deal
from bot.rules import PACK, parse_cards
from bot.rules.errors import IllegalMove


@pytest.mark.parametrize(
    ("row", "points"),
    [("5h", 0), ("5h kd", 2), ("7h 8d 9c", 5), ("7h 8d 8c 9s", 12), ("2h 3h 4h 5h", 8), ("5h 5d 5c 5s", 20),
     ("2h 4h 6h", 0), ("jh qd kc as", 3)],
)  # fmt: skip
def test_a_line_so_far_is_counted_without_a_starter(row, points):
    cards = tuple(parse_cards(row))
    assert Square(1, 1, None, cards, tuple(range(len(cards)))).lines_so_far[0] == points


def test_the_starter_never_lowers_what_a_line_was_sure_of():
    chance = random.Random(2)
    for _ in range(200):
        square = Square(1, 1, None, tuple(chance.sample(PACK, 17)), tuple(range(16)))
        assert all(
            sure <= line.total for sure, line in zip(square.lines_so_far, square.score.lines, strict=True)
        )


@pytest.mark.parametrize("cell", [3, 4, 16, 10**18])
def test_a_taken_cell_one_round_the_edge_and_one_off_the_grid_are_refused(cell):
    with pytest.raises(IllegalMove):
        Square(1, 1, None, new_deal(), (3,)).with_card_in(cell)
