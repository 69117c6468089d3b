"""The other tests here prove nothing unless the loopback Discord really refuses what Discord does."""

import asyncio
import io
import json
import zlib

import aiohttp
import pytest

from tests.process.loopback import TOKEN, Failure, Fault, Kind, LoopbackDiscord
from tests.process.loopback.world import BOT_ID, COMPONENTS_V2, EPHEMERAL

HELLO = {"content": "hello"}


async def heard(socket):
    return json.loads(await socket.receive_bytes())


class Caller:
    """A client with no manners: it neither waits nor retries."""

    def __init__(self, discord, session):
        self.discord, self.session = discord, session
        self.channel = discord.add_guild().channels[0]
        self.user = discord.world.add_user("Ann")

    async def call(self, method, path, body=None, token=TOKEN, **more):
        headers = {"Authorization": f"Bot {token}"}
        async with self.session.request(
            method, self.discord.api_base + path, json=body, headers=headers, **more
        ) as answer:
            self.status, self.headers = answer.status, answer.headers
            return await answer.json() if answer.content_type == "application/json" else {}

    async def send(self, body=HELLO, channel=None, **more):
        return await self.call("POST", f"/channels/{(channel or self.channel).id}/messages", body, **more)

    async def edit(self, sent, body=HELLO):
        return await self.call("PATCH", f"/channels/{sent['channel_id']}/messages/{sent['id']}", body)

    def interaction(self):
        return self.discord.interactions.open(self.user, self.channel, {})

    async def answer(self, interaction, kind=4, data=HELLO):
        path = f"/interactions/{interaction.id}/{interaction.token}/callback"
        return await self.call("POST", path, {"type": kind, "data": data})

    async def follow(self, interaction):
        return await self.call("POST", f"/webhooks/{BOT_ID}/{interaction.token}", HELLO)

    async def connect(self, op, **data):
        socket = await self.session.ws_connect(self.discord.gateway.url)
        assert (await heard(socket))["op"] == 10
        await socket.send_json({"op": op, "d": {"token": TOKEN, "intents": 1, **data}})
        return socket


@pytest.fixture
async def caller():
    async with LoopbackDiscord(limits=True) as discord, aiohttp.ClientSession() as session:
        # Time moves only when a test skips it, so a busy machine changes nothing.
        discord.world.clock = lambda: 0
        yield Caller(discord, session)


def screen(*components):
    return {"flags": COMPONENTS_V2, "components": list(components)}


def text(content="x"):
    return {"type": 10, "content": content}


def row(*ids, label="x"):
    return {
        "type": 1,
        "components": [{"type": 2, "style": 2, "custom_id": one, "label": label} for one in ids],
    }


async def test_a_wrong_token_is_refused_by_rest_and_by_the_gateway(caller):
    await caller.send(token="wrong")
    assert caller.status == 401
    socket = await caller.connect(2, token="wrong")
    assert (await socket.receive()).data == 4004


async def test_an_interaction_takes_one_answer_within_three_seconds(caller):
    prompt, late = caller.interaction(), caller.interaction()
    assert (await caller.follow(prompt))["code"] == 10015
    caller.discord.world.skip(2.9)
    await caller.answer(prompt)
    assert await prompt.answered()
    assert (await caller.answer(prompt))["code"] == 40060
    caller.discord.world.skip(0.2)
    assert (await caller.answer(late))["code"] == 10062
    assert (late.took, len(caller.channel.messages)) == (None, 1)


async def test_a_token_lasts_fifteen_minutes(caller):
    interaction = caller.interaction()
    await caller.answer(interaction)
    caller.discord.world.skip(14 * 60)
    assert "id" in await caller.follow(interaction)
    caller.discord.world.skip(2 * 60)
    assert (await caller.follow(interaction))["code"] == 50027


async def test_a_private_placeholder_stays_private_and_out_of_the_bot_tokens_reach(caller):
    interaction = caller.interaction()
    await caller.answer(interaction, 5, {"flags": EPHEMERAL})
    sent = await caller.follow(interaction)
    assert [(message.text, message.only_for) for message in caller.channel.messages.values()] == [
        ("hello", caller.user)
    ]
    assert (await caller.edit(sent))["code"] == 10008


async def test_a_channel_takes_five_posts_in_five_seconds_and_says_so(caller):
    for remaining in "43210":
        await caller.send()
        assert (caller.status, caller.headers["X-RateLimit-Remaining"]) == (200, remaining)
    caller.discord.world.skip(2)
    refusal = await caller.send()
    assert (caller.status, refusal["retry_after"], refusal["global"]) == (429, 3, False)
    assert float(caller.headers["X-RateLimit-Reset-After"]) == pytest.approx(3, abs=0.01)
    assert "id" in await caller.send(channel=caller.discord.add_guild().channels[0])
    caller.discord.world.skip(3)
    assert "id" in await caller.send()


async def test_the_bot_token_gets_fifty_calls_a_second_and_interactions_are_exempt(caller):
    for guild in caller.discord.world.add_guilds(50):
        assert "id" in await caller.send(channel=guild.channels[0])
    assert (await caller.send())["global"]
    assert caller.headers["X-RateLimit-Global"] == "true"
    interaction = caller.interaction()
    await caller.answer(interaction)
    assert "id" in await caller.follow(interaction)
    caller.discord.world.skip(1)
    assert "id" in await caller.send()
    assert caller.discord.rest.refusals == {"global": 1}


@pytest.mark.parametrize(
    ("most", "too_much"),
    [
        (screen(*[text()] * 40), screen(*[text()] * 41)),
        (screen(text("x" * 2000), text("x" * 2000)), screen(text("x" * 2000), text("x" * 2001))),
        (screen(text("😀" * 2000)), screen(text("😀" * 2001))),
        (screen(row(*"abcde")), screen(row(*"abcdef"))),
        (screen(row("a"), row("b")), screen(row("a"), row("a"))),
        (screen(row("a" * 100)), screen(row("a" * 101))),
        (screen(row("a", label="x" * 80)), screen(row("a", label="x" * 81))),
        (screen(text()), {**screen(text()), **HELLO}),
        (screen(text()), {"components": [text()]}),
        (screen(text()), screen({"type": 12, "items": [{"media": {"url": "attachment://a.png"}}]})),
        ({"content": "x" * 2000}, {"content": "x" * 2001}),
        ({**HELLO, "nonce": "n" * 25}, {**HELLO, "nonce": "n" * 26}),
    ],
)
async def test_a_payload_past_a_limit_is_refused_and_counted_as_a_mistake(caller, most, too_much):
    assert "id" in await caller.send(most)
    assert (await caller.send(too_much))["code"] == 50035
    assert len(caller.discord.rest.mistakes) == len(caller.channel.messages) == 1


@pytest.mark.parametrize(
    ("size", "allowed", "status"), [(10 * 2**20, True, 200), (10 * 2**20 + 1, True, 413), (1, False, 403)]
)
async def test_a_file_needs_the_permission_and_is_ten_mebibytes_at_most(caller, size, allowed, status):
    caller.discord.set_permissions(caller.channel, attach_files=allowed)
    form = aiohttp.FormData({"payload_json": json.dumps(HELLO)})
    form.add_field("files[0]", io.BytesIO(bytes(size)), filename="board.png")
    await caller.send(None, data=form)
    assert caller.status == status


async def test_a_repeated_nonce_returns_the_first_message_for_a_few_minutes(caller):
    body = {**HELLO, "nonce": "once", "enforce_nonce": True}
    first = await caller.send(body)
    assert (await caller.send(body))["id"] == first["id"]
    caller.discord.world.skip(600)
    assert (await caller.send(body))["id"] != first["id"]


async def test_an_old_message_takes_few_edits(caller):
    sent = await caller.send()
    caller.discord.world.skip(3601)
    assert [(await caller.edit(sent)).get("code") for _ in range(4)] == [None, None, None, 30046]
    assert caller.status == 429
    caller.discord.world.skip(5)
    assert "id" in await caller.edit(sent)


async def test_the_followups_in_a_channel_share_a_limit(caller):
    statuses = []
    for _ in range(31):
        await caller.answer(interaction := caller.interaction())
        await caller.follow(interaction)
        statuses.append(caller.status)
    assert statuses == [200] * 30 + [429]


async def test_between_people_there_are_five_followups_and_no_bot_token(caller):
    caller.channel = caller.discord.world.add_conversation(caller.user, caller.discord.world.add_user("Bob"))
    await caller.answer(interaction := caller.interaction())
    for _ in range(5):
        assert "id" in await caller.follow(interaction)
    caller.discord.world.skip(5)
    assert (await caller.follow(interaction))["code"] == 40094
    assert (await caller.send())["code"] == 50001


async def test_the_gateway_is_compressed_for_a_client_that_asks(caller):
    socket = await caller.session.ws_connect(caller.discord.gateway.url + "?compress=zlib-stream")
    assert json.loads(zlib.decompressobj().decompress(await socket.receive_bytes()))["op"] == 10


async def test_a_closed_dm_opens_but_takes_no_message(caller):
    caller.user.takes_dms = False
    opened = await caller.call("POST", "/users/@me/channels", {"recipient_id": caller.user.id})
    assert (await caller.send(channel=caller.discord.world.channels[int(opened["id"])]))["code"] == 50007


async def test_a_post_revives_an_archived_thread_but_not_a_locked_one(caller):
    thread = caller.discord.world.add_thread(caller.channel)
    sent = await caller.send(channel=thread)
    caller.discord.set_thread(thread, archived=True)
    assert (await caller.edit(sent))["code"] == 50083
    await caller.send(channel=thread)
    assert "id" in await caller.edit(sent)
    caller.discord.set_thread(thread, archived=True, locked=True)
    assert (await caller.edit(sent))["code"] == (await caller.send(channel=thread))["code"] == 160005


async def test_a_channel_needs_its_permissions_and_must_exist(caller):
    caller.discord.set_permissions(caller.channel, send_messages=False)
    assert (await caller.send())["code"] == 50013
    caller.discord.set_permissions(caller.channel, send_messages=True, view_channel=False)
    assert (await caller.send())["code"] == 50001
    caller.discord.delete_channel(caller.channel)
    assert (await caller.send())["code"] == 10003


@pytest.mark.parametrize(
    ("failure", "status", "posted"),
    [
        (Failure.RATE_LIMITED, 429, 0),
        (Failure.GLOBALLY_LIMITED, 429, 0),
        (Failure.SERVER_ERROR, 500, 0),
        (Failure.UNAVAILABLE, 503, 0),
        (Failure.DROPPED, None, 0),
        (Failure.ANSWER_DROPPED, None, 1),
        (Failure.SLOW, 200, 1),
    ],
)
async def test_a_fault_strikes_only_the_call_that_it_names(caller, failure, status, posted):
    caller.discord.rest.faults.append(
        Fault(Kind.SEND, failure, {caller.channel.owner_id}, after=1, seconds=0.01)
    )
    assert "id" in await caller.send(channel=caller.discord.add_guild().channels[0])
    assert "id" in await caller.edit(await caller.send())
    caller.status = None
    await asyncio.gather(caller.send(), return_exceptions=True)
    assert (caller.status, len(caller.channel.messages)) == (status, 1 + posted)
    assert "id" in await caller.send()


async def test_a_server_is_on_one_shard_and_dms_are_on_the_first(caller):
    discord = caller.discord
    guilds = [caller.channel.guild, *discord.world.add_guilds(3)]
    sockets = [await caller.connect(2, shard=[shard, 2]) for shard in range(2)]
    for shard, socket in enumerate(sockets):
        ready = (await heard(socket))["d"]
        expected = [guild.id for guild in guilds if (guild.id >> 22) % 2 == shard]
        assert [int(guild["id"]) for guild in ready["guilds"]] == expected != []
        assert [int((await heard(socket))["d"]["id"]) for _ in expected] == expected
    discord.gateway.dispatch(None, "INTERACTION_CREATE", {})
    assert (await heard(sockets[0]))["t"] == "INTERACTION_CREATE"


async def test_one_shard_cannot_hold_2500_servers(caller):
    caller.discord.world.add_guilds(2499)
    assert (await (await caller.connect(2)).receive()).data == 4011


async def test_a_resumed_session_hears_what_it_missed_and_an_invalid_one_does_not(caller):
    gateway = caller.discord.gateway
    session = (await heard(await caller.connect(2)))["d"]["session_id"]
    gateway.cut()
    gateway.dispatch(None, "MISSED", {})
    socket = await caller.connect(6, session_id=session, seq=2)
    assert [(await heard(socket))["t"] for _ in range(2)] == ["MISSED", "RESUMED"]
    gateway.invalidate()
    assert (await heard(await caller.connect(6, session_id=session, seq=4)))["op"] == 9
