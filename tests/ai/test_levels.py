import subprocess
import sys
from dataclasses import replace

import pytest

from bot.ai import Level, choose, rank_options
from bot.ai.protocol import discard_view, read_request
from bot.rules import Deal, Discard, Game, Open, Play, RuleError, Rules, apply, parse_cards, view
from tests.ai.games import EVERY_FORMAT, cards, choices, finished


def answer(line, level=Level.EXPERT):
    return tuple(sorted(choose(read_request(line), level)))


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("name", EVERY_FORMAT)
def test_every_level_plays_every_seat_to_the_end_and_the_same_view_gets_the_same_answer(name, level):
    game = finished(EVERY_FORMAT[name], level=level)
    assert game.rules.pegged_out(game.scores) is not None
    last = choices(game)[-12:]
    assert [choose(seen, level) for seen in last] == [choose(seen, level) for seen in reversed(last)][::-1]


def test_a_seat_that_is_not_to_move_is_refused():
    with pytest.raises(RuleError):
        choose(replace(choices(finished(Rules()))[0], waiting=()), Level.EASY)


def test_easy_and_medium_do_not_load_numpy():
    code = (
        "import sys, bot.runtime.pool; from bot.ai import choose;"
        "from bot.ai.protocol import read_request;"
        "[choose(read_request('D 1 0 0 AC,2D,3H,9S,JC,KD'), level) for level in ('easy', 'medium')];"
        "sys.exit('numpy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_each_level_throws_away_less_than_the_one_below_on_the_same_positions():
    lost = dict.fromkeys(Level, 0.0)
    for seen in choices(finished(Rules())):
        options = rank_options(seen).options
        for level in Level:
            ranks = sorted(card.rank for card in choose(seen, level))
            chosen = next(option for option in options if sorted(card.rank for card in option.cards) == ranks)
            lost[level] += options[0].chance - chosen.chance
    assert lost[Level.EASY] > lost[Level.MEDIUM] > lost[Level.EXPERT]


def test_easy_forgets_whose_crib_it_is_and_the_others_do_not():
    hand = "2C,3D,5H,7S,8C,KD"
    mine, theirs = ({level: answer(f"D {own} 0 0 {hand}", level) for level in Level} for own in (1, 0))
    assert mine[Level.EASY] == theirs[Level.EASY]
    assert mine[Level.MEDIUM] != theirs[Level.MEDIUM]
    assert mine[Level.EXPERT] != theirs[Level.EXPERT]


def test_easy_overlooks_a_run_that_the_others_take():
    line = "P 0 5 5 2C,JD,KS 7H,8H 6S 19 m9C,oTD"
    assert [answer(line, level) for level in Level] == [cards("2c"), cards("2c"), cards("jd"), cards("jd")]


@pytest.mark.parametrize("level", [Level.MEDIUM, Level.EXPERT])
def test_a_five_is_not_led(level):
    assert answer("P 0 0 0 4C,5D,JH,KS 2H,9H 6S 0 -", level) != cards("5d")


def test_the_expert_pegs_out_when_it_can():
    assert answer("P 1 119 120 2C,7D,9H,KS AH,3H 6S 8 o8C") == cards("7d")


def test_the_expert_declines_a_pair_that_could_lose_a_won_game():
    # The pone has plenty to count, so only the dealer's pegging can beat it.
    early, late = (answer(f"P 0 {scores} QH,4D,8S AH,KH 4S 14 m4C,oQC") for scores in ("20 20", "116 115"))
    assert early == cards("qh") != late


def test_a_dealer_who_must_peg_out_keeps_low_cards_and_not_the_best_hand():
    hand = "AC,2D,4H,JS,JC,QD"
    assert sum(card.value for card in answer(f"D 1 118 117 {hand}")) == 20
    assert answer("D 1 118 119 AC,3D,5H,5S,KC,KD") != answer("D 1 0 0 AC,3D,5H,5S,KC,KD")


@pytest.mark.parametrize("level", [Level.MEDIUM, Level.EXPERT])
def test_a_partners_crib_is_fed_like_ones_own(level):
    def throw(dealer):
        return choose(
            discard_view(Rules(4, partners=True), cards("2c 5d 7h 8s 8c"), 0, dealer, (0, 0)), level
        )

    assert throw(dealer=2) == cards("5d") != throw(dealer=1)


@pytest.mark.parametrize("level", Level)
def test_hidden_cards_change_no_choice(level):
    def reply(theirs):
        hands = (parse_cards("4c " + theirs), parse_cards("3h 6d 9s jc qd kh"))
        game = apply(apply(Game(Rules()), Open(1)), Deal(1, hands, None, parse_cards("2s")[0]))
        for action in (Discard(0, hands[0][-2:]), Discard(1, hands[1][-2:]), Play(0, hands[0][0])):
            game = apply(game, action)
        return choose(view(game, 1), level)

    assert reply("5c 5d 5h 5s 6c") == reply("3c 3d 9c 9d js")
