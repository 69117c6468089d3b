import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.rules import PACK, RuleError, parse_cards, pick_cards
from bot.rules.cards import from_codes, to_codes
from bot.rules.errors import AmbiguousCard, NotYourCard, UnreadableCards, WrongCards
from tests.rules.cases import each

HAND = from_codes("5H 5D 6C TS JD KD")
RANKS = "ace two three four five six seven eight nine ten jack queen king"
SUITS = ["clubs", "diamonds", "hearts", "spades"]


@each("typed", "text")
def test_worked_cases(case):
    if case["cards"] is None:
        with pytest.raises(UnreadableCards):
            parse_cards(case["text"])
    else:
        assert to_codes(parse_cards(case["text"])) == case["cards"]


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("The Five of Hearts and the ten of spades", "5H TS"),
        ("h5 d10", "5H TD"),
        ("the 2 of ♦s, J of ♠️'s, 5♣S", "2D JS 5C"),
        ("♠ A ♥ 5", "AS 5H"),
        ("5❤️/6♧", "5H 6C"),
        ("5️⃣♠️ 🔟♦️", "5S TD"),
        ("🂡🃝", "AS QC"),
        ("５ｈ\u00a06♠\ufe0e", "5H 6S"),
        ("5-h; j-d.", "5H JD"),
        ("AS, AD", "AS AD"),
        ("['5H', 'TD']", "5H TD"),
    ],
)
def test_cards_are_read_as_people_type_them(text, cards):
    assert to_codes(parse_cards(text)) == cards


@pytest.mark.parametrize("text", ["fives", "kings", "1h", "0h", "5x", "h", "5", "5hh", " , ", "5h " * 200])
def test_what_names_no_card_is_never_guessed_at(text):
    with pytest.raises(UnreadableCards):
        parse_cards(text)


@pytest.mark.parametrize(
    ("text", "cards"),
    [("k", "KD"), ("10 j", "TS JD"), ("5 5", "5H 5D"), ("5h 5", "5H 5D"), ("6 d5", "5D 6C"), ("king", "KD")],
)
def test_a_bare_rank_will_do_when_it_leaves_no_choice(text, cards):
    assert to_codes(pick_cards(text, HAND)) == cards


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("5", AmbiguousCard),
        ("9", NotYourCard),
        ("5s", NotYourCard),
        ("k k", NotYourCard),
        ("kd kd", WrongCards),
    ],
)
def test_each_way_of_missing_has_its_own_error(text, error):
    with pytest.raises(error):
        pick_cards(text, HAND)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.lists(st.sampled_from(PACK), min_size=1, max_size=6, unique=True),
    st.sampled_from(["", " ", ",", ", ", "/", "\n", " and ", "-"]),
    st.sampled_from(
        [
            str,
            lambda card: card.code,
            lambda card: card.code[::-1].lower(),
            lambda card: f"{card}\ufe0f",
            lambda card: f"{RANKS.split()[card.rank - 1]} of {SUITS[card.suit]} ",
            lambda card: f"{card.code[0]}:{SUITS[card.suit]}:",
        ]
    ),
)
def test_any_spelling_and_separator_reads_back(cards, separator, spelling):
    assert list(parse_cards(separator.join(map(spelling, cards)))) == cards


@settings(derandomize=True, max_examples=600, deadline=None)
@given(st.text() | st.text("0123456789atjqkcdhsof ♥♠,:@*"))
def test_any_text_gives_cards_or_a_message_that_does_not_echo_it(text):
    for read in (parse_cards, lambda typed: pick_cards(typed, HAND)):
        try:
            outcome = read(text)
        except RuleError as error:
            outcome = str(error)
        assert set(outcome) <= set(PACK) if isinstance(outcome, tuple) else not set(outcome) & set("@*<`")
