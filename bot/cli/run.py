"""`cribbage-bot run`: the bot itself."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from bot.ops.health import tell_systemd
from bot.ops.instance import sole_use, storage_failures
from bot.ops.signals import exit_on_sigterm
from bot.runtime import allocator
from bot.runtime.config import load_settings
from bot.runtime.errors import Failure
from db.migrate import prepare

if sys.platform == "win32":
    from asyncio import run as run_loop
else:
    # uvloop saves about 2% of a move's CPU.
    from uvloop import run as run_loop

HOW_TO_GET_A_TOKEN = """\
There is no DISCORD_TOKEN yet. To play on Discord:
  1. Open https://discord.com/developers/applications and choose New Application.
  2. On its Bot page choose Reset Token, and copy the token.
  3. Put DISCORD_TOKEN=the-token in a file named .env in this folder, and run this again.
Until then, here is the demo.
"""


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--sync", action="store_true", help="send the slash commands to Discord even if unchanged"
    )
    parser.add_argument(
        "--or-demo", action="store_true", help="with no token, say how to get one and start the demo"
    )


def main(args: Namespace) -> int:
    exit_on_sigterm()
    try:
        return _run(args)
    except Failure as failure:
        tell_systemd(f"STATUS={failure}")
        raise


def _run(args: Namespace) -> int:
    settings = load_settings()
    if not settings.token:
        return _without_token(args.or_demo)
    # discord is slow to import, and the refusals above do not need it.
    from bot.ops.logs import start_logging
    from bot.ops.serve import serve

    allocator.tune()
    start_logging(settings.log_level, settings.token)
    with storage_failures(), sole_use(settings.database):
        # Before the login, so that a bad file is named even with no network.
        prepare(settings.database)
        run_loop(serve(settings, sync=args.sync))
    return 0


def _without_token(demo: bool) -> int:
    if Path(".env.txt").is_file():
        raise Failure("There is no DISCORD_TOKEN, but there is a file named .env.txt. Rename it to .env.")
    if not demo:
        raise Failure(
            "There is no DISCORD_TOKEN. Get one from the Bot page at "
            "https://discord.com/developers/applications and put it in .env, or try `cribbage-bot demo`."
        )
    from bot.cli import main as command_line

    print(HOW_TO_GET_A_TOKEN, flush=True)
    return command_line(["demo"])
