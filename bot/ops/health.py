"""The running bot's pulse: a small file beside the database, so that a health check needs no port."""

import os
import socket
import time
from contextlib import suppress
from pathlib import Path

from bot.ops.instance import beside

BEAT_SECONDS = 10
STALE_SECONDS = 45
WELL = "well"
CONNECTING = "still connecting to Discord"


class Pulse:
    def __init__(self, database: Path) -> None:
        self._path = beside(database, ".health")

    def beat(self, state: str) -> None:
        """Record `WELL`, or what is wrong. If the disk refuses, the pulse goes stale, which also tells."""
        draft = self._path.with_suffix(".health-new")
        with suppress(OSError):
            draft.touch(mode=0o600)
            draft.write_text(state, encoding="utf-8")
            draft.replace(self._path)
        # `systemctl start` waits for READY, so it fails if Discord then refuses the bot.
        ready = [] if state == CONNECTING else ["READY=1"]
        tell_systemd(*ready, "WATCHDOG=1", f"STATUS=The bot is {state}")

    def stop(self) -> None:
        with suppress(OSError):
            self._path.unlink()

    def read(self) -> str:
        try:
            age = time.time() - self._path.stat().st_mtime
            state = self._path.read_text(encoding="utf-8", errors="replace")
        except FileNotFoundError:
            return "not running"
        return state if age < STALE_SECONDS else f"silent for {age:.0f} s: stuck, killed or unable to write"


def tell_systemd(*fields: str) -> None:
    """Report to systemd, whose watchdog restarts a silent bot and whose `status` shows the state."""
    if address := os.environ.get("NOTIFY_SOCKET"):
        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as line:
            line.setblocking(False)
            # A leading @ stands for an address that is not a file.
            target = f"\0{address[1:]}" if address.startswith("@") else address
            line.sendto("\n".join(fields).encode(), target)
