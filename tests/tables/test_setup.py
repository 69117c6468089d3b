"""What options come to, and how a stored setup is read."""

import json
from dataclasses import replace

import pytest

from bot.rules import Game, Rules
from bot.rules.match import GameOutcome
from bot.tables.model import Seat, Table
from bot.tables.setup import Options, dump_setup, load_setup

RELEASED = {
    "rules": {"players": 2, "partners": False, "target": 121, "variant": "standard", "counting": "muggins"},
    "pace": "live", "best_of": 7, "hints": False, "posts": False, "threads": False, "first_dealer": 1,
    "earlier": [],
}  # fmt: skip


def test_a_match_goes_to_most_games_unless_it_began_when_game_points_decided():
    skunk, narrow = GameOutcome(1, (80, 121), (1, 0)), GameOutcome(0, (121, 120), (0, 0))
    winners = []
    for setup in (Options(best_of=7).resolve(), load_setup(json.dumps(RELEASED))):
        setup = load_setup(dump_setup(replace(setup, earlier=(skunk,) * 3 + (narrow,) * 4)))
        winners += Table(1, 1, 1, setup, (Seat("A"), Seat("B")), Game(setup.rules), "", "", 0).match_winners
    assert winners == [0, 1]


def test_only_new_games_of_muggins_have_the_over_claim_penalty():
    assert Options(counting="muggins").resolve().rules.overclaim_penalty
    assert not load_setup(json.dumps(RELEASED)).rules.overclaim_penalty


@pytest.mark.parametrize(
    ("chosen", "defaults", "rules"),
    [
        ({"players": 4}, {"variant": "lowball"}, Rules(4, True)),
        ({"target": 61}, {"variant": "captains"}, Rules(target=61)),
        ({"counting": "manual"}, {"variant": "lowball"}, Rules(counting="manual")),
        ({"variant": "lowball"}, {"players": 4, "counting": "muggins"}, Rules(variant="lowball")),
        ({"variant": "captains"}, {"teams": True, "target": 61}, Rules(3, variant="captains")),
    ],
)
def test_a_servers_default_gives_way_to_a_choice_that_it_cannot_be_played_with(chosen, defaults, rules):
    assert Options(**chosen).over(Options(**defaults)).resolve().rules == rules
