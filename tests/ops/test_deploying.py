"""The bot under systemd, Compose and a game panel, and on Windows for ARM, as far as can be imitated."""

import asyncio
import os
import random
import re
import signal
import socket
import subprocess
import sys
import tempfile
from contextlib import suppress
from itertools import combinations
from pathlib import Path

import pytest

from bot.events.formats import pairing
from bot.ops.health import CONNECTING, WELL, Pulse
from bot.ops.instance import sole_use
from bot.runtime.config import NAMES, load_settings
from tests.ops.console import cribbage_bot, database_with_notes, environment, refusal, sql
from tests.process.loopback import TOKEN, LoopbackDiscord

ROOT = Path(__file__).parents[2]
UNIT = (ROOT / "deploy/cribbage-bot.service").read_text()


@pytest.fixture
def systemd():
    # A socket's path must be short.
    with tempfile.TemporaryDirectory() as folder, socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as line:
        line.bind(f"{folder}/notify")
        line.setblocking(False)
        yield line


def heard(systemd):
    fields = []
    with suppress(BlockingIOError):
        while True:
            fields += systemd.recv(1000).decode().splitlines()
    return fields


def reaching(discord):
    return {"DISCORD_API_BASE": discord.api_base, "DISCORD_GATEWAY_URL": discord.gateway.url}


def test_the_units_settings_find_the_token_that_systemd_hands_over(tmp_path, monkeypatch):
    (name,) = re.findall(r"^LoadCredential=(\w+):", UNIT, re.MULTILINE)
    (tmp_path / name).write_text("a.token.here\n")
    monkeypatch.setenv("CREDENTIALS_DIRECTORY", str(tmp_path))
    given = dict(re.findall(r"^Environment=(\w+)=(.*)", UNIT, re.MULTILINE))
    assert load_settings(given, tmp_path / ".env").token == "a.token.here"


def test_each_beat_feeds_the_watchdog_and_start_up_ends_only_once_connected(tmp_path, monkeypatch, systemd):
    monkeypatch.setenv("NOTIFY_SOCKET", systemd.getsockname())
    pulse = Pulse(tmp_path / "cribbage.db")
    pulse.beat(CONNECTING)
    assert heard(systemd) == ["WATCHDOG=1", "STATUS=The bot is still connecting to Discord"]
    pulse.beat(WELL)
    assert heard(systemd) == ["READY=1", "WATCHDOG=1", "STATUS=The bot is well"]


async def test_with_a_bad_token_systemd_is_told_the_cause_and_never_that_the_bot_is_ready(tmp_path, systemd):
    async with LoopbackDiscord() as discord:
        settings = {"DISCORD_TOKEN": "not.the.token", "NOTIFY_SOCKET": systemd.getsockname()}
        done = await asyncio.to_thread(cribbage_bot, tmp_path, "run", **settings, **reaching(discord))
    fields = heard(systemd)
    assert done.returncode == 1
    assert "READY=1" not in fields
    assert fields[-1].startswith("STATUS=Discord refused DISCORD_TOKEN")


def test_compose_passes_on_every_setting_but_the_paths():
    """As variables, a change to which makes `up` replace the container. A change to a secret does not."""
    passed = re.findall(r"^      ([A-Z_]+):", (ROOT / "compose.yaml").read_text(), re.MULTILINE)
    assert set(NAMES) - set(passed) == {"CRIBBAGE_DB", "DISCORD_TOKEN_FILE"}


def test_a_club_is_copied_to_docker_once_and_only_from_a_stopped_bot(tmp_path):
    volume, docker = tmp_path / "volume", tmp_path / "docker"
    volume.mkdir()
    # It runs its last argument in a folder that stands for the volume.
    docker.write_text(f'#!/bin/sh\nfor script; do :; done\ncd "{volume}" && exec sh -c "$script"\n')
    docker.chmod(0o700)
    database = database_with_notes(tmp_path / "our club.db", 3)
    (tmp_path / "our club.db.erased").write_text("hashes")

    def copy():
        program = (sys.executable, ROOT / "deploy/copy_to_docker.py")
        path = f"{tmp_path}{os.pathsep}{os.environ['PATH']}"
        return cribbage_bot(tmp_path, program=program, PATH=path, CRIBBAGE_DB=str(database))

    with sole_use(database):
        assert "already running" in refusal(copy())
    assert "Copied the club" in copy().stdout
    assert sorted(file.name for file in volume.iterdir()) == ["cribbage.db", "cribbage.db.erased"]
    assert (volume / "cribbage.db").read_bytes() == database.read_bytes()
    sql(database, "DELETE FROM servers")
    assert "already has a club" in copy().stdout
    assert len(sql(volume / "cribbage.db", "SELECT * FROM servers")) == 3


async def test_a_panels_console_takes_commands_and_ctrl_c_stops_the_bot(tmp_path):
    """`python -m benchmarks.panel` runs the egg's own lines, which need the network."""
    (tmp_path / ".env").write_text(f"DISCORD_TOKEN={TOKEN}\n")
    async with LoopbackDiscord() as discord, asyncio.timeout(60):
        bot = await asyncio.create_subprocess_exec(
            sys.executable,
            ROOT / "deploy/panel/start.py",
            cwd=tmp_path,
            env=environment(tmp_path, CRIBBAGE_DB="", **reaching(discord)),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )

        async def prints(words):
            while words not in (line := (await bot.stdout.readline()).decode()):
                assert line, f"it ended without printing {words}"

        try:
            await prints("Invite the bot")
            bot.stdin.write(b"run\r\nban 123456789012345678\r\n")
            await prints("Type one of: ban")
            await prints("Banned 123456789012345678")
            bot.send_signal(signal.SIGINT)
            assert await bot.wait() == 0
        finally:
            with suppress(ProcessLookupError):
                bot.kill()
    assert len(sql(tmp_path / "data/cribbage-bot/cribbage.db", "SELECT * FROM operator_bans")) == 1


WITHOUT_ISAL = """
import io, pathlib, sys
sys.modules["isal"] = None
from PIL import Image
from bot.pictures.png import stacked, to_band
from db import backup
band = to_band(Image.new("P", (5, 4), 3))
print(Image.open(io.BytesIO(stacked(band, band))).tobytes() == bytes([3] * 40))
backup.PACK_OVER_BYTES = 0
backup.restore(backup.back_up_before_upgrade(pathlib.Path("cribbage.db"), 1), pathlib.Path("copy.db"))
"""


def test_pictures_and_packed_backups_need_no_isal(tmp_path):
    database_with_notes(tmp_path / "cribbage.db", 3)
    done = cribbage_bot(tmp_path, program=(sys.executable, "-c", WITHOUT_ISAL))
    assert (done.stdout, done.stderr) == ("True\n", "")
    assert len(sql(tmp_path / "copy.db", "SELECT * FROM servers")) == 3


def test_pairing_without_rustworkx_is_as_good(monkeypatch):
    chance = random.Random(1)
    weights = {pair: chance.randrange(1, 10**12) for pair in combinations(range(15), 2)}
    edges = [(*pair, weight) for pair, weight in weights.items()]
    usual = pairing._heaviest_matching(15, edges)
    monkeypatch.setitem(sys.modules, "rustworkx", None)
    assert pairing._heaviest_matching(15, edges) == usual
