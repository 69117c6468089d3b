import numpy as np
import pytest

from bot.ai.expert.tables import FORMATS, load, load_scoring
from bot.ai.training import learning, outcomes
from bot.ai.training.deals import BATCH, Dealer
from bot.rules import PACK, score_hand


@pytest.mark.parametrize("name", ["two", "three", "five-card"])
def test_training_deals_different_cards_and_counts_them_by_the_rules(name):
    dealt = Dealer(load(name), np.random.default_rng(1)).deal(wild=0.5)
    hands, cribs = dealt.show(dealt.kept[0]), dealt.show(dealt.crib, crib=True)
    for deal in range(500):
        hand, crib = ([PACK[card] for card in cards[:, deal]] for cards in (dealt.kept[0], dealt.crib))
        starter = PACK[dealt.starter[deal]]
        assert len({*hand, *crib, starter}) == len(hand) + 5
        assert hands[deal] == score_hand(hand, starter).total
        assert cribs[deal] == score_hand(crib, starter, crib=True).total


def test_a_short_training_is_repeatable_and_agrees_with_the_shipped_tables(monkeypatch):
    monkeypatch.setattr(learning, "ROUNDS", [(0.25, 0.5)] * 4)

    def train():
        rng = np.random.default_rng(1)
        tables = learning.Learner(FORMATS["three"], load_scoring(), rng).learn(4 * BATCH, int)
        return tables, outcomes.build_races([tables], [Dealer(tables, rng)], BATCH, int)[0]

    (tables, race), (again, _) = train(), train()
    assert np.array_equal(tables.pegging.by_hand, again.pegging.by_hand)
    assert tables.crib_worth == pytest.approx(load("three").crib_worth, abs=0.2)
    assert race[:, :30] == pytest.approx(load("three").race[:, :30], abs=0.08)
