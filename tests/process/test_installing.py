"""A new application, as the Developer Portal leaves it, and what others do to its commands."""

import sys

from bot.delivery.access import NEEDED, invite_link
from tests.process.bot_process import BotProcess
from tests.process.loopback import Kind
from tests.process.loopback.world import BOT_ID
from tests.process.people import Party
from tests.process.waiting import until

WATCHFUL = "import sys, bot.cli, bot.ops.serve as s; s.COMMANDS_SECONDS = 0.1; sys.exit(bot.cli.main())"


def names(discord):
    return {command["name"] for command in discord.application.commands}


async def test_the_launch_command_is_kept_and_wiped_commands_come_back(discord, tmp_path):
    discord.application.turn_on_activities()
    async with BotProcess(discord, tmp_path, (sys.executable, "-c", WATCHFUL, "run")) as bot:
        assert names(discord) >= {"launch", "cribbage", "cribbage-admin"}
        looks = discord.rest.calls[Kind.SETUP]
        await until(lambda: discord.rest.calls[Kind.SETUP] > looks + 3, "the bot to look at its commands")
        assert discord.rest.calls[Kind.SYNC] == 1
        discord.application.commands.clear()
        await until(lambda: "cribbage" in names(discord), "the commands, while it runs", 10)
        assert await bot.stop() == 0
        discord.application.commands.clear()
        await bot.start()
        assert "cribbage" in names(discord)
    assert not bot.errors


async def test_add_app_brings_the_bot_and_a_server_without_it_is_given_the_link(discord, tmp_path):
    def offered():
        return discord.application.installs["0"]["oauth2_install_params"]

    # With the open club on, its leaderboard would be shown there.
    async with BotProcess(discord, tmp_path, CRIBBAGE_OPEN_CLUB="off") as bot:
        await until(lambda: "bot" in offered()["scopes"], "Add App to offer the bot", 10)
        assert int(offered()["permissions"]) == NEEDED.value
        assert "1" in discord.application.installs, "User Install stays on"
        (guild,) = discord.world.add_guilds(1)
        guild.has_bot = False
        assert invite_link(BOT_ID) in await Party(discord, 1, guild.channels[0]).ask("cribbage leaderboard")
    assert not bot.errors


async def test_a_private_thread_names_its_remedy_before_a_game_starts(discord, bot):
    thread = discord.world.add_thread(discord.add_guild().channels[0])
    thread.private = True
    party = Party(discord, 1, thread)
    assert f"mentions <@{BOT_ID}>" in await party.ask("cribbage start", computer="easy")
    assert not thread.public
    discord.mention_bot(thread)
    await party.start(computer="easy")
    await until(lambda: party.deal == 1, party.describe)
