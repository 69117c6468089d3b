import statistics
from importlib import resources

import numpy as np
import pytest

from bot.ai.square.positions import Positions, card_numbers
from bot.ai.square.training import compiled
from bot.ai.square.training.tables import add_slopes, first_tables
from bot.ai.square.values import TABLES_FILE, SquareWeights, appraise, move_values, shipped_tables
from bot.rules import PACK, Kind, score_square
from tests.ai.square.deals import deal, random_grids


@pytest.mark.parametrize("grid", [deal(0)[0], deal(1)[0], PACK[:16], PACK[::4] + PACK[1:12:4]])
def test_a_full_square_is_worth_its_mean_over_the_starters_without_nobs(grid):
    scores = [score_square(grid, starter) for starter in PACK if starter not in grid]
    mean = statistics.mean(s.total - sum(len(line.of(Kind.NOBS)) for line in s.lines) for s in scores)
    assert appraise(shipped_tables(), Positions.of(grid)).points[0] == pytest.approx(mean, abs=0.001)


def test_untrained_tables_value_full_squares_as_the_shipped_ones_do():
    square = Positions.of(deal(2)[0])
    untrained = appraise(first_tables(np.random.default_rng(0)), square).points
    assert untrained == pytest.approx(appraise(shipped_tables(), square).points)


def test_training_values_moves_as_the_player_does(monkeypatch):
    monkeypatch.setattr(compiled, "_compiled_fill", lambda: compiled._fill)
    for grid, card in random_grids(3):
        square, cards = Positions.of(grid), card_numbers([card])
        in_training = compiled.compiled_move_values(shipped_tables(), square, cards[None])[0]
        np.testing.assert_allclose(in_training, move_values(shipped_tables(), square, cards), atol=0.001)


@pytest.mark.parametrize("name", [name for name in SquareWeights._fields if name != "level"])
def test_training_knows_how_each_table_moves_a_value(name):
    tables = SquareWeights(*(table.astype(float) for table in shipped_tables()))
    square = Positions.of(list(random_grids(4))[6][0])
    slopes, before = SquareWeights(*map(np.zeros_like, tables)), appraise(tables, square)
    add_slopes(slopes, tables, square, before, np.ones(1))
    slope = getattr(slopes, name)
    getattr(tables, name)[:] += 1e-6 * slope
    rise = appraise(tables, square).points[0] - before.points[0]
    assert rise > 0
    assert rise == pytest.approx(1e-6 * (slope**2).sum(), rel=0.01)


def test_the_tables_ship_in_under_one_and_a_half_megabytes():
    assert len((resources.files("bot.ai.square") / TABLES_FILE).read_bytes()) < 1_500_000
