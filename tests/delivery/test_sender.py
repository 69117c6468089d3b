"""The sender against the real discord.py, whose private names it leans on."""

import asyncio
import time
from contextlib import ExitStack
from functools import partial

import pytest

from bot.delivery.faults import Fault, Undelivered
from bot.delivery.ids import ButtonId
from bot.delivery.outgoing import SecretInPublic
from bot.delivery.pace import Pacer
from bot.delivery.screen import Button, Buttons, Download, Link, Picture, Screen
from tests.process import loopback
from tests.process.loopback import Failure, Kind
from tests.process.waiting import until

HELLO = Screen("hello")


async def note(made, what):
    made.append(what)


async def globally_limited(server, sender, channel, seconds):
    """The task of a call that is waiting out a global 429."""
    server.rest.faults.append(loopback.Fault(Kind.SEND, Failure.GLOBALLY_LIMITED, seconds=seconds))
    task = asyncio.create_task(sender.send(channel.id, HELLO, "first"))
    await until(lambda: task.done() or not sender._client.http._global_over.is_set(), "the 429")
    return task


async def test_calls_are_spread_out_to_fit_the_limit(sender):
    began = time.perf_counter()
    await asyncio.gather(*(sender.call(partial(asyncio.sleep, 0)) for _ in range(100)))
    assert time.perf_counter() - began > 100 / 500 - 0.06


def test_calls_that_arrive_late_and_together_hold_back_the_next(monkeypatch):
    now = 100.0
    monkeypatch.setattr(time, "perf_counter", lambda: now)
    pace, arrivals = Pacer(50), []
    with ExitStack() as stalled:
        while now < 100.4:
            if not pace.wait():
                stalled.enter_context(pace.counting())
                arrivals.append(100.4)
            now += 0.001
    while now < 103:
        if not pace.wait():
            with pace.counting():
                arrivals.append(now)
        now += 0.001
    assert min(later - first for first, later in zip(arrivals, arrivals[50:], strict=False)) >= 1
    assert len(arrivals) > 40 * 3


async def test_nothing_leaves_during_a_global_limit_and_then_hands_go_first_and_daily_posts_last(
    server, sender, channel
):
    first = await globally_limited(server, sender, channel, 0.5)
    made, lanes = [], {"post": {"background": True}, "table": {}, "hand": {"urgent": True}}
    await asyncio.gather(
        first,
        *(sender.call(partial(note, made, what), **lane) for what, lane in lanes.items() for _ in range(4)),
    )
    assert made == ["post", *["hand"] * 4, *["table"] * 4, *["post"] * 3]


async def test_giving_up_during_a_global_limit_does_not_hold_every_later_call(
    server, sender, channel, monkeypatch
):
    with monkeypatch.context() as briefly:
        briefly.setattr("bot.delivery.sender.CALL_SECONDS", 0.5)
        with pytest.raises(Undelivered):
            await (await globally_limited(server, sender, channel, 20))
    assert await asyncio.wait_for(sender.send(channel.id, HELLO, "second"), 15) in channel.messages


async def test_a_secret_goes_to_a_dm_and_is_neither_sent_to_a_channel_nor_edited_into_one(
    server, sender, channel
):
    secret, public = Screen("7♠", secret=True), await sender.send(channel.id, HELLO, "public")
    for content in (secret, lambda: secret):
        with pytest.raises(SecretInPublic):
            await sender.send(channel.id, content, "secret")
        with pytest.raises(SecretInPublic):
            await sender.edit(channel.id, public, content)
    assert [message.text for message in channel.public] == ["hello"]
    ann = server.world.add_user("Ann")
    await sender.send(await sender.open_dm(ann.id), secret, "secret")
    assert [message.text for message in server.world.dm(ann).public] == ["7♠"]


async def test_an_alert_notifies_as_plain_text_and_can_be_edited_into_components(sender, channel):
    row = Buttons(Button("6♠", ButtonId("play")), Link("Table", "https://discord.com/channels/1/2"))
    await sender.send(channel.id, Screen("Hello <@8>", row, alert="Your turn", pings=(7,), role=9), "key")
    (message,) = channel.public
    assert (message.notification, message.pinged) == ("<@7> <@&9> Your turn\nHello <@8>", {7, 9})
    assert message.components[0]["components"][0]["label"] == "6♠\ufe0e"
    await sender.edit(channel.id, message.id, HELLO)
    assert (message.content, message.text) == ("", "hello")


@pytest.mark.parametrize("alert", ["", "Look"])
async def test_text_is_cut_to_what_discord_takes_counting_an_emoji_as_two(sender, channel, alert):
    lines = "\n".join(f"{'😀' * 30} {number}" for number in range(100))
    await sender.send(
        channel.id, Screen(lines, Buttons(Button("😀" * 41, ButtonId("a"))), alert=alert), "key"
    )
    assert channel.public[0].text.endswith(" 99")


@pytest.mark.parametrize("editing", [False, True])
async def test_where_uploads_are_refused_a_picture_gives_way_to_its_words(server, sender, channel, editing):
    channel.takes_uploads = False
    screen = Screen(Picture(b"png", "*Ann* has 12"), Download(b"csv", "a.csv"))
    message_id = await sender.send(channel.id, HELLO, "first")
    for key in "ab":
        await (
            sender.edit(channel.id, message_id, screen) if editing else sender.send(channel.id, screen, key)
        )
    assert channel.public[-1].text.startswith("\\*Ann\\* has 12\nDiscord is not taking files")
    assert server.rest.refusals.total() == 1


async def test_an_unchanged_picture_is_kept_and_sent_again_if_discord_has_lost_it(server, sender, channel):
    uploads, picture = [], Picture(b"png", "A pegboard")
    message_id = await sender.send(channel.id, first := Screen("a", picture), "key")
    server.rest.watchers.append(lambda call: uploads.append(bool(call.body.files)))
    await sender.edit(channel.id, message_id, Screen("b", picture), pictures=first.pictures)
    await sender.edit(channel.id, message_id, Screen("c", Picture(b"new", "")), pictures=first.pictures)
    channel.messages[message_id].files.clear()
    await sender.edit(channel.id, message_id, Screen("d", picture), pictures=first.pictures)
    assert (uploads, len(channel.messages[message_id].files)) == ([False, True, True], 1)
    server.rest.mistakes.remove("edit: Invalid Form Body: a missing attachment")


async def test_if_an_edit_without_its_picture_would_lose_it_every_picture_is_sent(server, sender, channel):
    server.world.edits_drop_files, picture = True, Picture(b"png", "A pegboard")
    message_id = await sender.send(channel.id, first := Screen("a", picture), "key")
    for text in "bc":
        await sender.edit(channel.id, message_id, Screen(text, picture), pictures=first.pictures)
        assert channel.messages[message_id].files
    server.rest.mistakes.remove("edit: Invalid Form Body: a missing attachment")


async def test_an_old_message_that_has_had_too_many_edits_is_not_taken_for_deleted(
    server, sender, channel, monkeypatch
):
    monkeypatch.setattr("tests.process.loopback.channels.OLD_EDIT_SECONDS", 0.001)
    message_id = await sender.send(channel.id, HELLO, "key")
    server.world.clock = lambda: 0
    channel.messages[message_id].created_at = -7200
    for _ in range(3):
        await sender.edit(channel.id, message_id, HELLO)
    with pytest.raises(Undelivered, match="30046") as refusal:
        await sender.edit(channel.id, message_id, HELLO)
    assert refusal.value.fault is Fault.PASSING
