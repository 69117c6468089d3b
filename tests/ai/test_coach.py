import argparse
import pickle
from dataclasses import replace

import pytest

from bot.ai import Level, choose, rank_options, review
from bot.ai.protocol import read_request
from bot.ai.reasons import compare
from bot.cli import advise as command
from bot.rules import PACK, Ending, Game, Open, RuleError, Rules, Stop, apply, parse_cards, score_hand
from bot.rules.game import after_deal
from tests.ai.advising import advise
from tests.ai.games import EVERY_FORMAT, cards, choices, finished


def option_for(advice, text):
    return next(option for option in advice.options if option.cards == cards(text))


@pytest.mark.parametrize("hand", ["5h 5c jd qs 2c 9h", "2h 6h jh kh 5c js", "ac 4c 7c jc 8d"])
def test_every_discard_is_ranked_with_its_exact_average_hand(hand):
    dealt = parse_cards(hand)
    advice = advise(dealt, own_crib=True)
    assert len({option.cards for option in advice.options}) == {6: 15, 5: 5}[len(dealt)]
    assert advice.estimate == (len(dealt) == 5)
    chances = [option.chance for option in advice.options]
    assert chances == pytest.approx(sorted(chances, reverse=True), abs=1e-4)
    for option in advice.options:
        kept = [card for card in dealt if card not in option.cards]
        shows = [score_hand(kept, starter).total for starter in PACK if starter not in dealt]
        assert option.hand == pytest.approx(sum(shows) / len(shows))


@pytest.mark.parametrize(("throw", "published"), [("5h 5c", 9.39), ("7h 8c", 7.88), ("th kc", 3.99)])
def test_cribs_are_near_hessels_averages(throw, published):
    advice = advise(parse_cards(f"{throw} ad 3s 4d qs"), own_crib=False)
    assert option_for(advice, throw).crib == pytest.approx(published, abs=0.4)


def test_a_pone_with_enough_in_hand_is_all_but_home_and_a_dealer_is_not():
    hand = parse_cards("5h 5c 5d js 2c 9h")
    assert advise(hand, False, 110, 108).best.chance > 0.97
    assert advise(hand, True, 110, 118).best.chance < 0.1


@pytest.mark.parametrize("name", EVERY_FORMAT)
def test_a_hint_values_each_choice_and_names_no_hidden_card(name):
    views = choices(finished(EVERY_FORMAT[name]))
    for seen in views[:12] + views[-12:]:
        advice = rank_options(seen)
        assert {card.rank for option in advice.options for card in option.cards} == {
            c.rank for c in seen.legal
        }
        assert all(0 <= option.chance <= 1 for option in advice.options)
        assert advice.reason.endswith(".")
        assert not [card for card in PACK if str(card) in advice.reason and card not in seen.hand]


def test_a_hint_is_the_experts_own_move_near_the_end():
    for seen in choices(finished(Rules()))[-10:]:
        assert rank_options(seen).best.cards == choose(seen, Level.EXPERT)


@pytest.mark.parametrize(
    ("line", "better", "worse", "reason"),
    [
        (
            "P 1 119 100 2C,7D,9H,KS AH,3H 6S 8 o8C",
            "7d",
            "ks",
            "The 7♦ makes fifteen for 2, and wins the game.",
        ),
        (
            "P 0 0 0 4C,5D,JH,KS 2H,9H 6S 0 -",
            "4c",
            "5d",
            (
                "Of the 45 cards they could hold, 3 (any 4) would score after the 4♣, "
                "against 17 (any 5 or ten-card) after the 5♦."
            ),
        ),
    ],
)
def test_a_reason_states_the_facts_of_the_position(line, better, worse, reason):
    seen = read_request(line)
    advice = rank_options(seen)
    assert compare(seen, option_for(advice, better), option_for(advice, worse)) == reason


@pytest.mark.parametrize("name", ["two", "three", "five-card"])
def test_a_review_runs_from_the_first_deal_to_the_result_and_finds_a_beginners_mistakes(name):
    game = finished(EVERY_FORMAT[name], level=Level.EASY)
    report = pickle.loads(pickle.dumps(review(game, 1)))
    assert 0.25 < report.moments[0].chance < 0.65
    assert report.moments[-1].chance == (game.result.winner == 1)
    assert report.estimate == (name != "two")
    slips = [choice for choice in report.choices if choice.is_slip]
    assert report.gave_up == pytest.approx(sum(slip.chance_lost for slip in slips))
    assert len(slips) >= 3
    for mistake in slips[:3]:
        assert mistake.view.seat == 1
        assert mistake.better == rank_options(mistake.view).best
        reason = compare(mistake.view, mistake.better, mistake.chosen)
        assert str((mistake.better if mistake.view.starter else mistake.chosen).cards[0]) in reason


def test_one_players_play_is_the_others_loss():
    game = finished(Rules(target=61), level=Level.EASY)
    first, second = review(game, 0), review(game, 1)
    assert (first.play, first.luck) == pytest.approx((-second.play, -second.luck), abs=1e-6)


def test_the_expert_gives_up_next_to_nothing():
    assert review(finished(Rules(), level=Level.EXPERT), 0).gave_up < 0.005


def test_only_a_finished_game_with_cards_is_reviewed():
    unfinished = after_deal(finished(Rules()), 2)
    with pytest.raises(RuleError, match="once it is over"):
        review(unfinished, 0)
    with pytest.raises(RuleError, match="nothing to review"):
        review(apply(apply(Game(Rules()), Open(0)), Stop(Ending.STOPPED)), 0)
    with pytest.raises(RuleError):
        rank_options(replace(choices(unfinished)[0], waiting=()))


def test_a_resignation_is_not_put_down_to_the_cards():
    resigned = apply(after_deal(finished(Rules()), 2), Stop(Ending.RESIGNED, winner=1))
    assert 0 < review(resigned, 0).moments[-1].chance < 1


def run(*argv):
    command.configure(parser := argparse.ArgumentParser())
    return command.main(parser.parse_args(argv))


def test_the_command_prints_the_best_throw_first(capsys):
    assert run("5h 5c jd qs", "2c", "9h", "--crib", "theirs") == 0
    lines = capsys.readouterr().out.splitlines()
    assert lines[2].startswith("2♣ 9♥")
    assert any(line.startswith("Throw 2♣ 9♥. Compared with ") for line in lines)
    assert sum(line.endswith("%") for line in lines) == 15


def test_the_command_marks_estimates_and_refuses_bad_cards(capsys):
    assert run("5h 5c jd qs 2c", "--players", "2") == 0
    assert "estimates" in capsys.readouterr().out
    assert run("5h 5c") == 1
    assert "five or six" in capsys.readouterr().err
