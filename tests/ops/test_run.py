"""`cribbage-bot run` as its operator sees it, against the loopback Discord."""

import asyncio
import os
import signal
import socket
import sqlite3
import ssl
import stat
import sys
import time
from contextlib import closing

import aiohttp
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from bot.app import CribbageBot
from bot.delivery.access import NEEDED
from bot.demo.simulation import simulated_discord
from bot.ops import serve
from bot.ops.health import STALE_SECONDS, WELL, Pulse
from bot.ops.watch import Watch
from bot.runtime import errors
from bot.runtime.config import Settings
from tests.ops.console import cribbage_bot, refusal, sql
from tests.process.bot_process import INSTALLED, BotProcess
from tests.process.loopback import TOKEN, Failure, Fault, Kind, LoopbackDiscord
from tests.process.waiting import until


@pytest.fixture
async def discord():
    async with LoopbackDiscord() as discord:
        discord.channel = discord.add_guild().channels[0]
        yield discord


async def operate(folder, *words, **settings):
    return await asyncio.to_thread(cribbage_bot, folder, *words, **settings)


async def run(folder, discord, **changes):
    proxy = {"DISCORD_API_BASE": discord.api_base, "DISCORD_GATEWAY_URL": discord.gateway.url}
    return await operate(folder, "run", **{"DISCORD_TOKEN": TOKEN, **proxy, **changes})


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


async def test_a_running_bot_is_healthy_alone_private_and_restored_from_a_live_backup(discord, tmp_path):
    port = free_port()
    settings = {"CRIBBAGE_METRICS_PORT": str(port), "CRIBBAGE_LOG_LEVEL": "debug"}
    async with BotProcess(discord, tmp_path, **settings) as bot:
        await until(lambda: Pulse(bot.database).read() == WELL, "a pulse")
        assert (await operate(tmp_path, "health")).returncode == 0
        assert any(f"permissions={NEEDED.value}" in line for line in bot.log)
        assert "already running" in refusal(await run(tmp_path, discord))
        await until(lambda: list(tmp_path.glob("backups/*-daily-1.db")), "the daily backup")

        ann = discord.world.add_user("Ann")
        asked = discord.command(ann, discord.channel, "cribbage start", computer="easy")
        await until(lambda: sql(bot.database, "SELECT * FROM moves"), "a deal")
        saved = (await operate(tmp_path, "backup")).stdout.strip()
        assert "already running" in refusal(await operate(tmp_path, "backup", "--restore", saved))
        assert {stat.S_IMODE(file.stat().st_mode) for file in tmp_path.glob("cribbage.db*")} == {0o600}

        async with aiohttp.request("GET", f"http://127.0.0.1:{port}/metrics") as answer:
            metrics = (await answer.text()).splitlines()
        assert {"cribbage_healthy 1.0", "cribbage_servers 1.0"} <= set(metrics)
        assert 'cribbage_interactions_total{kind="application_command"} 1.0' in metrics

        bot.send_signal(signal.SIGINT)
        assert await bot.exited() == 0
        assert "not running" in refusal(await operate(tmp_path, "health"))

        bot.database.write_bytes(b"ruined" * 1000)
        assert "is damaged" in refusal(await run(tmp_path, discord))
        assert (await operate(tmp_path, "backup", "--restore", saved)).returncode == 0
        await bot.start()
        channel = discord.channel
        discord.command(ann, channel, "cribbage hand")
        await until(lambda: shown_a_hand(ann, channel), "the hand from before the backup")
        assert await bot.stop() == 0
    assert discord.rest.calls[Kind.SYNC] == 1
    assert not bot.errors
    assert not [line for line in bot.log if TOKEN in line or asked.token in line]


def shown_a_hand(user, channel):
    private = [message for message in channel.messages.values() if message.only_for is user]
    return any(button.label[-1] in "♠♥♦♣" for message in private for button in message.buttons)


async def test_the_sync_can_be_forced_and_metrics_are_off_by_default(discord, tmp_path):
    async with BotProcess(discord, tmp_path, (*INSTALLED, "--sync")) as bot:
        assert [each for each in bot.system.net_connections() if each.status == "LISTEN"] == []
        assert await bot.stop() == 0
        await bot.start()
    assert discord.rest.calls[Kind.SYNC] == 2


async def test_the_gateway_setting_beats_the_address_that_discord_gives(discord, tmp_path):
    bot = BotProcess(discord, tmp_path)
    discord.gateway.url = f"ws://127.0.0.1:{free_port()}/"
    async with bot:
        assert discord.gateway.identified == 1


async def test_sigterm_during_a_slow_login_exits_cleanly(discord, tmp_path):
    slow = Fault(Kind.SYNC, Failure.SLOW, seconds=60)
    discord.rest.faults.append(slow)
    bot = BotProcess(discord, tmp_path)
    starting = asyncio.create_task(bot.start())
    await until(lambda: slow.struck, "the sync")
    starting.cancel()
    assert await bot.stop() == 0
    assert bot.log[-1].endswith(": stopped")


async def test_a_token_refused_at_login_is_one_line(discord, tmp_path):
    assert "refused DISCORD_TOKEN" in refusal(await run(tmp_path, discord, DISCORD_TOKEN="wrong"))


async def test_a_token_refused_by_the_gateway_is_one_line(discord, tmp_path, monkeypatch):
    monkeypatch.setattr("tests.process.loopback.gateway.TOKEN", "reset meanwhile")
    assert "refused DISCORD_TOKEN" in refusal(await run(tmp_path, discord, CRIBBAGE_LOG_LEVEL="warning"))


async def test_no_network_is_one_line(discord, tmp_path):
    nowhere = f"http://127.0.0.1:{free_port()}"
    assert "Cannot reach Discord" in refusal(await run(tmp_path, discord, DISCORD_API_BASE=nowhere))


async def test_a_gateway_that_is_down_at_start_up_ends_the_run(discord, tmp_path):
    impatient = "import sys, bot.cli, bot.ops.serve as s; s.GATEWAY_SECONDS = 1; sys.exit(bot.cli.main())"
    nowhere = f"ws://127.0.0.1:{free_port()}"
    done = await run(
        tmp_path, discord, DISCORD_GATEWAY_URL=nowhere, program=(sys.executable, "-c", impatient)
    )
    assert done.returncode == 1
    assert "DISCORD_GATEWAY_URL has not answered" in done.stderr.splitlines()[-1]


def test_a_trouble_that_lasts_is_logged_every_five_minutes_and_a_blip_is_not(tmp_path, caplog):
    watch = Watch(CribbageBot(Settings(tmp_path / "cribbage.db")))
    caplog.clear()
    for second in range(0, 500, 10):
        watch.note(WELL if second == 20 else "cut off", second)
    assert caplog.messages == ["for 20 s the bot has been cut off", "for 320 s the bot has been cut off"]


@pytest.mark.parametrize(
    ("system", "advice"), [("Darwin", "Install Certificates.command"), ("Linux", "CA cert")]
)
async def test_a_certificate_that_cannot_be_verified_says_what_to_install(
    tmp_path, monkeypatch, system, advice
):
    async def login(bot, token):
        raise aiohttp.ClientConnectorCertificateError(None, ssl.SSLCertVerificationError())

    monkeypatch.setattr(CribbageBot, "login", login)
    monkeypatch.setattr("platform.system", lambda: system)
    with pytest.raises(errors.Failure, match=advice):
        await serve._connect(CribbageBot(Settings(tmp_path / "cribbage.db")))


async def test_a_web_server_that_is_not_discord_is_one_line(discord, tmp_path):
    async def portal(request):
        return web.Response(text="Welcome to the hotel")

    site = web.Application()
    site.router.add_get("/users/@me", portal)
    async with TestServer(site, host="127.0.0.1") as server:
        done = await run(tmp_path, discord, DISCORD_API_BASE=str(server.make_url("/")))
    assert "something else answered" in refusal(done)


async def test_a_metrics_port_in_use_is_one_line(discord, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = await run(tmp_path, discord, CRIBBAGE_METRICS_PORT=str(taken.getsockname()[1]))
    assert "CRIBBAGE_METRICS_PORT" in refusal(done)


def test_a_bot_that_has_stopped_beating_is_unhealthy(tmp_path):
    Pulse(tmp_path / "cribbage.db").beat(WELL)
    long_ago = time.time() - STALE_SECONDS - 1
    os.utime(tmp_path / "cribbage.db.health", (long_ago, long_ago))
    assert "silent for" in refusal(cribbage_bot(tmp_path, "health"))


async def test_a_bot_that_is_quarantined_or_cannot_save_is_unhealthy(tmp_path):
    bot = CribbageBot(Settings(tmp_path / "cribbage.db"))
    watch = Watch(bot)
    assert await watch.state() == "still connecting to Discord"
    async with simulated_discord(bot):
        try:
            assert await watch.state() == WELL
            bot.sender.quarantined = True
            assert "quarantined by Discord" in await watch.state()
            with closing(sqlite3.connect(bot.settings.database)) as another_program:
                another_program.execute("BEGIN IMMEDIATE")
                assert "database is locked" in await watch.state()
        finally:
            await bot.services.close()
