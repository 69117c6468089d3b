import pytest

from bot.ai.square import best_found, hindsight, play_square
from bot.rules import score_square
from tests.ai.square.deals import deal, replayed


@pytest.fixture(autouse=True)
def short_search(monkeypatch):
    monkeypatch.setattr(hindsight, "_ROUNDS", 2)


@pytest.mark.parametrize("seed", range(3))
def test_hindsight_beats_the_par_with_a_grid_that_the_rules_allow(seed):
    cards, starter = deal(seed)
    best = best_found(cards, starter)
    assert replayed(cards, best) == best
    assert score_square(best, starter).total > score_square(play_square(cards), starter).total


def test_the_same_deal_always_gives_the_same_grid():
    assert best_found(*deal(7)) == best_found(*deal(7))


def test_a_search_that_finds_nothing_better_gives_the_par(monkeypatch):
    monkeypatch.setattr(hindsight, "_SWAPS_A_ROUND", 1)
    cards, starter = deal(8)
    assert best_found(cards, starter) == play_square(cards)


def test_a_starter_among_the_sixteen_is_refused():
    cards, _ = deal(0)
    with pytest.raises(ValueError, match="twice"):
        best_found(cards, cards[3])
