"""Imitates the Python egg of Pterodactyl and Pelican in an empty folder: upload, play, stop, update, play on.

It installs from the package index, as a panel does, and plays against the loopback Discord.
"""

import asyncio
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.process.loopback import TOKEN, LoopbackDiscord
from tests.process.people import Party

ROOT = Path(__file__).parents[1]
# The Python that a virtual environment was made from. One of those would not look in .local.
PYTHON = sys._base_executable
# What the egg does at every start, with the two settings filled in.
START = (
    f"{PYTHON} -m pip install -U --prefix .local -r deploy/panel/requirements.txt; "
    f"{PYTHON} $HOME/deploy/panel/start.py"
)


def upload(home):
    listed = subprocess.run(["git", "ls-files"], cwd=ROOT, capture_output=True, text=True, check=True)
    for name in listed.stdout.splitlines():
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, home / name)


async def run_until_ctrl_c(home, discord, play):
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
    began = time.monotonic()
    panel = await asyncio.create_subprocess_exec(
        *("bash", "-c", START),
        cwd=home,
        env=inherited | {"HOME": str(home)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        start_new_session=True,
    )
    try:
        printed = b""
        while b"ready in" not in printed:
            printed += (line := await panel.stdout.readline())
            assert line, printed.decode()
        print(f"ready after {time.monotonic() - began:.0f} s")
        await play()
    finally:
        if panel.returncode is None:
            os.killpg(panel.pid, signal.SIGINT)
    rest = await panel.stdout.read()
    assert await panel.wait() == 0, rest.decode()
    assert b" ERROR " not in rest, rest.decode()
    print("Ctrl-C stopped it with status 0")


async def main(home):
    async with LoopbackDiscord() as discord:
        party = Party(discord, 1)

        async def begin():
            await party.start(computer="expert", target=61)
            await party.reach_the_play()

        upload(home)
        removed = Path("bot/removed_by_the_update.py")
        (home / removed).touch()
        (home / ".env").write_text(
            f"DISCORD_TOKEN={TOKEN}\nCRIBBAGE_PAUSE=0\n"
            f"DISCORD_API_BASE={discord.api_base}\nDISCORD_GATEWAY_URL={discord.gateway.url}\n"
        )
        await run_until_ctrl_c(home, discord, begin)
        for folder in ("bot", "cogs", "db"):
            shutil.rmtree(home / folder)
        upload(home)
        added = Path("bot/added_by_the_update.py")
        (home / added).touch()
        await run_until_ctrl_c(home, discord, party.play)
    assert list(home.glob(f".local/lib/*/site-packages/{added}")), "the update was not installed"
    assert not list(home.glob(f".local/lib/*/site-packages/{removed}")), "old code is still installed"
    size = sum(file.stat().st_size for file in home.rglob("*") if file.is_file())
    print(f"the game from before the update was played to its end; {size / 1e6:.0f} MB on disk")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        asyncio.run(main(Path(folder)))
