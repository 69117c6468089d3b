"""The running bot's pulse: a small file beside the database, so that a health check needs no port."""

import time
from contextlib import suppress
from pathlib import Path

from bot.ops.instance import beside

BEAT_SECONDS = 10
STALE_SECONDS = 45
WELL = "well"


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
