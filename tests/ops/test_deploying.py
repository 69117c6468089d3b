"""The bot under the settings that the systemd unit gives it."""

import re
import socket
import tempfile
from pathlib import Path

from bot.ops.health import WELL, Pulse
from bot.runtime.config import load_settings

UNIT = (Path(__file__).parents[2] / "deploy/cribbage-bot.service").read_text()


def test_the_units_settings_find_the_token_that_systemd_hands_over(tmp_path, monkeypatch):
    (name,) = re.findall(r"^LoadCredential=(\w+):", UNIT, re.MULTILINE)
    (tmp_path / name).write_text("a.token.here\n")
    monkeypatch.setenv("CREDENTIALS_DIRECTORY", str(tmp_path))
    given = dict(re.findall(r"^Environment=(\w+)=(.*)", UNIT, re.MULTILINE))
    assert load_settings(given, tmp_path / ".env").token == "a.token.here"


def test_each_beat_feeds_the_watchdog(tmp_path, monkeypatch):
    # A socket's path must be short.
    with tempfile.TemporaryDirectory() as folder, socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(f"{folder}/notify")
        systemd.settimeout(5)
        monkeypatch.setenv("NOTIFY_SOCKET", f"{folder}/notify")
        Pulse(tmp_path / "cribbage.db").beat(WELL)
        assert systemd.recv(1000).decode().splitlines() == ["READY=1", "WATCHDOG=1", "STATUS=The bot is well"]
