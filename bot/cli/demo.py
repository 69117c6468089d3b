"""`cribbage-bot demo`: play in a browser, with no token and no Discord."""

import asyncio
import os
import sys
from argparse import ArgumentParser, Namespace
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.ops.instance import sole_use, storage_failures
from bot.ops.signals import exit_on_sigterm
from bot.runtime.config import Settings, load_settings
from bot.runtime.errors import Failure


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--port", type=int, default=0, help="the page's port on 127.0.0.1 (default: any free one)"
    )
    parser.add_argument("--no-browser", action="store_true", help="only print the page's address")
    parser.add_argument(
        "--db", type=Path, metavar="FILE", help="keep the demo's games in this file, for the next time"
    )


def main(args: Namespace) -> int:
    exit_on_sigterm()
    if missing := [name for name in ("simcord", "markdown_it") if not find_spec(name)]:
        raise Failure(f'The demo needs {missing[0]}. In the project\'s folder, run: pip install ".[demo]"')
    if not 0 <= args.port <= 65535:
        raise Failure("--port must be from 0 to 65535.")
    chosen = load_settings()
    from bot.demo.serve import play
    from bot.ops.logs import start_logging

    start_logging(chosen.log_level, chosen.token)
    kept = _own_database(args.db, chosen) if getattr(args, "db", None) else None
    with TemporaryDirectory(prefix="cribbage-demo-") as folder:
        settings = Settings(kept or Path(folder) / "demo.db", pause=chosen.pause)
        with storage_failures(), sole_use(settings.database):
            browse = _has_screen() and not args.no_browser
            asyncio.run(play(settings, args.port, open_browser=browse, keep=bool(kept)))
    return 0


def _own_database(given: Path, chosen: Settings) -> Path:
    """The demo's database file. A real one is refused, because the demo would close its games."""
    from bot.demo.history import history_folder

    path = given.expanduser().resolve()
    if path.is_dir():
        raise Failure("--db must name a file, such as demo.db")
    foreign = path.exists() and path.stat().st_size and not history_folder(path).is_dir()
    if foreign or (chosen.token and path == chosen.database.resolve()):
        raise Failure(f"{path} is not the demo's own, so it is left alone. Give --db the name of a new file.")
    return path


def _has_screen() -> bool:
    """Whether there is a desktop. Without one, `webbrowser` would open a text browser."""
    desktop = sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))
    return desktop and sys.stdout.isatty()
