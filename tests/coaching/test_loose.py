"""Hands as books and players write them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.coaching.reading.asking import Asking
from bot.coaching.reading.dealt import read_positions
from bot.coaching.reading.shown import read_shown
from bot.rules import PACK, Kind, RuleError, score_hand


def read_dealt(text):
    return read_positions(Asking(text))[0].reading


TOTALS = [
    ("the 2 of ♦s, 3 of ♦s, 9 of ♦s, J of ♦s, cut 5 of ♣s", 8),
    ("4-4-4-3-3", 12),
    ("TJQQK", 10),
    ("A 2 3 4 5", 7),
    ("2-3-4-4 (K)", 10),
    ("7,7,8,8,9", 24),
    ("3-3-4-5 with a 5", 20),
    ("5-5-J-Q cut 5", 20),
    ("5-5-x-x 5", 20),
    ("2 4 6 8 10 all hearts", 5),
    ("A 3 6 J of hearts, K of spades", 4),
    ("5 5 5 Jh 5h", 29),
    ("7c 7d 8h 9s starter kd", 12),
    ("hand: 4h 5s 6d 6c, cut: 4c", 24),
    ("5♣ 5♦ 5♠ J♥, with 5♥", 29),
    ("5h 5c jd qs 5d?", 21),
    ("3D+[AS,6S,TS,JS]", 4),
    ("(5h) 5c 5d 5s jh", 29),
    ("cut 5d, hand 5h 5c jd qs", 21),
    ("x x x x 5", 8),
    ("9 x x x 5", 6),
    ("J J J J 5", 21),
    ("Jh 5c 5d 5s 5", 29),
    ("5 5 5 J 5", 28),
    ("5-5-5-J with a 5, and his nobs", 29),
    ("5-5-5-J cut 5, no nobs", 28),
    ("2 4 6 8 flush, cut K", 4),
    ("2 4 6 8 10, no flush", 0),
    ("2 4 6 8 10 all the same suit", 5),
    ("crib: 2h 4h 6h 8h, cut Qc", 0),
    ("2h 4h 6h 8h 10", 4),
    ("2 3 9 jack of hearts cut 5 of hearts", 5),
    ("J(h) 2 3 4 5(h)", 9),
    ("J (hearts) 2 3 4 5 [h]", 9),
    ("J(nobs) 2 3 4 5", 9),
    ("2 4 6 8 K four card flush", 4),
    ("2 4 6 8 K with a 4-card flush", 4),
    ("2 4 6 8 K (five card flush)", 5),
    ("2 4 6 8 K flush for 4", 4),
    ("2 6 8 K 4 flush", 5),
    ("2 4 6 8 K, flush in hand", 4),
    ("5 5 J Q 5, jack is nobs", 21),
    ("trip 5s and a J ✂️ 5", 28),
    ("2h 4h 6h 8h Kc not my crib", 4),
    ("4 card flush in hearts: 2 4 6 8 K", 4),
    ("2 4 6 8 cut K, heart flush", 4),
    ("2h 4 6 8 flush, cut Kh", 5),
    ("cut K, 2 4 6 8 all the same suit", 4),
    ("2 4 6 8 cut K, all the same suit", 5),
    ("5 5 J Q 5 right jack", 21),
    ("5 5 5 and the right jack, cut 5", 29),
    ("5 5 5 J cut 5, jack matches the cut", 29),
    ("5 5 5, jack of the starter's suit, 5", 29),
    ("5 5 5 J 5 wrong jack", 28),
    ("5 5 5 J 5, one for his nob", 29),
    ("2 3 4 9 cut J, two for his heels", 7),
    ("2 3 4 9 cut J nibs", 7),
    ("2h 4h 6h 8h, cut Kc, his crib", 4),
    ("my crib, I hold 2h 4h 6h 8h, cut Kc", 4),
    ("2h 4h 6h 8h Kc (not a crib)", 4),
    ("count my crib hand 2h 4h 6h 8h Kc", 4),
    ("my crib 2h 4h 6h 8h Kc", 0),
    ("his crib was 2h 4h 6h 8h, cut Kc", 0),
    ("2h 4h 6h 8h in my crib, cut Kc", 0),
    ("2h 4h 6h 8h Kc as a crib", 0),
    ("4 6 J cut 5, five card crib", 7),
    ("hey can you count these 5 cards pls: 7 7 8 8 9", 24),
]


@pytest.mark.parametrize(("text", "total"), TOTALS, ids=ascii)
def test_a_hand_counts_as_its_writer_meant(text, total):
    assert read_shown(text).score.total == total


READINGS = {
    "2 3 4 4 / K": [
        "K 2-3-4-4", "K 2344", "K | 2 3 4 4", "K, 2 3 4 4", "K - 2, 3, 4, 4", "K 2/3/4/4", "2 3 [K] 4 4",
        "2 K* 3 4 4", "**K** 2 3 4 4", "**2 3 4 4** K", "K cut, 2 3 4 4", "2 3 K (cut) 4 4", "K with 2 3 4 4",
        "Turn-up: K. Hand: 2, 3, 4, 4.", "the cut was a king and I hold 2 3 4 4", "2 3 4 4 with a K cut",
        "2344K", "2,3 4 4 K", "2  3 4 4 K", "K\n2 3 4 4", "K is the starter, 2-3-4-4 in hand", "2 3 4 4 w/ K",
        "A two, a three and a pair of fours, with a king turned up", "2, 3, two 4s, starter=K", "2–3–4–4 + K",
        "What's 2 3 4 4 with a K worth?", "2 3, cut K, 4 4", "(2 3 4 4) (K)", "2 3 4 4 cut card K",
        "K as the starter, 2 3 4 4", '"K" 2 3 4 4', "2 3 4 4 K = 12", "2,the 3,4,4,K",
        "2-3-4-4 cut K, 10 points",
    ],
    "A 2 3 4 / 5": [
        "a 2 3 4 5", "cut5 1 2 3 4", "hand a 2 3 4 cut 5", "cut 5 with a 2 3 4", "an ace, 2 3 4, 5",
    ],
    "A♥ 8♠ 10♥ 7♥ / 6♥": ["HAS8HTH7H6"],
    "2 3 4 A♠ / 5": ["2 3 4 as cut 5"],
    "2 3 4 5 / A": ["2 3 4 5 with a", "2 3 4 5 with an A", "cut A 2 3 4 5", "2345a"],
    "A♥ 3♥ 6♥ J♥ / K♠": [
        "A, 3, 6 and J of hearts, K of spades", "♥A36J ♠K", "hearts: A 3 6 J, spades: K", "K♠ + A36J hearts",
        "A 3 6 J all hearts, cut Ks", "all hearts A 3 6 J (Ks)", "A 3 6 J in hearts with the king of spades",
        "### 4 in the hand\nA♥ 3♥ 6♥ J♥, with K♠\ufe0e", "A:hearts: 3:hearts: 6:hearts: J:hearts: K:spades:",
    ],
    "A♥ 3♥ 6♥ J♥ / K": ["cut K, A 3 6 J of hearts", "(K) A 3 6 J of hearts", "A 3 6 J all ♥ cut K"],
    "A 3 6 J♥ / K♥": ["A 3 6 J♥ K♥", "A 3 6 J:hearts: Kh"],
    "5 5 5 J♥ / 5♥": ["5 5 5 jack of hearts, 5 of hearts", "three fives and Jh, cut 5h", "555Jh5h"],
    "5 5 x x / 10": ["55xx10", "5 5 X X T", "5, 5, a face card and a ten-card, cut 10"],
}  # fmt: skip


@pytest.mark.parametrize(
    ("text", "reading"), [(text, reading) for reading, texts in READINGS.items() for text in texts], ids=ascii
)
def test_the_cards_and_the_starter_are_read_wherever_they_stand(text, reading):
    shown = read_shown(text)
    assert f"{shown.spell(shown.cards)} / {shown.spell([shown.starter])}" == reading


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("5 5 5 5 5", "a pack has four fives"),
        ("5h 5c jd banana 5d", "“banana”"),
        ("5h 5c jd cat", "“cat”"),
        ("5 5 11 J Q", "“11”"),
        ("5 5 J fives", "“fives”"),
        ("5h 5c jd qs 5d 🍌", "“🍌”"),
        ("5hh 5c jd qs 5d", "“5hh”"),
        ("A 2 3 4 5 6", "I read 6: A 2 3 4 5 6"),
        ("3-3-4 with a 5", "I read 4"),
        ("5 5 6 7 8 all hearts", "5♥ is there twice"),
        ("cut 5, 2 3 4, cut 6", "two starters"),
        ("2 3 4 5 6 with nobs", "have none"),
        ("5 5 6 7 cut 8 flush", "cannot make that flush"),
        ("2h 4h 6h 8h Kc five card flush", "cannot make that flush"),
        ("5 " * 201, "over 400"),
    ],
    ids=lambda value: ascii(value[:30]),
)
def test_a_refusal_names_its_cause(text, says):
    with pytest.raises(RuleError, match=says):
        read_shown(text)


@pytest.mark.parametrize(
    ("text", "assumed"),
    [
        ("5c 5d 5s jh 5h", ""),
        ("2 3 4 J 5", "Assumed: no flush, no nobs."),
        ("5 5 x x 5", "Assumed: no flush, no nobs, no pair or run with an x."),
        ("2h 4h 6h Jh 10", "Assumed: a starter of another suit, no nobs."),
    ],
)
def test_what_was_assumed_is_said(text, assumed):
    assert read_shown(text).assumed == assumed


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("2 3 9 jack of hearts cut 5 of hearts", "the suit of J♥ to be that card's alone"),
        ("2 3 9 J of hearts cut 5 of hearts", "I took 2 3 9 J to be hearts."),
        ("2 4 6 8 10 all hearts", "I took 2 4 6 8 10 to be hearts."),
        ("2h 4h 6h 8h, cut Kc, his crib", "Counted as a hand."),
        ("2h 4h 6h 8h Kc crib", "Counted as a crib."),
        ("crib: 2h 4h 6h 8h Kc", "a flush needs the starter"),
        ("2 4 6 8 K flush", "to include the starter"),
        ("2 4 6 8 flush K", "to leave out the starter"),
        ("Kc 2h-3d-4s-4c", "I took K♣ as the starter."),
        ("Kc cut 2h 3d 4s 4c", "I took K♣ as the starter."),
        ("5 5 J* Q 5", "I took J as the starter."),
        ("5's 5 5 J 5", "as one spade"),
        ("1 2 3 4 5", "1 as an ace"),
        ("2 5s 10 J Q", "“5s” as one spade"),
        ("a 2, 3, 4, 5, 6", "not an ace"),
        ("2c 3d 4h 9s Jc heels", "no part of this count"),
    ],
)
def test_a_choice_between_meanings_is_said(text, said):
    assert said in read_shown(text).assumed


def test_a_five_card_hand_is_three_cards_but_its_crib_is_four():
    assert read_shown("(5) 4 6 J", five_card=True).score.total == 7
    assert read_shown("4 6 J K 5", five_card=True, crib=True).score.total == 9


@pytest.mark.parametrize(
    ("text", "spelled", "most_of_a_suit"),
    [
        ("3-3-6-8-10-10", "3 3 6 8 10 10", 2),
        ("245810J", "2 4 5 8 10 J", 2),
        ("5, 6, 6, 7, 8, J", "5 6 6 7 8 J", 2),
        ("2-3-5-5-x-x", "2 3 5 5 x x", 2),
        ("Ac 4d 7d 7 9d Qd", "A♣ 4♦ 7♦ 7 9♦ Q♦", 4),
        ("Throw 2♣ 9♥, keep 5♥ 5♣ J♦", "2♣ 5♣ 5♥ 9♥ J♦", 2),
        ("xh xh xh xh x x", "x x♥ x♥ x♥ x x♥", 4),
    ],
    ids=ascii,
)
def test_a_dealt_hand_is_made_of_real_cards_with_no_flush_added(text, spelled, most_of_a_suit):
    dealt = read_dealt(text)
    assert sorted(dealt.spell(dealt.cards).split()) == sorted(spelled.split())
    assert set(dealt.cards) <= set(PACK)
    assert max(sum(card.suit == suit for card in dealt.cards) for suit in range(4)) == most_of_a_suit


def test_dealt_ten_cards_avoid_pairs_and_runs_in_any_order():
    dealt = read_dealt("8 9 Q x 2 3")
    assert "taken as K" in dealt.assumed
    assert dealt.cards == read_dealt("x 3 Q 2 9 8").cards


HANDS = st.lists(st.sampled_from(PACK), min_size=5, max_size=5, unique=True)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    HANDS,
    st.sampled_from(["", " ", ",", ", ", "/", "\n", " and ", "-", " | "]),
    st.sampled_from([str, lambda card: card.code, lambda card: card.code[::-1].lower()]),
)
def test_whole_cards_in_a_plain_list_have_the_starter_last(cards, separator, spelling):
    shown = read_shown(separator.join(map(spelling, cards)))
    assert [*shown.cards, shown.starter] == cards


@settings(derandomize=True, max_examples=60, deadline=None)
@given(HANDS)
def test_bare_ranks_score_all_but_the_suits(cards):
    def by_rank(score):
        return sum(item.points for item in score.items if item.kind not in (Kind.FLUSH, Kind.NOBS))

    score = read_shown(" ".join(card.code[0] for card in cards)).score
    assert score.total == by_rank(score_hand(cards[:4], cards[4]))


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.text()
    | st.lists(
        st.sampled_from([*"a5jxh♥ ,(*@<`_", "10", " cut ", " all hearts ", " of ", "spades", "@everyone"]),
        max_size=14,
    ).map("".join)
)
def test_any_text_gives_cards_or_a_message_with_no_markup(text):
    for read in (read_shown, read_dealt):
        try:
            said = read(text).assumed
        except RuleError as error:
            said = str(error)
        assert not set(said) & set("@*<`_")
