"""The coach's screens, the drills and the progress page."""

import json
import random
from unittest import mock

import pytest

from bot.ai import Level, choose
from bot.coaching.counting import HandToCount
from bot.rules import Phase, parse_cards
from bot.rules.cards import spell
from bot.tables.setup import Setup
from tests.harness.club import buttons, cards_offered, text
from tests.screens.collecting import show


async def play_out(club, level=Level.EASY):
    while (table := await club.table()).open:
        seat = table.awaited[0]
        person = next(one for one in club.people if one.id == table.seat(seat).user_id)
        cards = spell(choose(table.view(seat), level))
        discarding = table.game.phase is Phase.DISCARD
        await (club.do(person, "discard", cards=cards) if discarding else club.do(person, "play", card=cards))


async def answer(club, panel, person=None):
    while cards := cards_offered(panel):
        await club.press(person or club.ann, panel, cards[-1 if "one more" in text(panel) else 0])


async def test_advice(club):
    one = await club.do(
        club.ann, "advise", cards="10h 10s 5c 5d jd qs", crib="mine", my_score=115, their_score=80
    )
    show("advice near the end", one)
    both = await club.do(club.ann, "advise", cards="Ac 4d 7d 7 9d x")
    show("advice for both cribs", both)
    show("the other throws", await club.press(club.ann, both.response, "More: theirs"))
    show("advice for pairs", await club.do(club.ann, "advise", cards="5 5 x x 2", players=4))
    play = {"cards": "A 4 7", "played": "K Q 9 2 8 x", "players": 4, "my_score": 110, "their_score": 115}
    show("advice on a card", await club.do(club.ann, "advise", **play))
    show("who played what", await club.do(club.ann, "advise", cards="7 8 9", played="K Q 5 4", players=3))
    lost = await club.do(club.ann, "advise", cards="84-113* Qs 8h Ad Jc 7h 4s")
    show("advice on a skunk", lost)
    show("its other throws", await club.press(club.ann, lost.response, "The other throws"))
    show(
        "advice for game points",
        await club.do(club.ann, "advise", cards="101*-78 2-3-6-7-K-K", game_points=True),
    )
    column = "102*-79 A-4-Q-K flush (6-Q) cut Q, play: 4"
    show("advice from a column", await club.do(club.ann, "advise", cards=column))
    for long in (
        "113*-106 A-4-6-7-8-Q",
        "112*-83 A-2-4-10-J-Q",
        "87*-116 A 6 8 x x x",
        "83-104* 6 8 10 (2 Q) cut Q play: 9 K",
    ):
        show("a long reason", await club.do(club.ann, "advise", cards=long))
    show("two readings", await club.do(club.ann, "advise", cards="3-5-10-10 (7-9)"))
    show("advice on a lead", await club.do(club.ann, "advise", cards="4c 5d jh ks", starter="6s"))
    show("a hand with guesses", await club.do(club.ann, "score", cards="K 2-3-9-J of hearts, his crib"))
    with club.stacked(["5h 5c jd qs 2c 9h", "ah 3d 4s 7c 8d kh"], "6s"):
        await club.start(hints=True)
    panel = club.dms(club.ann)[-1]
    for label in ("5♥", "Hint"):
        await club.press(club.ann, panel, label)
    show("a hint after a wrong pick", panel)
    await club.resign(club.bob)
    show("a review with no choices", await club.do(club.ann, "review"))


@pytest.mark.parametrize(
    "options",
    [
        {"target": 61},
        {"variant": "lowball", "target": 61},
        {"variant": "captains"},
        {"players": 4, "target": 61},
        {"players": 4, "target": 61, "teams": False},
    ],
)
async def test_review(club, options):
    await club.start([club.ann], computer="medium", **options)
    await play_out(club)
    name = options.get(
        "variant", "four" if "teams" in options else "pairs" if "players" in options else "standard"
    )
    review = await club.do(club.ann, "review")
    show(f"{name} review", review)
    page = (await club.press(club.ann, review.response, "Why A?")).response
    show(f"{name} decision", page)
    await club.press(club.ann, page, "Share")
    show(f"{name} shared slip", club.last())
    answered = (await club.press(club.bob, club.last(), cards_offered(club.last())[-1])).response
    await answer(club, answered, club.bob)
    show(f"{name} shared slip answered", answered)
    for label, scene in (("‹ This hand", "hand"), ("Next", "first decision"), ("Next", "second decision")):
        if label in buttons(page):
            await club.press(club.ann, page, label)
            show(f"{name} {scene}", page)
    await club.press(club.ann, review.response, "Share")
    show(f"{name} shared", club.last())
    if name != "lowball":
        await club.services.coaching.progress.page(club.ann.id, club.ann.id, 0, 0)
        async with club.services.db.transaction() as tx:
            # The latest card of a deal has the most to show.
            await tx.execute("DELETE FROM mistakes WHERE held > (SELECT min(held) FROM mistakes)")
    panel = (await club.do(club.ann, "practice", kind="mistakes")).response
    show(f"{name} mistake", panel)
    await answer(club, panel)
    show(f"{name} mistake answered", panel)


async def test_every_hint_and_decision_of_a_lost_ending(club):
    with mock.patch.object(Setup, "opening_scores", return_value=(65, 90)):
        await club.start([club.ann], computer="expert")
    while (table := await club.table()).open:
        panel, seen = (await club.do(club.ann, "hand")).response, table.view(table.awaited[0])
        if "Hint" in buttons(panel):
            await club.press(club.ann, panel, "Hint")
            show("a late hint", panel, on_sheet=max(seen.scores) > 100)
        cards = spell(choose(seen, Level.BEGINNER))
        await club.do(club.ann, "play", card=cards) if seen.starter else await club.do(
            club.ann, "discard", cards=cards
        )
    page = (await club.do(club.ann, "review")).response
    await club.press(club.ann, page, "Step through")
    # The hints have used up most of a person's questions, and no time has passed.
    await club.env.advance_time(300)
    while "Next" in buttons(page):
        before = text(page)
        await club.press(club.ann, page, "Next")
        assert text(page) != before
        show("a decision", page, on_sheet="skunk" in text(page))


async def test_drills(club):
    show("no mistakes", await club.do(club.ann, "practice", kind="mistakes"))
    panel = (await club.do(club.ann, "practice")).response
    show("the menu", panel)
    await club.press(club.ann, panel, "Discard")
    show("a discard", panel)
    await answer(club, panel)
    show("a discard answered", panel)
    *cards, starter = parse_cards("4h 5h 6h jh 5c")
    with mock.patch(
        "bot.coaching.questions.deal_hand", return_value=HandToCount(tuple(cards), starter, True)
    ):
        panel = (await club.do(club.ann, "practice", kind="count")).response
    show("a count", panel)
    for label in ("Fifteen", "Fifteen", "Run 3", "Flush 4", "Nobs"):
        await club.press(club.ann, panel, label)
    show("a count under way", panel)
    await club.press(club.ann, panel, "Done: 12")
    show("a count all wrong", panel)


async def test_progress(club):
    menu = (await club.do(club.ann, "practice")).response
    show("no progress yet", await club.press(club.ann, menu, "Progress"))
    for level in Level:
        await club.start([club.ann], computer=level.value, target=61)
        await (play_out(club) if level is Level.EASY else club.resign(club.ann))
    show("progress while reviews wait", await club.press(club.ann, menu, "Progress"))
    chance, habits = random.Random(1), json.dumps({"grabs-points": [2, 0.09]})
    async with club.services.db.transaction() as tx:
        # Sixty games of a player who is improving, hung on seats that the one game does not use.
        for n in range(60):
            losses = (8 * chance.uniform(0.5, 1.5) * (0.016 - n / 6000), 20 * chance.uniform(0.002, 0.007))
            await tx.execute(
                "INSERT INTO reviews VALUES (1, ?, ?, ?, 8, ?, 20, ?, 0, ?)",
                (10 + n, club.ann.id, club.services.now() - (60 - n) * 86400, *losses, habits),
            )
    stats = (await club.do(club.ann, "stats")).response
    show("a private page", await club.press(club.bob, stats, "Progress"))
    page = await club.press(club.ann, stats, "Progress")
    show("progress", page)
    await club.press(club.ann, page.response, "Share")
    show("a shared page", await club.press(club.bob, stats, "Progress"))
