import ast
import subprocess
import sys
from pathlib import Path

import pytest

import bot
from bot.delivery.screen import Screen


def test_the_guard_holds_with_assertions_turned_off():
    program = """
import asyncio
from bot.delivery.outgoing import Destination, SecretInPublic, deliver
from bot.delivery.screen import Screen
try:
    asyncio.run(deliver(Destination(None, 1, False, False), Screen("7", secret=True), asyncio.sleep))
except SecretInPublic:
    print("refused")
"""
    assert subprocess.check_output([sys.executable, "-O", "-c", program], text=True) == "refused\n"


def test_nothing_sends_a_message_round_the_sender_and_the_reply():
    root = Path(bot.__file__).parent.parent
    users = {
        path.relative_to(root).as_posix()
        for package in ("bot", "cogs")
        for path in (root / package).rglob("*.py")
        if "demo" not in path.parts
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Attribute)
        and node.attr in ("to_send", "to_edit", "send_message", "followup", "edit_original_response")
    }
    assert users == {"bot/delivery/sender.py"}


def test_a_secret_cannot_be_put_in_a_notification():
    with pytest.raises(ValueError, match="cannot notify"):
        Screen("7♠", secret=True).but(alert="Your turn")
