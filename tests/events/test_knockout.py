import random
from types import SimpleNamespace

import pytest

from bot.events import entry
from bot.events.formats import bracket, cards
from bot.events.formats.knockout import Knockout, matches
from bot.events.model import Basis, EventKind, FixtureState, Stage
from bot.events.results import scoring
from bot.events.scheduling import progress
from bot.players.people import Person
from bot.rules import Rules
from bot.runtime.durations import DAY
from bot.tables.setup import Pace, Setup
from tests.events.simulating import RULES, entered, in_order, started, step, win


def knockout(size, games=1, **options):
    return started(size, games, EventKind.KNOCKOUT, **options)


def champion(event):
    return matches(event)[-1][0].winner


@pytest.mark.parametrize("size", range(2, 129))
def test_byes_go_to_the_top_seeds_and_the_best_meet_as_late_as_they_can(size):
    sheet = bracket.first_round(size)
    places = 2 * len(sheet)
    assert places & (places - 1) == 0
    assert places // 2 < size <= places
    assert sorted(seed for match in sheet for seed in match if seed) == list(range(1, size + 1))
    assert sorted(high for high, low in sheet if low is None) == list(range(1, places - size + 1))
    assert all(high + low == places + 1 for high, low in sheet if low)
    left = [high for high, _ in sheet]
    while len(left) > 1:
        assert sorted(left) == list(range(1, len(left) + 1))
        assert {one + other for one, other in zip(left[::2], left[1::2], strict=True)} == {len(left) + 1}
        left = list(map(min, left[::2], left[1::2]))


@pytest.mark.parametrize("size", [2, 3, 5, 12, 33, 128])
def test_everyone_but_the_champion_loses_once(size):
    event, chance = knockout(size), random.Random(size)
    while event.open:
        for fixture in event.under_way:
            event = win(event, fixture, chance.randrange(2))
        event = step(event, 0)
    losers = [fixture.sides[1 - fixture.score.winner] for fixture in event.fixtures]
    assert sorted([*losers, champion(event)]) == list(range(1, size + 1))


@pytest.mark.parametrize(("players", "through"), [(2, 2), (8, 2), (9, 3), (12, 3), (13, 4), (128, 32)])
def test_a_quarter_of_a_night_goes_on(players, through):
    assert bracket.qualifiers(players) == through


def test_seeds_go_by_rating():
    event = knockout(3, ratings={1: 1400, 2: 1600, 3: 1500})
    assert [one.seed for one in event.entrants] == [3, 1, 2]
    assert event.fixture(1).sides == (3, 1)


def test_a_match_goes_by_games_won_alone_and_the_loser_deals_the_next():
    event = knockout(2, games=5)
    for side, loser_on in ((0, 10), (0, 10), (1, 120), (1, 120), (1, 120)):
        event = step(win(event, event.fixtures[-1], side, loser_on), 0)
    assert [fixture.dealer for fixture in event.fixtures] == [None, 1, 1, 0, 0]
    assert (event.stage, champion(event)) == (Stage.FINISHED, 2)


def test_a_correction_puts_the_right_side_in_the_next_round():
    event = knockout(3)
    event = step(win(event, event.fixture(1)), 0)
    assert event.fixture(2).sides == (1, 2)
    score = cards.played_out(RULES, Basis.REPORTED, (100, 121))
    event = step(scoring.correct(event, 1, score, Person(9, "Olga"), 0), 0)
    assert event.fixture(2).state is FixtureState.VOID
    assert [fixture.sides for fixture in event.under_way] == [(1, 3)]


def test_a_walkover_stands_when_its_winner_leaves_too():
    event = progress.start(entered(4, 1, EventKind.KNOCKOUT), in_order(4), 0, 0)
    event = step(entry.withdraw(event, event.entrant(1)), 0)
    event = step(entry.withdraw(event, event.entrant(4)), 0)
    assert matches(event)[0][0].winner == 4
    event = step(win(event, event.under_way[0]), 0)
    assert [honour.entrant for honour in Knockout().honours(event)] == [2]


@pytest.mark.parametrize("slow", [0, 1])
def test_at_the_deadline_the_side_that_kept_it_waiting_goes_out_even_if_it_moved_last(slow):
    def awaiting(side):
        return {1: SimpleNamespace(rules=RULES, awaited=(side,))}

    event = step(knockout(2, setup=Setup(RULES, Pace.RELAXED)), 0, awaiting(slow))
    event = step(event, 6.9 * DAY, awaiting(1 - slow))
    assert (event.open, event.due_on) == (True, 7 * DAY)
    event = step(event, 7 * DAY, awaiting(1 - slow))
    assert champion(event) == 2 - slow
    assert event.fixture(1).state is FixtureState.VOID


def test_pairs_sit_opposite_and_an_odd_one_out_does_not_play():
    event = entered(5, 1, EventKind.KNOCKOUT, Setup(Rules(4, partners=True)))
    event = entry.partner(event, event.entrant(1), event.entrant(4))
    event = step(progress.start(event, {1: 1600}, 0, 0), 0)
    assert [one.number for one in event.seated(event.fixture(1))] == [1, 2, 4, 3]
    assert event.entrant(5).withdrawn


def test_a_game_voided_after_its_deadline_is_played_again_with_a_new_one():
    event = knockout(3, setup=Setup(RULES, Pace.RELAXED))
    event = step(win(event, event.fixture(1), clock=5 * DAY), 5 * DAY)
    event = step(scoring.correct(event, 1, None, Person(9, "Olga"), 9 * DAY), 9 * DAY)
    assert ([fixture.sides for fixture in event.under_way], event.due_on) == ([(2, 3)], 16 * DAY)
