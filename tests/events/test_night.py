from dataclasses import replace

import pytest

from bot.events import entry
from bot.events.formats import cards, ties
from bot.events.formats.cards import Scorecard
from bot.events.formats.night import Night as Format
from bot.events.formats.pairing import Pairable, pair
from bot.events.model import MOST_PLAYERS, Basis, Stage
from bot.events.scheduling import progress
from bot.players.people import Player
from bot.rules import Rules, Variant
from bot.runtime.errors import Refused
from tests.events.simulating import (
    RULES,
    Night,
    back_to_back,
    entered,
    fewest_repeats,
    meetings,
    short_cards,
    started,
    step,
    win,
)


@pytest.mark.parametrize(
    ("size", "games"), [(2, 3), (3, 4), (4, 9), (5, 5), (9, 9), (10, 9), (13, 9), (33, 5)]
)
def test_every_card_is_filled_with_the_fewest_repeats_and_those_are_spread(size, games):
    event = Night(size, games, seed=size).play()
    met = meetings(event)
    assert not short_cards(event)
    assert sum(met.values()) - len(met) == fewest_repeats(size, games)
    assert max(met.values()) - min(met.values()) <= 1
    assert sum(fixture.extra for fixture in event.fixtures) == size * games % 2
    assert size == 2 or not back_to_back(event)


@pytest.mark.parametrize("seed", range(12))
def test_arrivals_departures_and_breaks_leave_no_stayers_card_short(seed):
    event = Night(2 + seed, 5, seed, churn=0.35).play()
    assert not event.open
    assert not short_cards(event)


def test_a_night_waits_less_than_fixed_rounds():
    night = Night(16, 9, seed=1)
    night.play()
    assert night.waited.total() / 16 < night.waiting_in_rounds() / 2


def test_two_free_players_wait_if_their_game_would_force_a_repeat_on_others():
    def players(met):
        return {
            1: Pairable(1),
            2: Pairable(1),
            3: Pairable(1, free=False, met=met),
            4: Pairable(1, False, met={3: 1} if met else {}),
        }

    assert pair(players({}), others_coming=True) == [(1, 2)]
    assert pair(players({4: 1}), others_coming=True) == []


def test_nobody_waits_for_the_slowest_table():
    event = started(8)
    for fixture in event.fixtures[:2]:
        event = step(win(event, fixture), 0)
    assert len(event.under_way) == 4


def test_asking_again_changes_nothing():
    event = started(7)
    assert step(event, 0) == event


def test_first_cribs_are_shared_evenly():
    event = Night(10, 9, seed=3).play()
    dealers = [fixture.sides[fixture.dealer] for fixture in event.fixtures]
    assert {dealers.count(one.number) for one in event.entrants} <= {4, 5}


def test_someone_who_comes_during_the_first_game_gets_a_full_card_and_during_the_last_none():
    assert progress.join(started(4), Player(0, "Late", 9), 0)[1].games == 9
    with pytest.raises(Refused, match="last games"):
        progress.join(started(4, games=1), Player(0, "Late", 9), 0)


def test_an_event_takes_128_players_and_no_more():
    event = entered(MOST_PLAYERS)
    with pytest.raises(Refused, match="128"):
        progress.join(event, Player(0, "One more", 999), 0)
    assert len(step(progress.start(event, {}, 0, 0), 0).under_way) == 64


def test_breaks_are_limited_because_others_wait_for_them():
    event = started(3)
    for _ in range(entry.MOST_BREAKS):
        event = entry.take_break(event, event.entrant(3), 0)
        event = entry.end_break(event, event.entrant(3), 0)
    with pytest.raises(Refused, match="3 breaks"):
        entry.take_break(event, event.entrant(3), 0)


@pytest.mark.parametrize(
    ("score", "winner", "loser"),
    [
        (cards.played_out(RULES, Basis.PLAYED, (121, 91)), Scorecard(2, 1, 30, 1), Scorecard(0, 0, -30, 1)),
        (cards.played_out(RULES, Basis.PLAYED, (121, 90)), Scorecard(3, 1, 31, 1), Scorecard(0, 0, -31, 1)),
        (cards.played_out(RULES, Basis.PLAYED, (121, 50)), Scorecard(3, 1, 71, 1), Scorecard(0, 0, -71, 1)),
        (
            cards.played_out(Rules(variant=Variant.LOWBALL), Basis.PLAYED, (80, 121)),
            Scorecard(2, 1, 41, 1),
            Scorecard(0, 0, -41, 1),
        ),
        (cards.forfeited(RULES, 0, (20, 60)), Scorecard(2, 1, 10, 1), Scorecard(0, 0, -10, 1)),
        (cards.forfeited(RULES, 0, (100, 40)), Scorecard(2, 1, 60, 1), Scorecard(0, 0, -60, 1)),
        (cards.forfeited(RULES, None), Scorecard(0, 0, -10, 1), Scorecard(0, 0, -10, 1)),
    ],
)
def test_a_game_is_worth_its_game_points_and_its_spread(score, winner, loser):
    assert (cards.line(score, 0), cards.line(score, 1)) == (winner, loser)


def test_places_go_by_game_points_then_wins_then_spread():
    by_side = {
        1: Scorecard(12, 4, 99),
        2: Scorecard(12, 6, -5),
        3: Scorecard(13, 6, 44),
        4: Scorecard(12, 6, 7),
        5: Scorecard(12, 6, 7),
    }
    assert [placing[:2] for placing in ties.placings(entered(5), by_side)] == [
        (1, 3),
        (2, 4),
        (2, 5),
        (4, 2),
        (5, 1),
    ]
    assert str(by_side[3]) == "13/6 +44"


@pytest.mark.parametrize(
    ("points", "games", "earned"), [(12, 9, 12), (11, 9, 0), (4, 3, 4), (6, 5, 0), (7, 5, 7)]
)
def test_club_points_need_twelve_in_nine_games_or_the_same_share(points, games, earned):
    assert cards.club_points(Scorecard(points), games) == earned


def test_a_night_cut_short_has_no_grand_slam():
    event = started(2, games=3)
    event = progress.end(step(win(event, event.fixture(1)), 0), "Ended.")
    first = Format().honours(event)[0]
    assert (first.title, first.club_points, first.slam) == (True, 2, False)


def test_a_wrong_date_neither_starts_an_event_nor_calls_it_off():
    waiting, year = replace(entered(4), starts_at=1000), 365 * 86400
    jumped = progress.await_start(waiting, {}, now=year, clock=10)
    assert jumped.stage is Stage.ENTRY
    righted = progress.await_start(jumped, {}, now=20, clock=20)
    assert righted == waiting
    assert progress.await_start(righted, {}, now=1000, clock=1000).stage is Stage.RUNNING


def test_a_weekly_event_made_while_the_date_was_a_year_ahead_comes_back_when_it_is_put_right():
    week = 7 * 86400
    event = replace(entered(0, repeats=True, first_at=1200), starts_at=1200 + 53 * week)
    assert progress.await_start(event, {}, now=2000, clock=0).starts_at == 1200 + week
