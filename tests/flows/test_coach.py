"""Advice, hints and reviews."""

from tests.flows.club import CARD, buttons, cards_offered, text, told

SIX = "5h 5c jd qs 2c 9h"


async def test_advice_ranks_every_discard_and_flags_estimates(club):
    advice = told(await club.do(club.ann, "advise", cards=SIX, crib="theirs", my_score=100, their_score=90))
    assert "Their crib: throw 2♣ 9♥" in advice
    assert len(advice.split("```")[1].strip().split("\n")) == 1 + 15
    assert "estimates" not in advice
    both = told(await club.do(club.ann, "advise", cards="5h 5c jd qs 2c", players=4))
    assert all(words in both for words in ("Your crib", "Their crib", "estimates"))
    assert "five or six cards" in told(await club.do(club.ann, "advise", cards="5h 5c"))


async def test_advice_is_refused_while_a_rated_hand_waits_for_a_discard(club):
    await club.start()
    assert "rated hand" in told(await club.ann.user.slash("cribbage advise", cards=SIX))
    assert "Hint" not in buttons(club.dms(club.ann)[-1], enabled=False)
    await club.move(club.ann, "slash")
    assert "Your crib" in told(await club.do(club.ann, "advise", cards=SIX))


async def test_a_game_with_hints_is_unrated_and_a_hint_names_your_own_cards(club):
    lobby = await club.start(hints=True)
    assert "unrated" in text(lobby)
    panel = club.dms(club.ann)[-1]
    await club.press(club.ann, panel, "Hint")
    advised = CARD.findall(text(panel).split("💡")[1].split("**")[1])
    assert len(advised) == 2
    assert set(advised) < set(cards_offered(panel))


async def test_a_review_is_private_for_players_and_gives_three_mistakes_with_reasons(club):
    await club.start(target=61)
    await club.play()
    assert "those who played" in told(await club.press(club.cy, club.last(), "Review"))
    result = await club.press(club.ann, club.last(), "Review")
    review = told(result)
    assert review.count("Better: **") == 3
    assert all(
        words in review
        for words in ("The cards moved it by **", "the play by **", "chance of winning at each deal")
    )
    assert told(await club.do(club.ann, "review")) == review
