import random

import pytest

from bot.coaching.counting import CALLS, MOST_CALLS, Claim, Feature, HandToCount, deal_hand
from bot.rules import Kind, parse_cards
from tests.coaching.answering import right_calls

FIFTEEN, PAIR = CALLS.index(Claim(Kind.FIFTEEN, 2)), CALLS.index(Claim(Kind.PAIR, 2))
RUN, FLUSH = CALLS.index(Claim(Kind.RUN, 3)), CALLS.index(Claim(Kind.FLUSH, 4))


def hand(text, crib=False):
    *cards, starter = parse_cards(text)
    return HandToCount(tuple(cards), starter, crib)


@pytest.mark.parametrize(
    ("counted", "taps", "missed"),
    [
        (hand("jc qd qh ks 2d"), [RUN, PAIR], {Feature.DOUBLE_RUNS}),
        (hand("jd 2c 4h 8s qd"), [], {Feature.NOBS}),
        (hand("2h 4h 8h qh ks"), [], {Feature.FLUSHES}),
        (hand("2h 4h 8h qh ks", crib=True), [FLUSH], {Feature.CRIB_FLUSHES}),
        (hand("2h 2c 2d 8h qs"), [PAIR], {Feature.TRIPLES}),
        (hand("2h 2c 4d 8h qs"), [FIFTEEN], {Feature.PAIRS, Feature.FIFTEENS}),
    ],
)
def test_a_miscount_is_put_down_to_what_was_missed(counted, taps, missed):
    assert {counted.feature_of(count.kind) for count in counted.miscounts(taps)} == missed


def test_every_hand_has_what_it_was_dealt_for_and_can_be_counted_by_taps():
    chance = random.Random(1)
    hands = [(feature, deal_hand(feature, chance)) for feature in Feature for _ in range(20)]
    for feature, dealt in [*hands, (Feature.NOBS, hand("5c 5d 5s jh 5h"))]:
        assert feature in dealt.features
        assert not dealt.miscounts(right_calls(dealt))
        assert len(right_calls(dealt)) < MOST_CALLS
    for feature, kind in ((Feature.CRIB_FLUSHES, Kind.FLUSH), (Feature.NOBS, Kind.NOBS)):
        assert {bool(dealt.score.of(kind)) for one, dealt in hands if one is feature} == {True, False}
