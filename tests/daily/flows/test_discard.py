import json

from bot.rules import PACK, Card
from bot.rules.cards import spell, to_codes
from tests.daily.flows.playing import DAY, posts, set_daily, throw, todays_puzzle
from tests.harness.club import CARD, buttons, text, told


async def test_one_throw_each_then_the_vote_and_the_answer_in_the_next_post(club):
    await set_daily(club, club.admin(), channel=club.channel)
    (post,) = posts(club)
    panel = (await club.press(club.ann, post, "Discard")).response
    puzzle = await todays_puzzle(club)
    assert panel.ephemeral
    assert "Confirm" not in buttons(panel)
    assert "You {}, them {}".format(*puzzle.scores) in text(panel)
    first, second = map(str, puzzle.tempting.cards)
    other = next(str(card) for card in puzzle.cards if card not in puzzle.tempting.cards)
    for label in (other, first):
        await club.press(club.ann, panel, label)
    stale = buttons(panel)["Confirm"]
    await club.restart()
    await club.press(club.ann, panel, second)
    assert "coach" not in json.dumps(panel.components)
    await club.press(club.ann, panel, "Confirm")
    cost = f"**{spell(puzzle.tempting.cards)}** cost"
    assert cost in text(panel)
    assert f"**{100 * puzzle.cost(puzzle.tempting.cards):.1f} wins in 100 games**" in text(panel)
    assert f"The coach throws **{spell(puzzle.best.cards)}**" in text(panel)
    await club.restart()
    await club.tap(club.ann, panel, stale)
    assert cost in text(panel)
    assert cost in told(await club.do(club.ann, "daily", puzzle="discard"))

    right = await throw(club, club.bob)
    assert "Right!" in text(right)
    assert "1 of 2 right" in text(right)
    share = buttons(right)["Share"]
    assert "found the best throw" in text((await club.press(club.bob, right, "Share")).followups[0])
    assert "Share" not in buttons(right)
    assert "already shared" in told(await club.tap(club.bob, right, share))
    assert "2 answered" in text(post)
    assert not any(CARD.search(text(message)) or message.attachments for message in club.messages())
    assert "1` Bob · **1** of 1" in told(await club.press(club.bob, right, "Scores"))

    await club.env.advance_time(DAY)
    assert f"**Throw {spell(puzzle.best.cards)}** · 1 of 2 did" in text(posts(club)[1])
    assert puzzle.reason() in told(await club.press(club.cy, posts(club)[1], "Why?"))
    assert "**2** days running" in text(await throw(club, club.ann))
    assert "Server streak: **2 days**" in text(posts(club)[1])


async def test_advise_is_withheld_from_members_who_have_not_thrown_in_any_order_or_suits(club):
    await club.do(club.ann, "daily", puzzle="discard")
    cards = (await todays_puzzle(club)).cards
    disguised = to_codes(Card(card.rank, (card.suit + 1) % 4) for card in reversed(cards))
    for asked in (
        club.do(club.ann, "advise", cards=disguised),
        club.bob.user.slash("cribbage advise", cards=disguised),
    ):
        assert "today's daily discard" in told(await asked)
    stranger = club.member("Zed", club.env.create_guild("Elsewhere"))
    assert "daily discard" not in told(await stranger.user.slash("cribbage advise", cards=disguised))
    await throw(club, club.ann)
    assert "daily discard" not in told(await club.do(club.ann, "advise", cards=disguised))
    await club.env.advance_time(DAY)
    assert "daily discard" not in told(await club.do(club.bob, "advise", cards=disguised))


async def test_advice_on_playing_four_of_its_cards_waits_for_the_throw(club):
    await club.do(club.ann, "daily", puzzle="discard")
    cards = (await todays_puzzle(club)).cards
    starter = next(card for card in PACK if card not in cards)
    asked = {"cards": to_codes(cards[1:5]), "starter": starter.code}
    assert "today's daily discard" in told(await club.do(club.ann, "advise", **asked))
    await throw(club, club.ann)
    assert "daily discard" not in told(await club.do(club.ann, "advise", **asked))


async def test_an_admin_can_turn_either_puzzle_off_and_with_both_off_nothing_is_posted(club):
    admin = club.admin()
    await set_daily(club, admin, channel=club.channel, discard=False)
    (post,) = posts(club)
    assert list(buttons(post)) == ["Play", "Scores"]
    assert "turned off" in told(await club.do(club.ann, "daily", puzzle="discard"))
    await set_daily(club, admin, square=False, discard=True)
    assert "Tap the two cards" in told(await club.press(club.ann, post, "Play"))
    assert "Tap the two cards" in told(await club.do(club.ann, "daily"))
    assert "turned off" in told(await club.do(club.ann, "daily", puzzle="square"))
    assert "nothing is posted" in told(await set_daily(club, admin, discard=False))
    await club.env.advance_time(DAY)
    assert len(posts(club)) == 1
    await set_daily(club, admin, square=True)
    assert len(posts(club)) == 2
