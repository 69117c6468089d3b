"""Advice, hints and reviews."""

import re

import pytest

from bot.delivery.ids import ButtonId
from bot.rules import Phase
from tests.coaching.flows.thinking import coach_in_this_process
from tests.harness.club import CARD, buttons, cards_offered, text, told

__all__ = ["coach_in_this_process"]

SIX = "5h 5c jd qs 2c 9h"
THROW = re.compile(r"^Throw (.+) · \*\*[\d.]+%\*\* to win$", re.MULTILINE)


def hint_in(panel):
    return CARD.findall(text(panel).split("💡")[1].split("**")[1])


async def test_advice_leads_with_the_throw_and_keeps_the_rest_behind_a_button(club):
    result = await club.do(club.ann, "advise", cards=SIX, crib="theirs", my_score=100, their_score=90)
    assert "Their crib: throw 2♣ 9♥" in told(result)
    assert "estimates" not in told(result)
    first = THROW.findall(told(result))
    rest = THROW.findall(told(await club.press(club.ann, result.response, "The other throws")))
    assert (first[0], len(first), len({*first, *rest})) == ("2♣ 9♥", 3, 15)
    again = await club.do(club.ann, "advise", cards=SIX, crib="theirs", my_score=100, their_score=90)
    assert buttons(again.response) != buttons(result.response), "a button's id must not follow from the cards"

    both = told(await club.do(club.ann, "advise", cards="5h 5c jd qs 2c", players=4))
    assert all(words in both for words in ("Your crib", "Their crib", "estimates"))
    assert "five or six cards" in told(await club.do(club.ann, "advise", cards="5h 5c"))

    await club.restart()
    assert "Ask again" in told(await club.press(club.ann, result.response, "The other throws"))


async def test_advice_on_bare_ranks_says_what_it_assumed_and_invents_no_suit(club):
    for cards in ("3-3-6-8-10-10", "245810J", "5, 6, 6, 7, 8, J", "2-3-5-5-x-x"):
        result = await club.do(club.ann, "advise", cards=cards, crib="mine")
        said = told(result) + "\n" + told(await club.press(club.ann, result.response, "The other throws"))
        assert "no flush" in said
        assert not CARD.search(said)
        assert len(THROW.findall(said)) == len(set(THROW.findall(said))) > 5
    assert "banana" in told(await club.do(club.ann, "advise", cards="5 5 banana 7 8 9"))


async def test_advice_is_refused_while_a_rated_hand_waits_for_a_discard(club):
    before = (await club.do(club.ann, "advise", cards=SIX)).response
    await club.start()
    assert "rated hand" in told(await club.ann.user.slash("cribbage advise", cards=SIX))
    assert "rated hand" in told(await club.press(club.ann, before, "More: my crib"))
    assert "Hint" not in buttons(club.dms(club.ann)[-1], enabled=False)
    await club.move(club.ann, "slash")
    assert "Your crib" in told(await club.do(club.ann, "advise", cards=SIX))


@pytest.mark.parametrize("picked", [None, "2♣", "5♥"])
async def test_tapping_the_cards_that_a_hint_names_makes_the_best_throw(club, picked):
    with club.stacked([SIX, "ah 3d 4s 7c 8d kh"], "6s"):
        await club.start(hints=True)
    assert not (await club.table()).rated
    panel = club.dms(club.ann)[-1]
    assert "5♥" in cards_offered(panel)
    if picked:
        await club.press(club.ann, panel, picked)
    await club.press(club.ann, panel, "Hint")
    for card in hint_in(panel):
        await club.press(club.ann, panel, card)
    assert sorted(map(str, (await club.table()).game.discards[0])) == ["2♣", "9♥"]


async def test_a_review_is_private_adds_up_and_explains_each_mistake(club):
    await club.start(target=61)
    await club.play()
    assert "those who played" in told(await club.press(club.cy, club.last(), "Review"))
    result = await club.press(club.ann, club.last(), "Review")
    review = told(result)
    assert review.count("Better: **") == 3
    assert "chance of winning at each deal" in review
    start, end = map(int, re.search(r"\*\*(\d+)%\*\* → \*\*(\d+)%", review).groups())
    moves = [int(move.replace("−", "-")) for move in re.findall(r": \*\*([+−]\d+)%\*\*", review)]
    assert start + sum(moves) == end
    assert max(map(abs, moves)) <= 100
    better = re.search(r"B\.\*\* .*\n-# Better: \*\*(.+)\*\*", review)[1]
    assert f"{better} was better" in told(await club.press(club.ann, result.response, "Why B?"))
    assert told(await club.ann.user.slash("cribbage review")) == review


async def test_a_review_of_a_game_with_no_choices_says_so(club):
    await club.start()
    assert (await club.table()).game.phase is Phase.DISCARD
    await club.resign(club.bob)
    review = told(await club.do(club.ann, "review"))
    assert "before you had a choice" in review
    assert "0 of" not in review


async def test_a_card_to_play_is_advised_with_the_position_as_it_was_read(club):
    said = told(
        await club.do(club.ann, "advise", cards="2c 7d 9h ks", played="8c", starter="6s", my_score=119)
    )
    assert said.startswith("### On 8, play 7♦\nThe 7♦ makes fifteen for 2, and wins the game.")
    assert all(words in said for words in ("Played: them 8♣", "your crib", "**100%** to win"))
    assert (
        "Their crib: throw" in told(await club.do(club.ann, "advise", cards="4 5 6 7 8 K, their crib"))[:25]
    )


async def test_two_readings_are_asked_about_and_each_can_be_tried(club):
    asked = (await club.do(club.ann, "advise", cards="3-5-10-10 (7-9)")).response
    assert "Which do you mean?" in text(asked)
    assert "to win" not in text(asked)
    assert "Your crib: throw" in told(await club.press(club.ann, asked, "A"))
    assert "threw 7 9" in told(await club.press(club.ann, asked, "B"))
    await club.restart()
    assert "Ask again" in told(await club.press(club.ann, asked, "A"))


async def test_advice_shows_the_chance_of_a_skunk_only_where_it_differs(club):
    lost = told(await club.do(club.ann, "advise", cards="82-113* 7s 3h As 2d Jh 7c"))
    assert re.search(r"Each is \*\*<0.1%\*\* to win.\nThrow 7♣ 7♠ · \*\*7\d%\*\* to escape", lost)
    level = "62-49* 7s 3h As 2d Jh 7c"
    assert "skunk" not in told(await club.do(club.ann, "advise", cards=level))
    club_night = told(await club.do(club.ann, "advise", cards=level, game_points=True))
    assert all(words in club_night for words in ("to skunk", "for game points"))


async def test_no_question_on_the_play_is_answered_until_a_rated_hand_is_down(club):
    async def ask(cards):
        return told(await club.do(club.ann, "advise", cards=cards, starter="6s"))

    with club.stacked([SIX, "ah 3d 4s 7c 8d kh"], "6s"):
        await club.start()
    for person, throw in ((club.ann, "2c 9h"), (club.bob, "8d kh")):
        assert "waiting for a discard" in await ask("5h 5c jd qs") or person is club.bob
        await club.do(person, "discard", cards=throw)
    refusal = await ask("5h 5c jd qs")
    assert "still to play" in refusal
    assert await ask("ah 3d 4s 7c") == await ask("2 2 9 10") == refusal, "it must not depend on the cards"
    await club.resign(club.bob)
    assert "### Lead" in await ask("5h 5c jd qs")


@pytest.mark.parametrize(
    ("action", "typed", "answer"),
    [
        ("advise-form", {"cards": SIX, "crib": ["theirs"], "scores": "100-90"}, "you 100, them 90"),
        ("advise-form", {"cards": SIX, "game": ["lowball"]}, "Lowball"),
        ("advise-form", {"cards": SIX, "scores": "100"}, "two scores"),
        ("play-form", {"cards": "4 9 K 2", "played": "6 5", "starter": "J", "game": ["pairs"]}, "partner 6"),
        ("score-form", {"cards": "2h 4h 6h 8h kc", "kind": ["crib"]}, "0 in the crib"),
    ],
)
async def test_the_coach_can_be_asked_by_a_form(club, action, typed, answer):
    message = (await club.do(club.ann, "help")).response
    form = await club.tap(club.ann, message, str(ButtonId(action)))
    assert answer in told(await club.ann.submit_modal(form, typed))
