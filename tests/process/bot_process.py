"""The installed `cribbage-bot run`, as a child process that can reach only the loopback Discord."""

import asyncio
import os
import re
import signal
import sysconfig
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Self

import psutil

from tests.process.loopback import TOKEN, LoopbackDiscord
from tests.process.waiting import PATIENCE_SECONDS, until

INSTALLED = (str(Path(sysconfig.get_path("scripts"), "cribbage-bot")), "run")
_INHERITED = ("PATH", "LANG", "SYSTEMROOT", "PYTHONPATH")


class BotProcess:
    """An async context manager. `settings` go into the environment. It can be stopped and started again."""

    def __init__(
        self,
        discord: LoopbackDiscord,
        folder: Path,
        command: Sequence[str] = INSTALLED,
        checkout: Path | None = None,
        **settings: str,
    ) -> None:
        self._discord = discord
        self._folder = folder
        folder.mkdir(exist_ok=True)
        self._command = command
        self.database = folder / "cribbage.db"
        self._environment = {
            **{name: os.environ[name] for name in _INHERITED if name in os.environ},
            "HOME": str(folder),
            "CRIBBAGE_DB": str(self.database),
            "CRIBBAGE_PAUSE": "0",
            **({} if discord.limits.enforced else {"CRIBBAGE_RATE_LIMIT": "1000000"}),
            **({"PYTHONPATH": str(checkout)} if checkout else {}),
            **settings,
            "DISCORD_TOKEN": TOKEN,
            "DISCORD_API_BASE": discord.api_base,
            "DISCORD_GATEWAY_URL": discord.gateway.url,
        }
        # Everything that it has printed, over all its lives.
        self.log: list[str] = []

    async def __aenter__(self) -> Self:
        try:
            await self.start()
        except BaseException:
            await self.kill()
            raise
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.kill()

    @property
    def running(self) -> bool:
        return self._child.returncode is None

    @property
    def errors(self) -> list[str]:
        return [line for line in self.log if re.match(r"\S+ (ERROR|CRITICAL) |Traceback", line)]

    async def start(self) -> None:
        """Returns once every shard is connected."""
        gateway = self._discord.gateway
        before, self._born_at = gateway.identified, len(self.log)
        # Through a pipe, so that a limit on file size does not silence it.
        self._child = await asyncio.create_subprocess_exec(
            *self._command,
            cwd=self._folder,
            env=self._environment,
            stdin=asyncio.subprocess.DEVNULL,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        self.system = psutil.Process(self._child.pid)
        self._reading = asyncio.create_task(self._read())
        await until(
            lambda: self._reading.done() or gateway.identified >= before + gateway.shards,
            "the bot to connect",
        )
        assert not self._reading.done(), "\n".join(self.log)

    async def ready(self) -> None:
        """Returns once it has heard of all its servers."""
        await until(
            lambda: any("ready in" in line for line in self.log[self._born_at :]), "the bot to be ready"
        )

    def send_signal(self, number: signal.Signals) -> None:
        with suppress(psutil.NoSuchProcess):
            self.system.send_signal(number)

    async def exited(self) -> int:
        """Waits for its workers too, which hold the same pipe: none may outlive it."""
        async with asyncio.timeout(PATIENCE_SECONDS):
            await asyncio.shield(self._reading)
            return await self._child.wait()

    async def kill(self) -> None:
        self.send_signal(signal.SIGKILL)
        await self.exited()

    async def stop(self) -> int:
        self.send_signal(signal.SIGTERM)
        return await self.exited()

    def limit_file_size(self, size: int | None) -> None:
        """Make writes past this place in any file fail, as they do on a full disk. Linux only."""
        _, hard = self.system.rlimit(psutil.RLIMIT_FSIZE)
        self.system.rlimit(psutil.RLIMIT_FSIZE, (hard if size is None else size, hard))

    def cpu_seconds(self) -> float:
        return sum(sum(process.cpu_times()[:2]) for process in self._family())

    def megabytes(self) -> float:
        """The sum of resident sizes."""
        total = self.system.memory_info().rss
        for child in self.system.children(recursive=True):
            # The reader of a file may have just ended.
            with suppress(psutil.NoSuchProcess):
                # For an instant, a new child runs in the bot's own memory and reports it as its size.
                if child.cmdline() != self.system.cmdline():
                    total += child.memory_info().rss
        return total / 1e6

    def _family(self) -> list[psutil.Process]:
        return [self.system, *self.system.children(recursive=True)]

    async def _read(self) -> None:
        assert self._child.stdout
        async for line in self._child.stdout:
            self.log.append(line.decode(errors="replace").rstrip())
