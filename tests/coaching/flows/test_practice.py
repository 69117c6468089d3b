"""The drills and the progress page, by taps."""

import re

from bot.rules import parse_cards, score_hand
from tests.coaching.flows.thinking import coach_in_this_process
from tests.harness.club import CARD, buttons, cards_offered, text, told

__all__ = ["coach_in_this_process"]


async def test_a_discard_is_two_taps_and_the_next_is_one_even_across_a_restart(club):
    panel = (await club.ann.user.slash("cribbage practice", kind="discard")).response
    cards, old = cards_offered(panel), buttons(panel)
    await club.press(club.ann, panel, cards[0])
    await club.restart()
    await club.press(club.ann, panel, cards[1])
    verdict = text(panel)
    assert re.search("[✅❌].*of 1", verdict, re.DOTALL)
    await club.tap(club.ann, panel, old[cards[2]])
    assert text(panel) == verdict
    await club.press(club.ann, panel, "Next")
    assert len(cards_offered(panel)) == 6
    assert cards_offered(panel) != cards
    await club.tap(club.ann, panel, old[cards[2]])
    assert "That question is over" in text(panel)


async def test_a_count_is_private_and_shows_what_was_missed(club):
    result = await club.do(club.ann, "practice")
    panel = result.response
    assert "Mistakes" in told(result)
    await club.press(club.ann, panel, "Count")
    *hand, starter = parse_cards(" ".join(CARD.findall(text(panel))[:5]))
    total = score_hand(hand, starter, crib="this crib" in text(panel)).total
    for label in ("Nobs", "Nobs", "Pair", "Undo", "Done: 2"):
        await club.press(club.ann, panel, label)
    assert f"It is {total}" in text(panel)
    assert re.search(r"Nobs: [01] points?\*\*, and you called 2", text(panel))
    assert club.messages() == []


async def test_a_finished_game_is_reviewed_unasked_and_its_page_is_private_until_shared(club, monkeypatch):
    monkeypatch.setattr("bot.coaching.reviewer.DELAY_SECONDS", 5)
    assert "No mistakes" in told(await club.do(club.ann, "practice", kind="mistakes"))
    await club.start(target=61)
    await club.play()
    await club.env.advance_time(6)
    assert len(await club.services.db.fetch("SELECT * FROM reviews")) == 2

    stats = (await club.do(club.ann, "stats")).response
    assert "private" in told(await club.press(club.bob, stats, "Progress"))
    result = await club.press(club.ann, stats, "Progress")
    assert all(words in told(result) for words in ("Discards", "Pegging", "Luck in season 1", "Nobody else"))
    await club.press(club.ann, result.response, "Share")
    seen = await club.press(club.bob, stats, "Progress")
    assert "Discards" in told(seen)
    assert buttons(seen.response) == {}
    await club.press(club.ann, result.response, "Unshare")
    assert "private" in told(await club.press(club.bob, stats, "Progress"))

    panel = (await club.press(club.ann, result.response, "Fix mistakes")).response
    while cards := cards_offered(panel):
        await club.press(club.ann, panel, cards[-1 if "one more" in text(panel) else 0])
    assert "In the game you" in text(panel)
