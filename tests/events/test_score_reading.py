import pytest

from bot.events.results.score_reading import read_score
from bot.rules import Rules, Variant
from bot.runtime.errors import Refused

WRITTEN = {
    (121, 98): [
        "121-98", "121 – 98", "121 to 98", "121/98", "121, 98", "+23", "+ 23", "23+", "plus 23", "won by 23",
        "W 23", "2 +23", "2+23", "2/+23", "I won 121-98", "W 98-121", "won by 23 points!", "they lost by 23",
        "me 121 them 98", "them 98 me 121", "won 98", "１２１－９８",
    ],
    (113, 121): [
        "-8", "−8", "0 -8", "lost by 8", "L8", "113-121", "113 -121", "L 121-113", "121-113 L",
        "she won by 8", "lost to them by 8", "they beat me 121-113", "beat me by 8",
    ],
    (121, 85): ["3 +36", "skunked them by 36", "won 121-85 skunk"],
    (85, 121): ["got skunked 121-85", "he skunked me 121-85"],
    (0, 121): ["0-121"],
}  # fmt: skip


@pytest.mark.parametrize(("scores", "texts"), WRITTEN.items())
def test_a_score_is_read_as_people_write_it(scores, texts):
    assert {text: read_score(text, Rules()) for text in texts} == dict.fromkeys(texts, scores)


@pytest.mark.parametrize("text", ["23", "+23", "by 23", "98", "121-98", "98-121"])
def test_once_a_tap_has_named_the_winner_one_number_is_enough(text):
    assert read_score(text, Rules(), won=True) == (121, 98)


@pytest.mark.parametrize(
    ("text", "won", "cause"),
    [
        ("23-0", None, "holes that were left"),
        ("0-8", None, "holes that were left"),
        ("23", None, "who won"),
        ("skunked 121-85", None, "who won"),
        ("97-121 them", None, "who won"),
        ("lost +23", None, "both a win and a loss"),
        ("-8", True, "both a win and a loss"),
        ("70", True, "the spread or a score"),
        ("121", True, "the spread or a score"),
        ("2 +45", None, "worth 3 game points"),
        ("+0", None, "won by 1 to 121"),
        ("+122", None, "won by 1 to 121"),
        ("121-121", None, "no ties"),
        ("120-98", None, "cannot end"),
        ("Ann 121 Bob 98", None, "“ann”"),
        ("not won 121-98", None, "“not”"),
        ("121-98-3", None, "one number or two"),
        ("", None, "one number or two"),
        ("1" * 41, None, "too long"),
    ],
)
def test_an_unclear_score_is_refused_with_its_cause(text, won, cause):
    with pytest.raises(Refused, match=cause):
        read_score(text, Rules(), won)


def test_a_spread_is_counted_from_this_games_last_hole():
    assert read_score("+23", Rules(target=61)) == (61, 38)
    assert read_score("won by 23", Rules(variant=Variant.LOWBALL)) == (98, 121)


@pytest.mark.parametrize(
    "text", ["by 8 they won", "win to them by 8", "won by them 121-113", "121 - 113 he won"]
)
def test_the_opponents_win_is_a_loss_wherever_it_is_said(text):
    assert read_score(text, Rules()) == (113, 121)
