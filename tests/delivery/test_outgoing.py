import ast
import re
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


# Every way that discord.py has of putting words in a message.
WRITING = re.compile(
    r"send|reply|edit|forward|followup|create_thread|create_dm|request|execute_webhook|start_thread\w*"
    r"|(send|edit)_(\w+_)?(message|response)|send_modal|create_interaction_response"
)
# What the bot's own `PacedSender`, `Reply` and `Token` are called. A `reply` attribute holds one of those.
OURS = re.compile(r"(.*\.)?_?(sender|reply|answer|token|self)|reply\(.*\)")


def round_the_guard(source):
    tree = ast.parse(source)
    called = {node.func for node in ast.walk(tree) if isinstance(node, ast.Call)}
    own_modules = {
        alias.asname or alias.name
        for node in ast.walk(tree)
        if isinstance(node, ast.ImportFrom) and node.module.startswith(("bot.", "cogs."))
        for alias in node.names
    }
    return [
        ast.unparse(node)
        for node in ast.walk(tree)
        if isinstance(node, ast.Attribute)
        and WRITING.fullmatch(node.attr)
        and not OURS.fullmatch(ast.unparse(node.value))
        and ast.unparse(node.value) not in own_modules
        and (node in called or node.attr not in ("reply", "request"))
    ]


@pytest.mark.parametrize(
    "source",
    [
        "channel.send(hand)",
        "interaction.user.send(hand)",
        "partial(bot.get_channel(1).send, hand)",
        "interaction.message.edit(content=hand)",
        "interaction.message.reply(hand)",
        "interaction.response.edit_message(content=hand)",
        "interaction.response.send_message(hand)",
        "interaction.followup",
        "interaction.edit_original_response(content=hand)",
        "forum.create_thread(content=hand)",
        "bot.http.request(route)",
    ],
)
def test_a_way_round_the_guard_is_noticed(source):
    assert round_the_guard(source)


def test_nothing_sends_a_message_round_the_sender_and_the_reply():
    root = Path(bot.__file__).parent.parent
    # The import contracts keep Discord out of every other file.
    patterns = (
        "cogs/**/*.py",
        "bot/app.py",
        "bot/*/ui/**/*.py",
        "bot/delivery/*.py",
        "bot/ops/*.py",
        "bot/cli/*.py",
    )
    found = {
        f"{path.relative_to(root).as_posix()}: {use}"
        for pattern in patterns
        for path in root.glob(pattern)
        if path.name not in ("sender.py", "token.py") or path.parent.name != "delivery"
        for use in round_the_guard(path.read_text(encoding="utf-8"))
    }
    assert found == {"bot/delivery/installing.py: application.edit"}


def test_a_secret_cannot_be_put_in_a_notification():
    with pytest.raises(ValueError, match="cannot notify"):
        Screen("7♠", secret=True).but(alert="Your turn")
