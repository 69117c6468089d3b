"""`cribbage-bot demo`: play in a browser, with no token and no Discord."""

import asyncio
import os
import sys
from argparse import ArgumentParser, Namespace
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.config import Settings, load_settings
from bot.ops import Failure
from bot.ops.instance import sole_use, storage_failures
from bot.ops.signals import exit_on_sigterm


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--port", type=int, default=0, help="the page's port on 127.0.0.1 (default: any free one)"
    )
    parser.add_argument("--no-browser", action="store_true", help="only print the page's address")


def main(args: Namespace) -> int:
    exit_on_sigterm()
    if not all(map(find_spec, ("simcord", "markdown_it", "linkify_it", "regex"))):
        raise Failure('The demo needs an extra. In the project\'s folder, run: pip install ".[demo]"')
    if not 0 <= args.port <= 65535:
        raise Failure("--port must be from 0 to 65535.")
    chosen = load_settings()
    from bot.demo.serve import play
    from bot.ops.logs import start_logging

    start_logging(chosen.log_level, chosen.token)
    # The simulated server is new each time, so its database is too. The operator's own is never opened.
    with TemporaryDirectory(prefix="cribbage-demo-") as folder:
        settings = Settings(Path(folder) / "demo.db", pause=chosen.pause)
        with storage_failures(), sole_use(settings.database):
            asyncio.run(play(settings, args.port, open_browser=_has_screen() and not args.no_browser))
    return 0


def _has_screen() -> bool:
    """Without one, `webbrowser` would take over the terminal with a text browser."""
    desktop = sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))
    return desktop and sys.stdout.isatty()
