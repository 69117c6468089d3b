"""Upgrading a large database, and the disk that a finished game then takes.

    python -m benchmarks.upgrade ../an-earlier-checkout

That checkout plays and reviews a few games to 121, which are copied until there are enough. The players
choose at random, so their games are half as long again as people's, and leave the most mistakes to store.
Exits with status 1 on a missed target.
"""

import argparse
import asyncio
import sqlite3
import sys
import tempfile
import time
from collections.abc import AsyncIterator
from contextlib import closing, suppress
from pathlib import Path

from benchmarks.load.crowd import Stretch, Table, quiet
from benchmarks.load.figures import Figure, report, spread
from benchmarks.load.stored import multiply
from tests.process.audit import query
from tests.process.bot_process import BotProcess
from tests.process.loopback import LoopbackDiscord
from tests.process.people import Party
from tests.process.waiting import until

ORIGINALS = 8
LONGEST_SECONDS = 3600


async def upgrade(folder: Path, earlier: Path, games: int) -> AsyncIterator[Figure]:
    async with LoopbackDiscord() as discord:
        await _play_and_review(discord, BotProcess(discord, folder, checkout=earlier))
        bot, table = BotProcess(discord, folder), Table(discord)
        small = _size(folder)
        multiply(bot.database, range(1, ORIGINALS + 1), games - ORIGINALS)
        sizes = [before := _size(folder)]
        yield Figure("before", f"{before / 1e6:.0f} MB, {(before - small) / games / 1000:.1f} kB a game")
        watching = asyncio.create_task(_watch(folder, sizes))
        began, stretch = time.monotonic(), Stretch(bot, [table])
        async with bot:
            yield Figure("down for the upgrade", f"{time.monotonic() - began:.1f} s")
            playing = asyncio.create_task(_play_on(table))
            await stretch.last(0, lambda: any("every finished game is packed" in line for line in bot.log))
            playing.cancel()
            await bot.stop()
        yield Figure("packing", f"{stretch.seconds:.0f} s, on {stretch.cpu / stretch.seconds:.0%} of a core")
        yield Figure("a tap meanwhile", spread(stretch.shown))
        each = (_in_use(bot.database) - small) / games / 1000
        yield Figure("a finished game", f"{each:.2f} kB", "5 kB", each <= 5)
        began = time.monotonic()
        async with bot:
            yield Figure(
                "down for the next start, which shrinks the file", f"{time.monotonic() - began:.1f} s"
            )
            await bot.stop()
        watching.cancel()
    after = bot.database.stat().st_size
    yield Figure("after", f"{after / 1e6:.0f} MB, and {(_size(folder) - after) / 1e6:.0f} MB of backups")
    yield Figure("the most disk in use", f"{max(sizes) / 1e6:.0f} MB, {max(sizes) / before:.2f} times before")
    yield Figure("errors logged", str(len(bot.errors)), "none", not bot.errors)


async def _play_and_review(discord: LoopbackDiscord, bot: BotProcess) -> None:
    parties = [Party(discord) for _ in range(ORIGINALS)]
    async with bot:
        await asyncio.gather(*(party.start() for party in parties))
        await asyncio.gather(*(party.play() for party in parties))
        await quiet(discord)
        await bot.stop()
    with closing(sqlite3.connect(bot.database)) as db, db:
        db.execute("UPDATE reviews_due SET due_at = 0")
    async with bot:
        await until(lambda: not query(bot.database, "SELECT 1 FROM reviews_due"), "reviews", LONGEST_SECONDS)
        await bot.stop()


async def _play_on(table: Table) -> None:
    while True:
        await table.start()
        await table.play(think=lambda: 0.5)


async def _watch(folder: Path, sizes: list[int]) -> None:
    while True:
        with suppress(FileNotFoundError):
            sizes.append(_size(folder))
        await asyncio.sleep(0.2)


def _size(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())


def _in_use(database: Path) -> int:
    """The bytes of every table and index, with the unused parts of their pages."""
    pages = "pragma_page_count, pragma_freelist_count, pragma_page_size"
    return query(database, f"SELECT (page_count - freelist_count) * page_size FROM {pages}")[0][0]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("earlier", type=Path, metavar="CHECKOUT", help="one that does not pack its games")
    parser.add_argument("--games", type=int, default=100_000, help="needs 45 kB of disk for each")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="cribbage-upgrade-") as folder:
        return 0 if asyncio.run(report(upgrade(Path(folder), args.earlier.resolve(), args.games))) else 1


if __name__ == "__main__":
    sys.exit(main())
