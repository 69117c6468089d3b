"""A reason names what decided the choice."""

import random
import re
from dataclasses import replace
from functools import cache, partial

import pytest

from bot.ai import SLIP, Level, choose, hint, judge, rank_options
from bot.ai.causes import Cause, by_chance
from bot.ai.coach import ranked
from bot.ai.protocol import read_request
from bot.ai.reasons import compare
from bot.ai.simple import points_now
from bot.rules import PACK, Deal, Discard, Game, Open, Phase, Play, Show, apply, parse_cards, view
from bot.rules.events import Shown
from tests.ai.advising import advise
from tests.ai.games import EVERY_FORMAT, choices, finished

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


def test_a_crib_that_will_not_be_reached_is_no_reason():
    reason = advise(parse_cards("5h 5c Jd 4s 2c 9h"), True, 118, 120).reason
    assert "for the pegging, with you needing 3 and them 1" in reason
    assert "crib" not in reason


@pytest.mark.parametrize(("name", "count"), [("two", 24), ("pairs", 6), ("five-card", 8), ("lowball", 6)])
def test_a_hand_or_crib_is_a_reason_only_where_real_deals_get_to_count_it(name, count):
    rng, named = random.Random(1), 0
    for game in endgames(name, count):
        seen = view(game, 0)
        best, *_, worst = ranked(seen)
        gains = compare(seen, best, worst).split("Against that")[0]
        for crib, word in ((True, "crib"), (False, "hand")):
            if word in gains:
                named += 1
                # Lazily, so that the usual case costs one deal.
                deals = (dealt(game.rules, game.scores, game.dealer, seen.hand, rng) for _ in range(30))
                logs = (played_out(deal, rng.choice([best, worst]).cards).log for deal in deals)
                assert any(
                    isinstance(event, Shown) and event.crib == crib and (crib or event.seat == 0)
                    for log in logs
                    for event in log
                ), (seen.scores, gains)
    assert named


def test_the_shares_of_a_throw_add_up_and_equal_chances_get_no_points_for_a_reason():
    ties = 0
    for game in endgames("two", 24)[:12]:
        seen = view(game, 0)
        best, second, *_, worst = ranked(seen)
        assert sum(by_chance(seen, best, worst).values()) == pytest.approx(
            best.chance - worst.chance, abs=1e-4
        )
        if best.chance - second.chance < SLIP:
            ties += 1
            assert compare(seen, best, second).endswith("win about equally often.")
    assert ties > 2


def test_points_that_are_not_needed_are_no_reason_to_play_a_card():
    # The hand counts first and is enough, so pairing the king gains nothing.
    seen = read_request("P 0 113 116 5C,JH,KS 2H,9H 5S 15 m5D,oKC")
    options = {str(option.cards[0]): option for option in ranked(seen)}
    assert by_chance(seen, options["K♠"], options["J♥"])[Cause.POINTS_NOW] < 0.02
    assert "makes a pair" not in rank_options(seen).reason
    # Far from home the same points are the reason.
    far = read_request("P 1 40 40 2C,7D,9H,KS AH,3H 6S 8 o8C")
    options = {str(option.cards[0]): option for option in ranked(far)}
    assert compare(far, options["7♦"], options["2♣"]) == "7♦ makes fifteen for 2, where 2♣ pegs nothing."


def test_in_seeded_endgames_the_points_that_a_cards_reason_names_matter():
    """Take away the points that it names, or give them away, and the coach's own chance must move."""
    named = 0
    for game in endgames("two", 24):
        for seen in choices(played_out(game, game.dealt[0][:2])):
            if not seen.starter or len(seen.hand) > 3 or len({card.rank for card in seen.legal}) < 2:
                continue
            best, *_, worst = ranked(seen)
            reason, scores = compare(seen, best, worst), list(seen.scores)
            if ", where " in reason:
                scores[seen.seat] -= points_now(seen, best.cards[0]) - points_now(seen, worst.cards[0])
            elif "is safer" in reason:
                scores[1 - seen.seat] += 2
            else:
                continue
            named += 1
            if max(scores) < 121:
                without = judge(replace(seen, scores=tuple(scores)), best.cards).chosen.chance
                assert abs(best.chance - without) > (best.chance - worst.chance) / 10, reason
    assert named > 5


@pytest.mark.parametrize("name", EVERY_FORMAT)
def test_a_hint_has_no_figure_to_decode_and_every_decimal_of_a_reason_has_its_unit(name):
    views = choices(finished(EVERY_FORMAT[name]))
    for seen in views[:3] + views[-3:]:
        assert not re.search(r"\d\.\d|%", hint(seen).reason)
        assert not re.search(r"\d\.\d(?! points)", rank_options(seen).reason)


def test_a_hint_names_what_the_kept_cards_make():
    advice = hint(read_request("D 0 0 0 5H,5C,JD,QS,2C,9H"))
    assert advice.reason == "5♣ 5♥ J♦ Q♠ already make four fifteens and a pair, for 10 points."
