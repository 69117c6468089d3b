"""The expert plays for what the table does: the win first, and the skunk next or for a game point."""

from dataclasses import replace

import pytest

from bot.ai import SLIP, Level, choose, explain, rank_options
from bot.ai.coach import ranked
from bot.ai.protocol import discard_view, read_request
from bot.ai.stakes import LINE_TO_HOME
from bot.rules import Rules
from tests.ai.games import EVERY_FORMAT, cards, choices, finished


@pytest.mark.parametrize(
    ("dealt", "score", "throws"),
    [
        ("3S 5C 5H AC 3D 7H", 82, "3D AC, 3S AC, 5C AC, 5H AC"),
        ("6D 4D 8H TS KC AC", 81, "6D 8H"),
        ("KD 3S 5D KC 3C 7S", 84, "3C 3S, 3C 7S, 3S 7S, KC KD"),
        ("7S 3H AS 2D JH 7C", 82, "7C 7S"),
        ("KD AC 2D 5C KS 3D", 80, "2D 3D, 2D AC, 5C AC, 5C KD, 5C KS"),
        ("2H 2C 5S 9D TD 4C", 80, "5S TD"),
        ("8D 5D 6C JD 4S 8H", 82, "8D 8H"),
        ("QS 8H AD JC 7H 4S", 84, "7H 8H"),
        ("2D QD TS QC 3H JC", 77, "2D 3H"),
        ("KS 8H 7D 2H 2C 3C", 79, "7D 8H"),
        ("8S TD 6H 9C 5C TC", 76, "5C 6H"),
        ("TD 5S 4C AC 2C QC", 82, "5S TD"),
    ],
)
def test_in_a_lost_game_the_throw_is_one_that_escapes_the_skunk(dealt, score, throws):
    seen = discard_view(Rules(), cards(dealt), 0, 1, (score, 113))
    assert choose(seen, Level.EXPERT) in map(cards, throws.split(", "))


def test_in_a_won_game_a_pair_is_passed_up_to_hold_them_under_the_line():
    seen = read_request("P 1 102 79 AC,4C,QC,KC 6D,QH QS 4 o4D")
    assert choose(seen, Level.EXPERT) == cards("qc")
    assert "hold them under 91" in rank_options(seen).reason
    judged = explain(seen, cards("4c"))
    assert judged.is_slip
    assert judged.chance_lost < SLIP
    assert choose(replace(seen, rules=Rules(skunk_lines=False)), Level.EXPERT) != cards("qc")


def test_a_dealer_who_will_count_nothing_keeps_cards_that_can_peg_to_the_line():
    advice = rank_options(read_request("D 1 87 119 AC,3D,4H,5S,KC,KD"))
    assert advice.best.cards == cards("kc kd")
    assert "You need 4 to escape" in advice.reason


@pytest.mark.parametrize("name", ["two", "three", "pairs", "five-card"])
def test_to_escape_is_to_win_a_game_to_the_skunk_line(name):
    rules = EVERY_FORMAT[name]
    for seen in choices(finished(rules))[: 2 * rules.players]:
        side = rules.side_of(seen.seat)

        def needing(own, others, seen=seen, side=side):
            return replace(
                seen,
                scores=tuple(rules.target - (own if at == side else others) for at in range(rules.sides)),
            )

        level = replace(needing(21, 20), rules=replace(rules, skunk_lines=False))
        wins = max(option.chance for option in ranked(level))
        escapes = max(1 - option.skunked for option in ranked(needing(21 + LINE_TO_HOME, 20)))
        skunks = max(option.skunk for option in ranked(needing(21, 20 + LINE_TO_HOME)))
        assert (escapes, skunks) == pytest.approx((wins, wins), abs=0.05)


def test_only_game_points_make_a_skunk_worth_a_share_of_the_win():
    seen = read_request("D 0 96 80 2C,3D,5H,6S,7C,8D")
    for game_points in (False, True):
        options = ranked(replace(seen, rules=Rules(game_points=game_points)))
        assert all(0 < option.skunk < option.chance for option in options)
        expected = [option.chance + option.skunk * (1 / 2 if game_points else 1 / 50) for option in options]
        assert [option.worth for option in options] == pytest.approx(expected)


@pytest.mark.parametrize("rules", [Rules(skunk_lines=False, game_points=True), EVERY_FORMAT["lowball"]])
def test_a_game_without_skunks_is_played_for_the_win_alone(rules):
    seen = discard_view(rules, cards("2c 3d 5h 6s 7c 8d"), 0, 1, (rules.target - 40, rules.target - 8))
    assert all(option.worth == option.chance and not option.skunked for option in ranked(seen))
