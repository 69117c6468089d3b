"""Stepping through a review, and sharing it."""

import re
from types import SimpleNamespace

import pytest

from bot.coaching.ui.review import _how_it_went
from bot.rules import Ending, Rules
from bot.rules.events import Discarded
from tests.coaching.flows.thinking import coach_in_this_process
from tests.harness.club import CARD, buttons, text, told

__all__ = ["coach_in_this_process"]


async def reviewed(club):
    await club.start(target=61)
    await club.play()
    return (await club.do(club.ann, "review")).response


async def walk(club, panel, label):
    pages = []
    while label in buttons(panel):
        await club.press(club.ann, panel, label)
        pages.append(text(panel))
        ids = list(buttons(panel, enabled=False).values())
        assert len(ids) == len(set(ids))
    return pages


async def test_a_review_steps_by_decision_by_slip_and_by_hand(club):
    panel = await reviewed(club)
    game = (await club.table()).game
    good, made = map(int, re.search(r"(\d+) of your (\d+) choices", text(panel)).groups())
    await club.press(club.ann, panel, "Step through")
    assert f"hand 1 of {game.deal}" in text(panel)
    forward = await walk(club, panel, "Next")
    assert len(forward) == made
    seat = (await club.table()).seat_of(club.ann.id)
    throws = [event.cards for event in game.events if isinstance(event, Discarded) and event.seat == seat]
    assert re.findall(r"You threw (\S+ [^\s,.*]+)", "\n".join(forward)) == [f"{a} {b}" for a, b in throws]
    assert await walk(club, panel, "Back") == forward[-2::-1]

    await club.press(club.ann, panel, "‹ This hand")
    await club.restart()
    slips = await walk(club, panel, "Next slip")
    assert slips == [page for page in forward if "was better" in page]
    assert len(slips) == made - good

    for label in ("Summary", "Step through"):
        await club.press(club.ann, panel, label)
    scored = 0
    for deal in range(1, game.deal + 1):
        scored += sum(map(int, re.findall(r"You: \*\*(\d+)", text(panel))))
        assert f"Score: you {min(scored, 61)}," in text(panel)
        if deal < game.deal:
            await club.press(club.ann, panel, f"Hand {deal + 1} ›")
    assert min(scored, 61) == game.scores[seat]


async def test_a_review_is_shared_once_and_only_then_can_others_read_it(club):
    panel = await reviewed(club)
    share, step, before = buttons(panel)["Share"], buttons(panel)["Step through"], len(club.messages())
    seat = (await club.table()).seat_of(club.ann.id)
    for forged in (step, f"{step}:seat={seat}:key=1"):
        assert "those who played" in told(await club.tap(club.cy, club.last(), forged))

    await club.press(club.ann, panel, "Share")
    await club.tap(club.ann, panel, share)
    await club.restart()
    await club.tap(club.ann, panel, share)
    assert len(club.messages()) == before + 1
    assert not {"Share", "Shared"} & buttons(panel).keys()
    assert "Shared" in buttons(panel, enabled=False)
    post = club.last()
    assert "From **Ann**'s seat" in text(post)

    await club.restart()
    page = (await club.press(club.cy, post, "Step through")).response
    assert page.ephemeral
    await club.press(club.cy, page, "Next")
    assert "“You” is Ann" in text(page)
    await club.press(club.cy, page, "Summary")
    assert "Share" not in buttons(page, enabled=False)

    await club.start()
    for action in ("review-step", "review-share"):
        refusal = told(await club.tap(club.ann, club.last(), f"c2:{action}:game=2:deal=1:held=6"))
        assert "still secret" in refusal
        assert not CARD.search(refusal)


async def shared_slips(club, panel):
    """A throw and a card of Ann's, each as its page in her review and as the question in the channel."""
    found = {}
    await club.press(club.ann, panel, "Step through")
    while len(found) < 2:
        await club.press(club.ann, panel, "Next slip")
        if (verb := "threw" if "You threw" in text(panel) else "played") not in found:
            share = buttons(panel)["Share"]
            await club.press(club.ann, panel, "Share")
            found[verb] = (text(panel), share, club.last())
    return found


async def test_a_shared_slip_is_a_question_that_each_person_answers_in_private(club):
    panel = await reviewed(club)
    slips = await shared_slips(club, panel)
    dms = len(club.dms(club.cy))
    await club.restart()
    for verb, (page, _, post) in slips.items():
        chosen, best = re.search(rf"You {verb} (.+)\.\n\*\*(.+) was better", page).groups()
        question = text(post)
        assert not re.search("better|Best|%|In the game", question)
        for person, cards, verdict in ((club.cy, best, "✅"), (club.bob, chosen, "❌")):
            first, *second = cards.split()
            answer = (await club.press(person, post, first)).response
            for card in second:
                assert "Best" not in text(answer)
                await club.press(person, answer, card)
            assert answer.ephemeral
            assert all(
                words in text(answer) for words in (verdict, best, f"In the game, Ann {verb} {chosen}")
            )
        assert text(post) == question
    assert len(club.dms(club.cy)) == dms

    before = len(club.messages())
    for _, share, _ in slips.values():
        await club.tap(club.ann, panel, share)
        assert "Shared" in buttons(panel, enabled=False)
    assert len(club.messages()) == before


async def test_a_shared_slip_opens_no_other_decision_and_no_game_in_play(club):
    panel = await reviewed(club)
    _, _, post = (await shared_slips(club, panel))["threw"]
    button = next(iter(buttons(post).values()))
    await club.start()
    seat = int(re.search(r"seat=(\d)", button)[1])
    for real, other in ((f"seat={seat}", f"seat={1 - seat}"), ("held=6", "held=4"), ("game=1", "game=2")):
        assert real in button
        refusal = told(await club.tap(club.cy, post, button.replace(real, other)))
        assert re.search("no longer stored|still secret", refusal)
        assert not CARD.search(refusal)


async def test_a_game_with_others_is_reviewed_anywhere_but_shared_only_where_it_was_played(club):
    share = buttons(await reviewed(club))["Share"]
    guild = club.env.create_guild("Elsewhere")
    channel, ann = guild.create_text_channel("general"), guild.add_member(club.ann.user)
    panel = (await club.do(ann, "review", channel, game=1)).response
    assert "Step through" in buttons(panel)
    assert "Share" not in buttons(panel)
    assert "where it was played" in told(await club.tap(ann, panel, share))
    assert not club.messages(channel)


@pytest.mark.parametrize(
    ("end", "gave_up", "was_given", "verdict"),
    [
        (0, 0.10, 0.05, "lost, mostly on the cards"),
        (0, 0.46, 0.33, "lost, on the cards and your slips"),
        (0, 0.46, 0.05, "lost it by your choices"),
        (1, 0.05, 0.10, "won, mostly on the cards"),
        (1, 0.33, 0.46, "won, on the cards and their slips"),
        (1, 0.05, 0.46, "won by slipping less"),
    ],
)
def test_a_reviews_verdict_agrees_with_the_figures_under_it(end, gave_up, was_given, verdict):
    table = SimpleNamespace(rules=Rules(), result=SimpleNamespace(ending=Ending.PEGGED_OUT))
    moments = [SimpleNamespace(chance=chance) for chance in (0.5, end)]
    review = SimpleNamespace(moments=moments, gave_up=gave_up, was_given=was_given, estimate=False)
    assert verdict in _how_it_went(table, review)
