"""Suits, variants and unusual games."""

import random
from dataclasses import replace

import pytest

from bot.ai import Level, choose, rank_options, review, review_all
from bot.ai.expert.player import chance_at_deal
from bot.ai.expert.tables import FORMATS
from bot.ai.match import play_game
from bot.ai.protocol import discard_view, read_request
from bot.ai.reasons import compare
from bot.rules import Card, Ending, RuleError, Rules, Stop, Variant, apply, parse_cards
from bot.rules.events import Played, Turned
from bot.rules.game import after_deal
from bot.rules.variants import DEFINITIONS
from tests.ai.advising import advise
from tests.ai.games import EVERY_FORMAT, cards, choices, finished

LOWBALL, CAPTAINS = FORMATS["lowball"], FORMATS["captains"]


def with_suits(seen, suits):
    def moved(card):
        return Card(card.rank, suits[card.suit])

    own = {name: tuple(sorted(map(moved, getattr(seen, name)))) for name in ("dealt", "discards", "hand")}
    log = [
        replace(one, card=moved(one.card)) if isinstance(one, Played | Turned) else one for one in seen.log
    ]
    starter = seen.starter and moved(seen.starter)
    return replace(seen, **own, starter=starter, pile=tuple(map(moved, seen.pile)), log=tuple(log))


def ranks(some):
    return [card.rank for card in some]


@pytest.mark.parametrize("name", EVERY_FORMAT)
def test_swapping_suits_changes_no_figure_and_no_move(name):
    rng = random.Random(1)
    for seen in choices(finished(EVERY_FORMAT[name]))[:6]:
        other = with_suits(seen, rng.sample(range(4), 4))
        first, second = (
            [replace(option, cards=ranks(option.cards)) for option in rank_options(one).options]
            for one in (seen, other)
        )
        assert first == second
        assert all(ranks(choose(seen, level)) == ranks(choose(other, level)) for level in Level)


@pytest.mark.parametrize("level", Level)
def test_in_lowball_a_good_hand_is_broken_up_and_a_fifteen_is_not_taken(level):
    def answer(line):
        return choose(replace(read_request(line), rules=LOWBALL), level)

    assert ranks(answer("D 0 0 0 2C,5D,5H,9S,QC,KD")) == [5, 5]
    assert answer("P 1 0 0 2C,5D,9H,QS AH,3H 6S 10 oKC") != cards("5d")


def test_the_lowball_coach_speaks_of_scoring_less():
    advice = advise(parse_cards("2c 5d 5h 9s qc kd"), False, rules=LOWBALL)
    greedy = max(advice.options, key=lambda option: option.hand)
    seen = discard_view(LOWBALL, cards("2c 5d 5h 9s qc kd"), 0, 1, (0, 0))
    assert "your hand averages 1.7 points (against 12.2)" in compare(seen, advice.best, greedy)
    assert chance_at_deal(LOWBALL, (30, 60), 0, 0) > 0.9


def test_the_expert_beats_random_play_in_lowball():
    rng = random.Random(1)

    def at_random(seen):
        return tuple(rng.sample(seen.legal, 1 if seen.starter else 2))

    players = [lambda seen: choose(seen, Level.EXPERT), at_random]
    assert [play_game(EVERY_FORMAT["lowball"], players, seed).result.winner for seed in "abc"] == [0] * 3


@pytest.mark.parametrize("dealer", range(3))
def test_in_captains_the_pair_share_a_chance_and_each_side_has_its_own_target(dealer):
    captain, left, right = (chance_at_deal(CAPTAINS, (55, 60), dealer, seat) for seat in range(3))
    assert left == right == pytest.approx(1 - captain, abs=1e-6)
    assert captain > 0.99


def test_a_variant_that_the_expert_does_not_know_gets_its_fallback_and_no_coach(monkeypatch):
    seen = read_request("D 1 118 119 AC,3D,5H,5S,KC,KD")
    experts = choose(seen, Level.EXPERT)
    unknown = replace(DEFINITIONS[Variant.STANDARD], levels=("easy",), fallback="easy")
    monkeypatch.setitem(DEFINITIONS, Variant.STANDARD, unknown)
    assert choose(seen, Level.EXPERT) == choose(seen, Level.EASY) != experts
    with pytest.raises(RuleError, match="does not know"):
        rank_options(seen)


def test_a_variant_that_claims_the_expert_without_tables_is_refused(monkeypatch):
    monkeypatch.delitem(FORMATS, "lowball")
    with pytest.raises(RuleError, match="no tables"):
        advise(parse_cards("2c 5d 5h 9s qc kd"), False, rules=LOWBALL)


@pytest.mark.parametrize("name", ["lowball", "captains"])
def test_a_reviews_slips_add_up_to_what_its_side_gave_up(name):
    game = finished(EVERY_FORMAT[name], level=Level.EASY)
    reviews = review_all(game)
    for seat, report in enumerate(reviews):
        side = game.rules.side_of(seat)
        slips = [one for own in game.rules.seats_of(side) for one in reviews[own].choices if one.is_slip]
        assert report.gave_up == pytest.approx(sum(slip.cost for slip in slips))
        assert any(one.is_slip for one in report.choices)
        assert report.moments[-1].chance == (game.result.winner == side)
    assert reviews[0].play == pytest.approx(-reviews[1].play)


def test_a_game_stopped_between_deals_ends_on_the_chance_from_its_scores():
    game = apply(after_deal(finished(Rules()), 1), Stop(Ending.STOPPED))
    assert review(game, 0).moments[-1].chance == chance_at_deal(Rules(), game.scores, 1, 0)
