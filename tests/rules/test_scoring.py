import random
from collections import Counter
from itertools import combinations_with_replacement, product
from math import comb, prod

import pytest
from cribbage_scorer import cribbage_scorer

from bot.rules import PACK, Card, Kind, parse_cards, score_hand, score_play, score_square
from bot.rules.cards import JACK, count_of
from bot.rules.errors import IllegalMove, OverThirtyOne, WrongCards
from bot.rules.square import EMPTY_GRID, legal_cells, place
from tests.rules.cases import CASES, each


@each("hands")
def test_worked_hands(case):
    (starter,) = parse_cards(case["starter"])
    assert score_hand(parse_cards(case["hand"]), starter, crib=case["crib"]).total == case["total"]


@each("counts")
def test_worked_counts(case):
    cards = parse_cards(case["cards"])
    assert [score_play(cards[: n + 1]).total for n in range(len(cards))] == case["points"]


@each("squares")
def test_worked_squares(case):
    score = score_square(parse_cards(case["grid"]), *parse_cards(case["starter"]))
    assert [line.total for line in score.lines] == case["lines"]
    assert (score.total, score.won) == (case["total"], case["win"])


def classes_of_equal_hands():
    """One hand and starter for each class, and its size.

    Suits matter only through a flush, a five-card flush and nobs, so a class is the ranks and those three.
    """
    by_shape = {}
    for ranks, turned in product(combinations_with_replacement(range(1, 14), 4), range(1, 14)):
        everything = sorted({*ranks, turned})
        shape = (*((ranks.count(rank), rank == turned, rank == JACK) for rank in everything),)
        if shape not in by_shape:
            by_shape[shape] = suit_classes(ranks, turned)
        for suits, size in by_shape[shape]:
            yield list(map(Card, ranks, suits)), Card(turned, 0), size


def suit_classes(ranks, turned):
    """The starter is always a club, which stands for all four suits."""
    sizes, samples = Counter(), {}
    for suits in product(range(4), repeat=4):
        hand = list(map(Card, ranks, suits))
        if hand == sorted(set(hand)) and Card(turned, 0) not in hand:
            key = len(set(suits)) == 1, set(suits) == {0}, Card(JACK, 0) in hand
            sizes[key] += 4
            samples[key] = suits
    return [(samples[key], size) for key, size in sizes.items()]


def test_all_hands_and_cribs_give_the_published_distribution():
    hands, cribs = [0] * 30, [0] * 30
    for hand, starter, size in classes_of_equal_hands():
        hands[score_hand(hand, starter).total] += size
        cribs[score_hand(hand, starter, crib=True).total] += size
    assert sum(hands) == prod([comb(52, 4), 48]) == 12_994_800
    assert hands == CASES["distribution"]["hand"]
    assert cribs == CASES["distribution"]["crib"]


def theirs(card):
    return card.rank, card.code[1]


def test_random_hands_agree_with_cribbage_scorer():
    rng = random.Random(1)
    for trial in range(6000):
        # Every third hand comes from two suits, so that flushes are well covered.
        pack = PACK if trial % 3 else [card for card in PACK if card.suit < 2]
        (*hand, starter), crib = rng.sample(pack, 5), trial % 2 == 0
        expected = cribbage_scorer.show_calc_score(theirs(starter), list(map(theirs, hand)), crib)[0]
        assert score_hand(hand, starter, crib).total == expected, (hand, starter, crib)


def test_random_counts_agree_with_cribbage_scorer():
    rng = random.Random(2)
    for trial in range(1500):
        cards = rng.sample(PACK if trial % 2 else PACK[:28], 8)
        for pile in (cards[:n] for n in range(1, 9) if count_of(cards[:n]) <= 31):
            expected = cribbage_scorer.play_score_ongoing(list(map(theirs, pile)))[1]
            assert score_play(pile).total == expected, pile


def test_combinations_come_in_the_order_of_announcing():
    *hand, starter = parse_cards("9h th jh 5h 9c")
    assert [item.kind for item in score_hand(hand, starter).items] == (
        [Kind.FIFTEEN] * 2 + [Kind.RUN] * 2 + [Kind.PAIR, Kind.FLUSH]
    )


@pytest.mark.parametrize(("cards", "total"), [("2h 4h 8h qc", 3), ("2h 4h 8h qh", 4), ("2h 4h 8c qh", 0)])
def test_a_five_card_flush_is_three_or_four(cards, total):
    *hand, starter = parse_cards(cards)
    assert score_hand(hand, starter).total == total


def test_impossible_hands_are_refused():
    cards = parse_cards("2h 4h 8h qc kd")
    for hand, starter, crib in [
        (cards[:4], cards[0], False),
        (cards, PACK[0], False),
        (cards[:3], PACK[0], True),
    ]:
        with pytest.raises(WrongCards):
            score_hand(hand, starter, crib)
    with pytest.raises(OverThirtyOne):
        score_play(cards)


def test_a_square_card_touches_by_a_side_or_corner_and_edges_do_not_wrap():
    assert len(legal_cells(EMPTY_GRID)) == 16
    grid = place(EMPTY_GRID, PACK[0], 7)
    assert legal_cells(grid) == (2, 3, 6, 10, 11)
    for cell in (7, 8, -1, 16):
        with pytest.raises(IllegalMove):
            place(grid, PACK[1], cell)
