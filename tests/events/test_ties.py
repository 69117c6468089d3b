from collections import Counter
from dataclasses import replace

from bot.events.formats import qualifiers
from bot.events.formats.night import Night
from bot.events.model import Candidate, EventKind, Stage
from bot.events.scheduling import progress
from bot.players.people import Player
from tests.events.simulating import entered, win


def night(*games):
    """Each game is its winner, its loser and its margin."""
    event = entered(max(max(game[:2]) for game in games), 2)
    for winner, loser, margin in games:
        event = event.with_new_fixture(winner, loser, 0)
        event = win(event, event.fixtures[-1], loser_on=121 - margin)
    return replace(event, stage=Stage.FINISHED)


def places(event):
    return {side: place for place, side, _ in Night().placings(event)}


def test_equal_cards_go_by_plus_points_even_against_the_game_between_them():
    found = places(night((1, 2, 15), (3, 1, 5), (2, 4, 25)))
    assert found[2] + 1 == found[1]


def test_equal_plus_points_go_by_the_game_between_them():
    found = places(night((2, 1, 10), (3, 2, 10), (1, 4, 10)))
    assert found[2] + 1 == found[1]


def test_a_title_is_shared_if_nothing_but_a_lot_could_decide_it():
    event = night((1, 2, 10), (2, 3, 10), (3, 1, 10))
    assert [honour.title for honour in Night().honours(event)] == [True] * 3


def test_a_lot_for_the_last_places_is_marked_and_owes_nothing_to_the_order_of_joining():
    line, left_out = [Candidate(Player(0, "P", user_id), 1) for user_id in (1, 2, 3)], Counter()
    for seed in map(str, range(150)):
        cup, again = (
            qualifiers.fill(entered(0, 1, EventKind.KNOCKOUT), one, 2, seed) for one in (line, line[::-1])
        )
        assert cup == again
        assert all(one.by_lot for one in cup.entrants)
        left_out.update({1, 2, 3} - {one.user_id for one in cup.entrants})
    assert min(left_out[user_id] for user_id in (1, 2, 3)) > 35


def test_a_bye_between_equal_ratings_is_drawn_by_lot():
    byes = Counter()
    for seed in map(str, range(60)):
        cup = progress.start(
            replace(entered(3, 1, EventKind.KNOCKOUT), seed=seed), {1: 1400, 2: 1500, 3: 1500}, 0, 0
        )
        assert [one.by_lot for one in cup.entrants] == [False, True, True]
        byes.update(one.user_id for one in cup.entrants if one.seed == 1)
    assert min(byes[2], byes[3]) > 18
