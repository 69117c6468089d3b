"""The arithmetic of the rating against the computer, and which games move it."""

import json
from dataclasses import replace

import pytest

from bot.ai import Level
from bot.rules import Game
from bot.tables import seating
from bot.tables.computer_games import contest, has_won
from bot.tables.computer_rating import ANCHORS, FIRST_CRIB, ComputerRating, fair_from
from bot.tables.model import Seat, Table
from bot.tables.setup import Options, dump_setup, load_setup


def table_of(**options):
    setup = Options(**options).resolve()
    seats = (Seat("Ann", 1), *[Seat("Easy Bot", level=Level.EASY)] * (setup.rules.players - 1))
    return seating.start_if_full(Table(1, 1, 1, setup, seats, Game(setup.rules), "seed", "", 0), 1)


@pytest.mark.parametrize(
    ("level", "weaker", "measured"),
    [("easy", "beginner", 0.751), ("medium", "easy", 0.675), ("expert", "medium", 0.58)],
)
def test_the_levels_are_as_far_apart_as_they_were_measured(level, weaker, measured):
    assert ComputerRating(ANCHORS[Level(level)]).chance(Level(weaker)) == pytest.approx(measured, abs=0.005)


def test_a_win_with_the_first_crib_is_worth_less():
    won = [
        ComputerRating().after(Level.EASY, won=True, edge=edge).points for edge in (FIRST_CRIB, -FIRST_CRIB)
    ]
    assert won == [957, 968]


@pytest.mark.parametrize("level", list(Level)[1:])
def test_a_level_is_fair_from_a_chance_of_45_in_100(level):
    rating = ComputerRating(fair_from(level), games=50)
    assert (rating.fair_level, round(100 * rating.chance(level))) == (level, 45)
    below = rating._replace(points=rating.points - 1)
    assert (below.next_level, below.wins_to_reach(rating.points, below.fair_level)) == (level, 1)


@pytest.mark.parametrize(
    "options", [{"hints": True}, {"head_start": 5}, {"target": 61}, {"players": 3}, {"variant": "lowball"}]
)
def test_only_the_game_that_was_measured_counts(options):
    assert contest(table_of())
    assert contest(table_of(**options)) is None


def test_a_restored_game_or_one_from_an_earlier_release_does_not_count():
    table = table_of()
    stored = json.loads(dump_setup(table.setup))
    del stored["rates_against_computer"]
    assert contest(replace(table, setup=load_setup(json.dumps(stored)))) is None
    assert contest(replace(table, restored=True)) is None


@pytest.mark.parametrize(
    ("scores", "note", "won"),
    [((50, 60), "Deleted.", False), ((60, 50), "Deleted.", None), ((50, 60), seating.FAULT, None)],
)
def test_a_stopped_game_is_lost_if_behind_unless_the_fault_is_ours(scores, note, won):
    table = table_of()
    assert has_won(seating.close(replace(table, game=replace(table.game, scores=scores)), note), 0) is won
