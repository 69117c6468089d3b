"""Duplicate, and the secrecy of its hands."""

import pytest

from bot.events.formats.duplicate import deal_of
from bot.events.model import Stage
from bot.rules.replay import replay
from bot.rules.shuffle import commitment
from db import settings
from tests.harness.club import CARD, buttons, cards_offered, text, told

WEEK = 7 * 86400


@pytest.fixture(autouse=True)
def quick_expert(club, monkeypatch):
    """The expert's strength is tested elsewhere, and loading it takes seconds."""

    async def first_legal(_, view, level, *args, **options):
        return view.legal[: 2 if len(view.legal) == 6 else 1]

    monkeypatch.setattr(type(club.services.workers), "choose", first_legal)


async def attempt(club, host, person):
    first = cards_offered((await host.press(person, "Play")).response)
    while await club.move(person):
        pass
    return first


async def test_everyone_plays_the_same_hands_once_and_nothing_shows_until_it_closes(club, host):
    await host.create(format="duplicate", games=2, repeat=True)
    dealt = await attempt(club, host, club.ann)
    assert dealt == await attempt(club, host, club.bob)
    assert len(dealt) == 6
    assert "Your attempt is over" in told(await host.press(club.ann, "Play"))

    event = await host.event()
    (post,) = club.messages()
    assert "**Finished:** Ann and Bob" in text(post)
    assert not CARD.search(text(post))
    assert event.seed not in text(post)
    game = next(one.game_id for one in event.fixtures if one.first == 1)
    for answer in (
        await club.do(club.ann, "export", game=game),
        await club.do(club.ann, "review", game=game),
        await club.do(club.ann, "advise", cards=" ".join(dealt), crib="mine"),
        await club.do(club.bob, "advise", cards=" ".join(card[:-1] for card in dealt), crib="mine"),
        await host.do("export"),
        await host.do("result", game=2, void=True),
    ):
        assert "close" in told(answer)
        assert not answer.response.attachments
    assert "Hand 1:" not in told(await club.do(club.cy, "event"))

    await club.restart(down_for=3600)
    assert (await host.event()).stage is Stage.RUNNING
    await club.env.advance_time(WEEK)
    _, podium, following = club.messages()
    assert "Play" in buttons(following)
    assert (await host.event()).seed != event.seed
    hand = told(await club.press(club.cy, podium, "Hand by hand"))
    assert all(said in hand for said in (*dealt, "**🤖 Expert**", "**Ann**", "**Bob**"))
    record = club.attachment((await club.do(club.ann, "export", game=game)).response)
    assert replay(record.decode()).seal == commitment(event.seed)
    rows = await host.export(event=event.id)
    total = sum(float(row["against_field"]) for row in rows if row["player"] == "Ann")
    assert f"**Ann** {total:+.1f}" in text(podium)


async def test_continue_on_a_finished_hand_gives_the_next_and_after_the_last_the_scorecard(club, host):
    await host.create(format="duplicate", games=2)
    await host.press(club.ann, "Play")
    late_taps = set()
    while not (finished := [one for one in club.dms(club.ann) if "Continue" in buttons(one)]):
        hand = club.dms(club.ann)[-1]
        late_taps |= {buttons(hand)[card] for card in cards_offered(hand)[:1]}
        assert await club.move(club.ann)
    for late in late_taps:
        answer = await club.tap(club.ann, finished[0], late)
        assert "game is over" not in text(finished[0]) + text(answer.response or finished[0])
    following = (await club.press(club.ann, finished[0], "Continue")).response
    assert "Duplicate hand 2 of 2" in text(following)
    assert len(cards_offered(following)) == 6
    while await club.move(club.ann):
        pass
    assert "Your attempt is over" in told(await club.press(club.ann, club.dms(club.ann)[-1], "Continue"))


async def test_neither_a_restart_nor_resigning_nor_erasure_gives_a_second_attempt(club, host):
    await host.create(format="duplicate", games=2)
    dealt = cards_offered((await host.press(club.ann, "Play")).response)
    await club.restart()
    assert cards_offered((await host.press(club.ann, "Play")).response) == dealt
    await club.resign(club.ann)
    assert "one attempt" in told(await host.press(club.ann, "Play"))

    await club.press(club.ann, (await club.do(club.ann, "forget-me")).response, "Erase my data")
    assert "one attempt" in told(await host.press(club.ann, "Play"))
    await host.end()
    assert (await host.event()).spent == ()


async def test_after_a_restore_nobody_plays_hands_that_may_have_been_seen(club, host):
    await host.create(format="duplicate", games=1, repeat=True)
    await attempt(club, host, club.ann)
    old = await host.event()
    async with club.services.db.transaction() as tx:
        await settings.set_meta(tx, "restored", "1")
    await club.restart()

    assert "went back to a backup" in text(host.post)
    assert deal_of((await host.event()).seed, 1) != deal_of(old.seed, 1)


async def test_the_coach_confirms_no_guess_at_a_hand_that_the_asker_was_not_dealt(club, host):
    await host.create(format="duplicate", games=2)
    await host.press(club.ann, "Play")
    seed = (await host.event()).seed
    first = deal_of(seed, 1).hands

    async def advice(person, cards):
        return text((await club.do(person, "advise", cards=" ".join(map(str, cards)), crib="mine")).response)

    for person, cards in ((club.bob, first[0]), (club.bob, first[1])):
        assert "duplicate" not in await advice(person, cards)
    await club.resign(club.ann)
    assert "duplicate" not in await advice(club.ann, first[1])
    assert "duplicate" in await advice(club.ann, first[0])
