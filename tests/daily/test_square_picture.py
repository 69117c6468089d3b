import pytest

from bot.daily.ui.square_picture import square_picture
from bot.pictures.palette import GOLD
from bot.rules import PACK
from tests.pictures.looking import changed, opened

GRID, STARTER = PACK[:16], PACK[20]


def test_cells_run_along_the_rows():
    empty = square_picture((None,) * 16, None, (0,) * 8)
    corners = []
    for cell in (0, 1, 4):
        grid = tuple(STARTER if place == cell else None for place in range(16))
        corners.append(changed(empty, square_picture(grid, None, (0,) * 8))[:2])
    (x, y), beside, below = corners
    assert (beside[0] > x, beside[1]) == (True, y)
    assert (below[0], below[1] > y) == (x, True)


def test_row_totals_stand_at_the_right_and_column_totals_below():
    def swapped(first, second):
        return changed(square_picture(GRID, STARTER, first), square_picture(GRID, STARTER, second))

    assert swapped((1, 0, 0, 0, 0, 0, 0, 0), (0, 0, 0, 1, 0, 0, 0, 0))[0] > 480
    assert swapped((0, 0, 0, 0, 1, 0, 0, 0), (0, 0, 0, 0, 0, 0, 0, 1))[1] > 640


@pytest.mark.parametrize(
    ("total", "starter", "won"), [(60, STARTER, False), (61, STARTER, True), (61, None, False)]
)
def test_the_sum_turns_gold_for_a_finished_square_of_61(total, starter, won):
    picture = opened(square_picture(GRID, starter, (8,) * 7 + (total - 56,), "李明 🎉" * 99))
    assert (picture.getpixel((715, 472)) == GOLD) == won


def test_a_square_of_the_wrong_size_is_refused():
    with pytest.raises(ValueError, match="sixteen cells"):
        square_picture(GRID[:15], STARTER, (0,) * 8)
