"""`/cribbage-admin check` and the welcome, on the real process."""

import re

import pytest
import pytest_asyncio

from tests.process.bot_process import BotProcess
from tests.process.loopback import TOKEN, Failure, Fault, Kind, LoopbackDiscord
from tests.process.waiting import until

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def discord(tmp_path_factory):
    async with LoopbackDiscord() as discord, BotProcess(discord, tmp_path_factory.mktemp("bot")) as bot:
        await bot.ready()
        yield discord
    assert not bot.errors
    assert not discord.rest.mistakes


@pytest.fixture
def channel(discord):
    return discord.add_guild().channels[0]


@pytest.fixture
def admin(discord):
    return discord.world.add_user("Ann", admin=True)


async def check(discord, admin, channel):
    """The lines that failed, all the findings, and the report."""
    asked = discord.command(admin, channel, "cribbage-admin check")
    await until(lambda: len(asked.written) == 3, "the report", 30)
    assert all(message.only_for is admin for message, _ in asked.written)
    _, (_, findings), (_, report) = asked.written
    assert not re.search(r"\d{9}|Ann", report)
    assert TOKEN not in report
    return [line for line in findings.splitlines() if line.startswith("❌")], findings, report


def left_behind(discord, admin, channel):
    threads = [one for one in discord.world.channels.values() if one.parent is channel]
    posts = [post for place in (channel, discord.world.dm(admin), *threads) for post in place.public]
    return [*posts, *channel.guild.calendar, *(one for one in threads if not (one.archived or one.deleted))]


async def test_it_really_tries_everything_and_leaves_nothing(discord, admin, channel):
    before = discord.rest.calls.copy()
    failed, findings, report = await check(discord, admin, channel)
    assert (failed, findings.count("✅"), report.count(": ok")) == ([], 8, 8)
    made = discord.rest.calls - before
    assert [made[kind] for kind in (Kind.SEND, Kind.OPEN_DM, Kind.OPEN_THREAD, Kind.SCHEDULE)] == [3, 1, 1, 2]
    assert not left_behind(discord, admin, channel)


@pytest.mark.parametrize(
    ("permission", "name", "trial"),
    [
        ("send_messages", "Send Messages", "Posting"),
        ("attach_files", "Attach Files", "A picture"),
        ("create_public_threads", "Create Public Threads", "A thread"),
        ("send_messages_in_threads", "Send Messages in Threads", "A thread"),
    ],
)
async def test_a_missing_permission_is_named_with_what_it_stops(
    discord, admin, channel, permission, name, trial
):
    discord.set_permissions(channel, **{permission: False})
    (permissions, stopped), _, _ = await check(discord, admin, channel)
    assert f"Allow me {name}," in permissions
    assert stopped == f"❌ **{trial}**: Allow me {name}."
    assert not left_behind(discord, admin, channel)


async def test_closed_dms_limited_uploads_and_the_calendar_each_say_what_to_do(discord, admin, channel):
    admin.takes_dms = channel.takes_uploads = False
    discord.set_permissions(channel, create_events=False, manage_events=True, manage_threads=True)
    (permissions, picture, dm, calendar), _, report = await check(discord, admin, channel)
    assert "Allow me Create Events," in permissions
    assert "limiting uploads" in picture
    assert "Privacy Settings" in dm
    assert "Create Events" in calendar
    assert "50007" in report
    assert [one.deleted for one in discord.world.channels.values() if one.parent is channel] == [True]


async def test_a_private_thread_names_its_remedy(discord, admin, channel):
    thread = discord.world.add_thread(channel)
    thread.private = True
    (posting,), findings, _ = await check(discord, admin, thread)
    assert "Mention me" in posting
    assert "A thread: check in a text channel" in findings


async def test_what_was_made_without_an_answer_is_still_taken_away(discord, admin, channel):
    discord.rest.faults += [Fault(kind, Failure.ANSWER_DROPPED) for kind in (Kind.SEND, Kind.SCHEDULE)]
    failed, _, _ = await check(discord, admin, channel)
    assert ["Check again" in line for line in failed] == [True, True]
    await until(lambda: not left_behind(discord, admin, channel), "the tidying", 10)


async def test_a_quarantine_is_found_even_by_an_admin_whose_dm_is_open(tmp_path):
    async with LoopbackDiscord() as discord, BotProcess(discord, tmp_path) as bot:
        await bot.ready()
        admin, channel = discord.world.add_user("Ann", admin=True), discord.add_guild().channels[0]
        assert (await check(discord, admin, channel))[0] == []
        discord.channels.quarantined = True
        for _ in range(2):
            (failed,), _, _ = await check(discord, admin, channel)
            assert "barred me from opening DMs" in failed


async def test_only_an_admin_may_check(discord, channel):
    asked = discord.command(discord.world.add_user("Ben"), channel, "cribbage-admin check")
    assert "Manage Server" in await until(lambda: asked.text, "a refusal")


async def test_a_new_server_gets_one_welcome_where_the_bot_may_post_and_an_old_one_none(discord, channel):
    (guild,) = discord.world.add_guilds(1)
    barred, lounge, other = guild.channels[0], *(discord.world.add_channel(guild) for _ in range(2))
    barred.permissions = 0
    discord.invite_bot(guild)
    (welcome,) = await until(lambda: lounge.public, "the welcome")
    assert barred.public + other.public + channel.public == []
    (play,) = (button for button in welcome.buttons if button.label == "Play")
    pressed = discord.press(discord.world.add_user("Ben"), welcome, play.custom_id)
    assert await pressed.answered()
    assert (welcome.edits, bool(pressed.written or pressed.form)) == (0, True)
