"""A reason names what decided the choice."""

import random
import re
from functools import cache, partial

import numpy as np
import pytest

from bot.ai import Level, choose, hint, rank_options
from bot.ai.coach import ranked
from bot.ai.expert import pegging
from bot.ai.expert.lines import finish
from bot.ai.expert.tables import load
from bot.ai.protocol import read_request
from bot.ai.reasons import compare, par
from bot.ai.reasons.causes import Cause, by_chance
from bot.ai.reasons.comparison import Comparison
from bot.ai.training.deals import Dealer
from bot.coaching.reading.asking import Asking
from bot.coaching.reading.dealt import read_positions
from bot.rules import PACK, Deal, Discard, Game, Open, Phase, Play, Rules, Show, apply, parse_cards, view
from bot.rules.events import Shown
from tests.ai.advising import advise
from tests.ai.games import EVERY_FORMAT, choices, finished
from tests.ai.reason_cases import case_of, positions, verdicts
from tests.ai.reason_checker import check, check_board

MEDIUM = partial(choose, level=Level.MEDIUM)


def dealt(rules, scores, dealer, hand, rng):
    """A real game in which seat 0 has just been dealt this hand."""
    pack = [card for card in PACK if card not in hand]
    rng.shuffle(pack)
    others = [tuple(pack.pop() for _ in hand) for _ in range(rules.players - 1)]
    deal = Deal(dealer, (hand, *others), pack.pop() if rules.crib_from_pack else None, pack.pop())
    return apply(apply(Game(rules), Open(dealer, scores=scores)), deal)


def played_out(game, throw):
    game = apply(game, Discard(0, throw))
    while game.phase not in (Phase.DEAL, Phase.OVER):
        seat = game.waiting[0]
        if game.phase is Phase.DISCARD:
            game = apply(game, Discard(seat, view(game, seat).hand[: len(throw)]))
        else:
            playing = game.phase is Phase.PLAY
            game = apply(game, Play(seat, MEDIUM(view(game, seat))[0]) if playing else Show(seat))
    return game


@cache
def endgames(name, count):
    rng, rules = random.Random(name), EVERY_FORMAT[name]
    return [
        dealt(
            rules,
            tuple(rules.target_of(side) - rng.choice([1, 2, 3, 5, 8, 12, 18]) for side in range(rules.sides)),
            rng.randrange(rules.players),
            tuple(rng.sample(PACK, rules.dealt)),
            rng,
        )
        for _ in range(count)
    ]


def test_a_hint_calls_a_crib_plenty_only_if_it_is_above_the_usual():
    assert "7♠ 9♠ should give your crib more than" in hint(read_request("D 1 30 40 AD,5C,7S,9S,TS,KH")).reason


def test_a_crib_that_will_not_be_reached_is_no_reason():
    reason = advise(parse_cards("5h 5c Jd 4s 2c 9h"), True, 118, 120).reason
    assert reason.startswith("They count first and need 1. You need 3.")
    assert not re.search("crib|hand", reason)


@pytest.mark.parametrize(("name", "count"), [("two", 24), ("pairs", 6), ("five-card", 8), ("lowball", 6)])
def test_a_hand_or_crib_is_a_reason_only_where_real_deals_get_to_count_it(name, count):
    rng, named = random.Random(1), 0
    for game in endgames(name, count):
        seen = view(game, 0)
        best, *_, worst = ranked(seen)
        if not best.beats(worst):
            continue
        gains = compare(seen, best, worst).split("The price")[0]
        for crib, word in ((True, "crib"), (False, "hand")):
            if word in gains:
                named += 1
                # Lazily, so that the usual case costs one deal.
                deals = (dealt(game.rules, game.scores, game.dealer, seen.hand, rng) for _ in range(200))
                logs = (played_out(deal, rng.choice([best, worst]).cards).log for deal in deals)
                assert any(
                    isinstance(event, Shown) and event.crib == crib and (crib or event.seat == 0)
                    for log in logs
                    for event in log
                ), (seen.scores, gains)
    assert named


def test_the_shares_of_a_throw_add_up_and_level_throws_are_called_so():
    ties = 0
    for game in endgames("two", 24)[:12]:
        seen = view(game, 0)
        best, second, *_, worst = ranked(seen)
        shares = by_chance(Comparison(seen, best, worst)).shares
        assert sum(shares.values()) == pytest.approx(best.chance - worst.chance, abs=1e-4)
        if not best.beats(second):
            ties += 1
            same_ranks = [card.rank for card in best.cards] == [card.rank for card in second.cards]
            assert same_ranks or re.search("about as (good|often)", rank_options(seen).reason)
    assert ties > 2


def test_points_that_are_not_needed_are_named_but_are_no_reason():
    # The hand counts first and is enough, so pairing the king gains nothing.
    seen = read_request("P 0 113 116 5C,JH,KS 2H,9H 5S 15 m5D,oKC")
    options = {str(option.cards[0]): option for option in ranked(seen)}
    assert by_chance(Comparison(seen, options["K♠"], options["J♥"])).shares[Cause.POINTS_NOW] < 0.02
    assert not rank_options(seen).reason.startswith("The K♠ makes a pair")
    # Far from home the same points are the reason.
    far = read_request("P 1 40 40 2C,7D,9H,KS AH,3H 6S 8 o8C")
    options = {str(option.cards[0]): option for option in ranked(far)}
    assert (
        compare(far, options["7♦"], options["2♣"]) == "The 7♦ makes fifteen for 2, where the 2♣ pegs nothing."
    )


@pytest.mark.parametrize(
    ("asking", "must_say"),
    [
        (Asking("8s 3h Jh", None, (113, 108), played="7s 9c 7d", starter="6c"), "a run and 31, for 5"),
        (Asking("Jc 5d 3c Js", None, (118, 117), played="Qs", starter="8d"), "fifteen for 2"),
        (Asking("2c 8h", None, (0, 3), target=61, played="3c 5s 4h 8d 3h", starter="Ks"), "31 for 2"),
        (Asking("109-115* Jh 7d 4s Qc 8s 10d"), "You count first and need 12.*10 of the 46 cuts.*No cut"),
        (Asking("112*-113 A 4 7 8 8 9"), r"no one simple fact.*your crib averages 4.0 points \(against 3.6"),
    ],
)
def test_a_reason_names_what_a_player_would(asking, must_say):
    assert re.search(must_say, rank_options(read_positions(asking)[0].views[0]).reason)


def test_the_checker_finds_no_fault_in_the_reasons_of_a_game():
    found = [*positions(finished(Rules(), "reasons"))]
    checked = [verdict for position in found[-24::2] + found[:6] for verdict in verdicts(*position).values()]
    assert [fault for verdict in checked for fault in verdict.faults] == []
    assert sum(verdict.concrete for verdict in checked) > len(checked) / 2


@pytest.mark.parametrize(
    ("line", "true", "false", "fault"),
    [
        ("P 1 40 40 2C,7D,9H,KS AH,3H 6S 8 o8C", "fifteen for 2", "fifteen for 3", "false figure"),
        (
            "P 1 40 40 2C,7D,9H,KS AH,3H 6S 8 o8C",
            ".+",
            "From here every card wins about as often.",
            "not named",
        ),
        (
            "P 1 40 40 2C,7D,9H,KS AH,3H 6S 8 o8C",
            ".+",
            "The 7♦ keeps 2♣ 9♥ K♠ for later.",
            "unknown sentence",
        ),
        ("P 0 0 0 4C,5D,JH,KS 2H,9H 6S 0 -", "the 45 cards", "the 46 cards", "false figure"),
        ("D 0 0 0 5H,5C,JD,QS,2C,9H", r"averages (\d+)\.", r"averages 1\1.", "false figure"),
        ("D 0 109 115 JH,7D,4S,QC,8S,TD", "You count first and", "You", "false figure"),
        (
            "P 0 0 0 4C,5D,JH,KS 2H,9H 6S 0 -",
            ".+",
            "Playing the 4♣ keeps the K♠, which fits on counts up to 21, for a go or 31 later.",
            "favours the other",
        ),
    ],
)
def test_the_checker_finds_a_fault_that_is_put_in(line, true, false, fault):
    seen = read_request(line)
    advice = rank_options(seen)
    case = case_of(seen, advice, *([card for card in PACK if card.rank in ranks] for ranks in ([3], [])))
    assert not check(case, advice.reason).faults
    assert any(fault in found for found in check(case, re.sub(true, false, advice.reason)).faults)


def test_par_is_what_the_tables_score_in_a_deal():
    dealt = Dealer(load("two"), np.random.default_rng(1)).deal()
    finish(lines := dealt.lines(), lambda some, _: pegging.best(some))
    pone, dealer = np.add(lines.points, [*map(dealt.show, dealt.kept)]).mean(axis=1)
    dealer += (dealt.show(dealt.crib, crib=True) + dealt.heels()).mean()
    assert (pone, dealer) == pytest.approx((par.AS_PONE, par.AS_DEALER), abs=0.05)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        (
            "D 1 72 56 5H,5C,JD,QS,2C,9H",
            "you are 4 ahead of hole 68, they 1 behind hole 57. No effect on the choice",
        ),
        ("D 0 80 113 5H,5C,JD,QS,2C,9H", "you are 31 behind hole 111, they 19 ahead of hole 94."),
        # The pair that they pegged is no part of where the hand began.
        ("P 0 84 96 5C,JH,KS 2H,9H 3S 8 m4D,o4C", "began level with hole 84, they level with hole 94"),
        ("P 1 100 108 4C,7D,9H,KS AH,3H 6S 4 o4D", "play on (go for points). At 0–0 you would play the K♠"),
        ("D 1 118 115 AC,2D,4H,9S,JC,QD", "The score changes the choice: play off (stay safe)."),
    ],
)
def test_the_board_says_where_each_side_stands_and_whether_that_changed_the_choice(line, said):
    assert said in rank_options(read_request(line)).board


@pytest.mark.parametrize(
    ("true", "false"), [("level with hole 84", "2 behind hole 84"), ("94", "95"), (".+", "")]
)
def test_the_checker_finds_a_fault_that_is_put_in_the_line_on_par(true, false):
    seen = read_request("P 0 84 96 5C,JH,KS 2H,9H 3S 8 m4D,o4C")
    case = case_of(seen, advice := rank_options(seen))
    assert not check_board(case, advice.board)
    assert check_board(case, re.sub(true, false, advice.board))


def test_there_is_no_par_before_anyone_has_scored_or_outside_the_standard_game():
    assert not rank_options(read_request("D 0 0 0 5H,5C,JD,QS,2C,9H")).board
    assert not advise(parse_cards("5h 5c jd qs 2c 9h"), True, 50, 60, EVERY_FORMAT["lowball"]).board


@pytest.mark.parametrize("name", EVERY_FORMAT)
def test_a_hint_has_no_figure_to_decode_and_every_decimal_of_a_reason_has_its_unit(name):
    views = choices(finished(EVERY_FORMAT[name]))
    for seen in views[:3] + views[-3:]:
        assert not re.search(r"\d\.\d|%", hint(seen).reason)
        assert not re.search(r"(?<!against )\b\d+\.\d(?! points)", rank_options(seen).reason)


def test_a_hint_names_what_the_kept_cards_make():
    advice = hint(read_request("D 0 0 0 5H,5C,JD,QS,2C,9H"))
    assert advice.reason == "5♣ 5♥ J♦ Q♠ already make four fifteens and a pair, for 10 points."
