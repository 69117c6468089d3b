import pytest

from bot.coaching.puzzles import AS_GOOD, MARGIN, Puzzle, find_puzzle, points_kept
from bot.rules.cards import spell
from tests.ai.advising import advise


@pytest.mark.parametrize("seed", "abcdef")
def test_a_trap_has_a_clear_answer_that_does_not_keep_the_most_points(seed):
    puzzle = Puzzle.loads(find_puzzle(seed).dumps())
    assert puzzle.is_right(advise(puzzle.cards, puzzle.own_crib, *puzzle.scores).best.cards[::-1])
    most = max(points_kept(puzzle.cards, option.cards) for option in puzzle.options)
    assert len(puzzle.options) == 15
    for option in puzzle.options:
        assert not AS_GOOD < puzzle.cost(option.cards) < MARGIN - 1e-4
        assert not (puzzle.is_right(option.cards) and points_kept(puzzle.cards, option.cards) == most)
    assert spell(puzzle.tempting.cards) in puzzle.reason(puzzle.best.cards)
    assert spell(puzzle.options[-1].cards) in puzzle.reason(puzzle.options[-1].cards)


def test_a_seed_gives_one_position_as_hard_as_was_asked():
    puzzle = find_puzzle("a", 0.02, 0.04, False)
    assert puzzle == find_puzzle("a", 0.02, 0.04, False) != find_puzzle("b", 0.02, 0.04, False)
    costs = [puzzle.cost(option.cards) for option in puzzle.options if not puzzle.is_right(option.cards)]
    assert 0.02 <= min(costs) <= 0.04
