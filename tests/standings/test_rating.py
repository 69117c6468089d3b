import random
from statistics import mean

from bot.standings.rating import Skill, after_game


def gaps(chance_of_winning, games, pairs=20):
    """How far the first of two players ends above the second, in each of several runs."""
    chance = random.Random(5)
    for _ in range(pairs):
        one = other = Skill()
        for _ in range(games):
            won = chance.random() < chance_of_winning
            one, other = (
                after_game([one], 0, [[other]], won=won),
                after_game([other], 0, [[one]], won=not won),
            )
        yield one.rating - other.rating


def test_equal_players_stay_close_and_a_better_one_rises():
    assert mean(map(abs, gaps(0.5, 100))) < 70
    better = list(gaps(0.65, 100))
    assert min(better) > 0
    assert mean(better) > 150
