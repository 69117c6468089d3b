"""The expert's arrays against the rules themselves."""

import random
from importlib import resources

import numpy as np
import pytest

from bot.ai.expert import board, hands
from bot.ai.expert.belief import infer, usual_habits
from bot.ai.expert.lines import Lines
from bot.ai.expert.player import chance_at_deal
from bot.ai.expert.position import Position
from bot.ai.expert.tables import FORMATS, format_of, load, load_scoring
from bot.ai.protocol import read_request
from bot.rules import PACK, Kind, Phase, Rules, history, score_hand, score_play, view
from bot.rules.cards import count_of
from bot.rules.events import Played
from tests.ai.games import EVERY_FORMAT, finished


def test_piles_score_as_the_rules_do():
    scoring, rng = load_scoring(), random.Random(1)
    for _ in range(3000):
        # Low cards make the long runs and the fours of a kind.
        pack, pile, number = rng.sample(PACK[: rng.choice([12, 28, 52])], 12), [], 0
        while pack and count_of([*pile, pack[-1]]) <= 31:
            pile.append(pack.pop())
            assert scoring.points[number, pile[-1].rank - 1] == score_play(pile).total
            number = scoring.next_pile[number, pile[-1].rank - 1]


def test_shows_score_as_the_rules_do():
    rng = random.Random(2)
    for _ in range(1000):
        starter, *hand = rng.sample(PACK, rng.choice([4, 5]))
        items = score_hand(hand, starter).items
        by_rank = sum(item.points for item in items if item.kind not in (Kind.FLUSH, Kind.NOBS))
        assert load_scoring().show[hands.number(hand), starter.rank - 1] == by_rank


@pytest.mark.parametrize("name", EVERY_FORMAT)
def test_lines_follow_real_games_through_every_go(name):
    for seed in "abc":
        game = finished(EVERY_FORMAT[name], seed)
        rules = game.rules
        for past, event in history(game):
            if not isinstance(event, Played):
                continue
            seen = view(past, event.seat)
            position = Position.of(seen)
            keeps = [[hands.number(past.kept(seat))] for seat in rules.round_from(past.dealer)]
            lines = Lines.start(position.tables, np.array(keeps), position.needs_at_deal)
            lines.points[-1] = seen.log[0].points
            for card in position.turns:
                move = hands.GO if card is None else card.rank - 1
                assert move in lines.options()[:, 0] if card else lines.options()[0, 0] == hands.GO
                lines.advance(np.array([move]))
            assert seen.phase is Phase.PLAY
            assert lines.turn == position.place
            assert tuple(position.needs_at_deal - lines.points[:, 0]) == position.needs
            assert set(position.legal_ranks() + 1) == {card.rank for card in seen.legal}


def belief_after(line):
    position = Position.of(read_request(line))
    return infer(position, 1 - position.place, usual_habits(position.tables, 1 - position.place))


def chance_of_holding(belief, rank):
    return belief.odds @ (hands.COPIES[belief.held, rank - 1] > 0)


def test_a_go_rules_out_every_card_that_would_have_fitted():
    belief = belief_after("P 0 0 0 AC,2D 3H,4H 6S 27 mKC,o9D,m8S,ogo")
    assert [chance_of_holding(belief, rank) > 0 for rank in range(1, 7)] == [False] * 4 + [True] * 2


def test_a_fifteen_not_taken_makes_that_card_unlikely():
    before = belief_after("P 0 0 0 AC,2D,8S,KC 3H,4H 6S 0 -")
    after = belief_after("P 0 0 0 AC,2D,8S 3H,4H 6S 19 mKC,o9D")
    assert chance_of_holding(after, 5) < chance_of_holding(before, 5) / 3


def test_cards_of_one_suit_suggest_a_flush_and_of_two_rule_it_out():
    suited, mixed = (belief_after(f"P 1 0 0 AC,2C,8S 3H,4H 6S 21 o2D,m9S,oK{suit}") for suit in "DC")
    assert suited.odds @ suited.flush > 0.15
    assert not mixed.flush.any()


def test_the_first_dealer_wins_about_56_in_100():
    assert chance_at_deal(Rules(), (0, 0), dealer=0, seat=0) == pytest.approx(0.56, abs=0.007)


@pytest.mark.parametrize("name", FORMATS)
def test_the_sides_chances_add_up_to_one_and_a_lead_helps(name):
    tables, sides = load(name), FORMATS[name].sides
    needs = np.random.default_rng(3).integers(8, FORMATS[name].target, (sides, 300))
    chances = [board.at_deal(tables, needs, side) for side in range(sides)]
    assert sum(chances) == pytest.approx(1, abs=0.03)
    needs[0] -= 5
    assert (tables.sign * (board.at_deal(tables, needs, 0) - chances[0]) > -1e-3).all()
    assert format_of(FORMATS[name]) == name


def test_the_tables_ship_in_8_megabytes():
    folders = (resources.files("bot.ai.expert") / "data", resources.files("bot.ai.square"))
    files = [file for folder in folders for file in folder.iterdir() if file.name.endswith(".npz")]
    assert sum(len(file.read_bytes()) for file in files) < 8_000_000


@pytest.mark.parametrize(("name", "dealer", "stem"), [("two", 1, "two"), ("captains", 2, "captains-2")])
def test_the_pegging_tables_load_exactly_as_they_were_saved(name, dealer, stem):
    with (
        (resources.files("bot.ai.expert") / "data" / f"{stem}.npz").open("rb") as file,
        np.load(file) as saved,
    ):
        for key, table in vars(load(name, dealer).pegging).items():
            whole = saved[key]
            rows = np.r_[np.flatnonzero(whole) // 2, 0 : len(whole) : 97, len(whole) - 1]
            np.testing.assert_array_equal(table[rows], whole[rows], strict=True)
