import pytest

from bot.delivery.ids import ButtonId, parse_id
from bot.rules import parse_cards, score_hand, score_play
from bot.rules.events import Played
from bot.runtime.text import escape
from bot.tables.ui.calls import breakdown, call, spoken


def counted(cards):
    *hand, starter = parse_cards(cards)
    return score_hand(hand, starter)


@pytest.mark.parametrize(
    ("cards", "words"),
    [
        ("7c 7d 8h 9s kd", "fifteen two, fifteen four, and a double run is twelve"),
        ("6c 7d 7h 8s 9c", "fifteen two, fifteen four, fifteen six, and a double run of four is sixteen"),
        ("9c 9d 9h ts jd", "a triple run is fifteen"),
        ("9c 9d th ts jd", "a double double run is sixteen"),
        ("2c 2d 4h 4s kd", "two pairs is four"),
        ("2c 2d 2h 8s 8d", "three of a kind is six, and a pair is eight"),
        ("9h th jh 2h ah", "a run of three is three, a flush is eight, and one for his nob is nine"),
        ("2c 4d 6s jh 8h", "one for his nob"),
        ("2c 4d 6s 8h jh", "nineteen (no score)"),
    ],
)
def test_hands_are_counted_as_players_say_them(cards, words):
    assert spoken(counted(cards)) == words


def test_the_best_hand_is_spoken_to_the_end():
    assert spoken(counted("5c 5d 5s jh 5h")).endswith(
        "fifteen sixteen, four of a kind is twenty-eight, and one for his nob is twenty-nine"
    )


def test_a_breakdown_names_the_cards_of_each_combination():
    assert breakdown(counted("5c jh 2d 2s 9h")) == [
        "Fifteen for 2: 5♣ J♥",
        "Pair for 2: 2♦ 2♠",
        "His nob for 1: J♥",
    ]


@pytest.mark.parametrize(
    ("cards", "words"),
    [
        ("7c 8d", "fifteen for 2"),
        ("5c 5d 5h", "fifteen and three of a kind for 8"),
        ("9c td 4s 5c 3h", "thirty-one and a run of three for 5"),
        ("7c 9d", ""),
    ],
)
def test_plays_are_called(cards, words):
    pile = parse_cards(cards)
    score = score_play(pile)
    assert call(Played(0, pile[-1], 0, score, score.total)) == words


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("**A**_b_", r"\*\*A\*\*\_b\_"),
        ("@everyone", "@\u200beveryone"),
        ("<@1>", "\\<@\u200b1\\>"),
        ("[x](https://a.b)", r"\[x\](https\:\/\/a.b)"),
        ("# a\n- b", r"\# a - b"),
        ("1. ||a||", r"1\. \|\|a\|\|"),
        ("\u202eabc", "abc"),
        ("אב", "\u2068אב\u2069"),
        ("discord.gg/x", r"discord.gg\/x"),
        ("", "Player"),
    ],
)
def test_a_name_stays_text(name, shown):
    assert escape(name) == shown


def test_the_button_id_format_is_fixed():
    assert str(ButtonId("play", 12, 3, 4)) == "c1:12:3:play:4"
    assert parse_id("c1:12:3:play:4") == ButtonId("play", 12, 3, 4)
