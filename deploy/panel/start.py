"""What the Python egg of Pterodactyl and Pelican runs. docs/operating.md has the steps."""

import os
import shlex
import subprocess
import sys
import threading
from importlib.util import find_spec
from pathlib import Path

CONSOLE_COMMANDS = ("ban", "unban", "reports", "stats", "backup", "health", "check")


def run_console_commands() -> None:
    """A panel has no shell, but it passes on each line that is typed in its console."""
    # Unbuffered, because Python cannot exit cleanly while a thread holds the buffer of `sys.stdin`.
    with open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as console:
        for line in console:
            try:
                words = shlex.split(line.decode(errors="replace").strip().removeprefix("cribbage-bot"))
            except ValueError:
                words = []
            if words and words[0] in CONSOLE_COMMANDS:
                subprocess.run([sys.executable, "-P", "-m", "bot", *words], stdin=subprocess.DEVNULL)
            else:
                print("Type one of:", ", ".join(CONSOLE_COMMANDS), flush=True)


if __name__ == "__main__":
    if find_spec("bot") is None:
        sys.exit(
            "The bot is not installed. Under Startup, choose Python 3.11 or newer, and set the requirements "
            "file to deploy/panel/requirements.txt. pyproject.toml must be in the top folder."
        )
    from bot.cli import main

    # The usual data folder is inside .local, which people delete to have the packages installed afresh.
    os.environ["XDG_DATA_HOME"] = str(Path("data").absolute())
    threading.Thread(target=run_console_commands, name="console", daemon=True).start()
    sys.exit(main(["run"]))
