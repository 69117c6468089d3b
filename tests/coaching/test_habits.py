import pytest

from bot.ai import judge
from bot.ai.protocol import read_request
from bot.coaching.habits import Habit, habit_of
from bot.coaching.ui.progress import HABITS
from bot.rules import parse_cards


@pytest.mark.parametrize(
    ("position", "chosen", "habit"),
    [
        ("D 1 20 20 4H,5C,6D,6S,QC,KH", "4h 6d", Habit.WEAK_HAND),
        ("D 0 20 20 2H,2C,7D,8S,QC,QH", "7d 8s", Habit.FEEDS_CRIB),
        ("D 1 20 20 2H,3C,7D,8S,9C,KH", "3c kh", Habit.STARVES_CRIB),
        ("P 0 20 20 2C,4D,5H,9S KH,QD 7S 0 -", "5h", Habit.FIVE_OR_21),
        ("P 1 20 20 2C,4D,TH,KS KH,QD 7S 5 o5C", "2c", Habit.MISSES_POINTS),
        ("P 1 20 20 3C,9D,KC,QS KH,QD 7S 4 o4C", "3c", Habit.OPENS_RUN),
    ],
)
def test_a_slip_is_put_down_to_the_habit_that_a_player_would_name(position, chosen, habit):
    slip = judge(read_request(position), parse_cards(chosen))
    assert slip.is_slip
    assert habit_of(slip) is habit


def test_every_habit_has_its_words():
    assert HABITS.keys() == set(Habit)
