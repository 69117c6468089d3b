"""Lowball, captain's, the house rules, and the one result that a table and its record share."""

import json
from dataclasses import replace

import pytest

from bot.cli import replay as replay_command
from bot.rules import Counting, Ending, Game, Open, Phase, Rules, Show, Stop, Variant, apply, view
from bot.rules.codec import dump_events, load_events
from bot.rules.errors import BadOptions, BadRecord, IllegalMove
from bot.rules.events import ExcessPegged
from bot.rules.forfeits import result_of
from bot.rules.match import GameOutcome, standings
from bot.rules.record import write_record
from bot.rules.replay import replay
from bot.rules.variants import DEFINITIONS, Definition
from tests.rules.playing import CAPTAINS, LOWBALL, dealt, each_format, play, played_out, positions, shoe

TWO = ["6d 2d kh qh 5c 5d", "ad 3h 9s 2s 8c 3c"]
PLAYS = "kh 9s qh 2s 5c 8c 5d 3c"
THREE = ["2d kh qh 5c 9d", "ad 5s 2s 8c 3c", "4h 5h 7c 7d 9c"]
PENALTY = Rules(counting=Counting.MUGGINS, overclaim_penalty=True)
FORMATS = [
    LOWBALL,
    replace(LOWBALL, target=61),
    CAPTAINS,
    replace(CAPTAINS, counting=Counting.MUGGINS, overclaim_penalty=True),
    Rules(4, True, 61, counting=Counting.MUGGINS, skunk_lines=False, overclaim_penalty=True),
]


@pytest.mark.parametrize("variant", Variant)
def test_every_variant_is_defined_for_each_of_its_table_sizes(variant):
    definition = DEFINITIONS[variant]
    assert definition.fallback in definition.levels
    for players in definition.players:
        rules = Rules(players, target=definition.targets[0], variant=variant)
        assert players * rules.discarded + rules.crib_from_pack == 4
        assert sorted(seat for side in range(rules.sides) for seat in rules.seats_of(side)) == [
            *range(players)
        ]


def test_a_level_that_does_not_know_a_variant_falls_back():
    new = Definition("New", "new")
    assert [new.level_for(level) for level in ("easy", "expert")] == ["easy", "medium"]


@each_format(FORMATS)
@pytest.mark.parametrize("seed", range(3))
def test_a_game_comes_back_whole_from_storage_and_from_its_record(rules, seed):
    game = played_out(rules, seed)
    assert tuple(load_events(dump_events(game.events))) == game.events
    replayed = replay(write_record(game, shoe(seed)))
    assert view(replayed.game) == view(game)
    assert replayed.seal
    assert not any(game.result.skunks)


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ({"variant": Variant.LOWBALL, "players": 3}, "Lowball cribbage is for 2 players"),
        ({"variant": Variant.LOWBALL, "counting": Counting.MANUAL}, "the bot counts"),
        ({"variant": Variant.CAPTAINS}, "for 3 players"),
        ({"variant": Variant.CAPTAINS, "players": 3, "target": 61}, "to 121"),
    ],
)
def test_options_that_a_variant_cannot_take_are_refused(options, says):
    with pytest.raises(BadOptions, match=says):
        Rules(**options)


def test_in_lowball_whoever_pegs_out_loses_and_nobody_is_skunked():
    game = dealt(LOWBALL, TWO, "js", (10, 119))
    assert (game.scores, game.result.winner, game.result.skunks) == ((10, 121), 0, (0, 0))


def test_the_captain_needs_61():
    game = play(dealt(CAPTAINS, THREE, "4d 6s", (60, 0)), "9d 2s 9c kh")
    assert (game.scores[0], game.result.winner, game.result.skunks) == (61, 0, (0, 0))


def test_the_captains_opponents_share_one_score_and_need_121():
    assert play(dealt(CAPTAINS, THREE, "4d 6s", (0, 59)), "kh 5s 5h").scores == (0, 63)
    assert play(dealt(CAPTAINS, THREE, "4d 6s", (0, 118)), "kh 5s 5h").result.winner == 1


def test_a_head_start_must_leave_its_side_something_to_peg():
    assert apply(Game(CAPTAINS), Open(0, scores=(60, 120))).scores == (60, 120)
    with pytest.raises(IllegalMove, match="60 and 120"):
        apply(Game(CAPTAINS), Open(0, scores=(61, 0)))


@pytest.mark.parametrize(
    ("rules", "winner", "scores", "spread"),
    [(LOWBALL, 0, (100, 121), 21), (CAPTAINS, 0, (61, 110), 11), (CAPTAINS, 1, (55, 121), 6)],
)
def test_the_spread_is_the_holes_between_the_sides_and_their_targets(rules, winner, scores, spread):
    table = standings([GameOutcome(winner, scores, (0, 0))], 2, rules)
    assert (table[winner].spread, table[1 - winner].spread) == (spread, -spread)


def at_the_show(rules, scores=None):
    """Seat 0 has pegged nothing, and is to show a hand of 10."""
    return play(dealt(rules, TWO, "4d", scores), PLAYS)


def test_the_next_opponent_pegs_an_over_claim():
    before = at_the_show(PENALTY)
    game = apply(before, Show(0, 29))
    assert game.scores == (10, before.scores[1] + 19)
    assert (game.log[-1], game.phase, game.waiting) == (ExcessPegged(1, 19), Phase.SHOW, (1,))


def test_an_over_claim_can_lose_the_game_unless_the_true_count_wins_it():
    assert apply(at_the_show(PENALTY, (110, 110)), Show(0, 29)).result.winner == 1
    assert apply(at_the_show(PENALTY, (111, 110)), Show(0, 29)).result.winner == 0


def test_only_muggins_has_the_penalty():
    before = at_the_show(replace(PENALTY, counting=Counting.MANUAL))
    assert apply(before, Show(0, 29)).scores == (10, before.scores[1])


def test_a_partner_never_pegs_the_excess():
    assert CAPTAINS.opponents_of(1) == (0,)


def test_a_record_that_does_not_name_the_penalty_replays_without_it():
    game = apply(apply(at_the_show(PENALTY), Show(0, 29)), Stop(Ending.STOPPED))
    record = json.loads(write_record(game))
    del record["overclaim_penalty"]
    assert replay(json.dumps(record)).game.scores[1] == game.scores[1] - 19


@pytest.mark.parametrize(
    ("scores", "forfeited", "winner"),
    [
        ((50, 70, 119), [2], 1),
        ((70, 70, 119), [2], None),
        ((50, 70, 119), [1, 2], 0),
        ((50, 70, 119), [1], 2),
    ],
)
def test_a_side_that_quit_cannot_win_at_the_table_or_in_the_record(scores, forfeited, winner):
    game = dealt(Rules(3), THREE, "js 6s", scores)
    record = write_record(game, forfeited=forfeited)
    replayed = replay(record)
    assert result_of(game, forfeited).winner == winner
    assert replayed.game.result == result_of(game, forfeited)
    assert json.loads(replay_command._summary(replayed))["winner"] == winner
    assert write_record(replayed.game, forfeited=replayed.forfeited) == record


def test_a_forfeit_by_a_side_that_is_not_there_is_refused():
    with pytest.raises(BadRecord, match="forfeited"):
        replay(write_record(dealt(LOWBALL, TWO, "js", (0, 119)), forfeited=[2]))


@pytest.mark.parametrize("winner", [None, 0])
def test_a_game_stopped_after_some_deals_verifies_and_has_no_skunk(winner):
    game = next(game for game in positions(Rules(), 1) if (game.deal, game.phase) == (3, Phase.DEAL))
    game = apply(game, Stop(Ending.STOPPED, winner))
    assert view(replay(write_record(game, shoe(1))).game) == view(game)
    far_ahead = apply(dealt(Rules(), TWO, "4d", (110, 20)), Stop(Ending.STOPPED, winner))
    assert far_ahead.result.skunks == (0, 0)
