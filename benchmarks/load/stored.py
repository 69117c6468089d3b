"""A long history must cost nothing at start-up."""

import sqlite3
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import closing
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benchmarks.load.figures import Figure
from tests.process.audit import shows_newest
from tests.process.bot_process import BotProcess
from tests.process.loopback import LoopbackDiscord
from tests.process.people import Party
from tests.process.waiting import until

FINISHED, UNFINISHED = 1, 2
STARTS = 3
# How far a figure may be above the empty file's and still count as the same.
TOLERANCE = 1.15
PEOPLE = 5003
_OF_A_GAME = (
    "games",
    "seats",
    "moves",
    "packed_moves",
    "messages",
    "results",
    "reviews",
    "mistakes",
    "alerts",
)


class Start(NamedTuple):
    # Until it has connected, and CPU seconds and megabytes after a hand has been played.
    seconds: float
    cpu: float
    megabytes: float


async def stored(folder: Path, scale: float) -> AsyncIterator[Figure]:
    """100,000 stored games, 10,000 of them unfinished, beside none"""
    async with LoopbackDiscord() as discord:
        empty, full = (BotProcess(discord, folder / name) for name in ("empty", "full"))
        async with full:
            await _play_the_originals(discord, full)
        multiply(full.database, [FINISHED], round(90_000 * scale) - 1)
        multiply(full.database, [UNFINISHED], round(10_000 * scale) - 1)
        starts = [(await _start(discord, empty), await _start(discord, full)) for _ in range(STARTS)]
    none, many = (Start(*map(median, zip(*side, strict=True))) for side in zip(*starts, strict=True))
    yield Figure("database", f"{full.database.stat().st_size / 1e6:.0f} MB")
    measures = ("seconds to connect", "CPU seconds to the end of a hand", "MB of memory by then")
    for measure, without, with_them in zip(measures, none, many, strict=True):
        value = f"{with_them:.2f}, and {without:.2f} with none"
        yield Figure(measure, value, "as with none", with_them <= TOLERANCE * without)


async def _play_the_originals(discord: LoopbackDiscord, bot: BotProcess) -> None:
    finished, unfinished = Party(discord), Party(discord)
    await finished.start(target=61)
    await finished.play()
    await unfinished.start(pace="relaxed")
    await unfinished.play(lambda: unfinished.deal >= 4)
    await until(lambda: shows_newest(bot.database, unfinished), unfinished.describe)
    await bot.stop()
    # The stop may cut an alert short. Each copy would then be drawn at every start, and not lie stored.
    with closing(sqlite3.connect(bot.database)) as db, db:
        db.execute("UPDATE games SET drawn = version")


def multiply(database: Path, originals: Sequence[int], copies: int) -> None:
    """Copy these games in turn with all their rows, each copy for some other people in another channel."""
    with closing(sqlite3.connect(database)) as db, db:
        db.executescript("PRAGMA synchronous = OFF; PRAGMA journal_mode = OFF")
        (last,) = db.execute("SELECT max(id) FROM games").fetchone()
        db.execute("CREATE TEMP TABLE copies (n INTEGER PRIMARY KEY, original INTEGER)")
        rows = ((last + 1 + n, originals[n % len(originals)]) for n in range(copies))
        db.executemany("INSERT INTO copies VALUES (?, ?)", rows)
        changed = {"id": "n", "game_id": "n", "user_id": f"user_id + 1 + n * 7919 % {PEOPLE} * 8192"}
        changed |= {
            name: f"{name} + n" for name in ("channel_id", "seated_in", "due_at", "wake_at", "position")
        }
        changed |= {"key": "replace(key, 'game:' || original, 'game:' || n)"}
        for table in _OF_A_GAME:
            if columns := [name for (name,) in db.execute("SELECT name FROM pragma_table_info(?)", (table,))]:
                values = ", ".join(changed.get(name, name) for name in columns)
                db.execute(
                    f"""INSERT INTO {table} SELECT {values} FROM copies CROSS JOIN {table}
                        WHERE {"id" if table == "games" else "game_id"} = original"""
                )


async def _start(discord: LoopbackDiscord, bot: BotProcess) -> Start:
    began = time.monotonic()
    async with bot:
        seconds = time.monotonic() - began
        await bot.ready()
        party = Party(discord)
        await party.start(pace="relaxed")
        await party.play(lambda: party.deal >= 2)
        start = Start(seconds, bot.cpu_seconds(), bot.megabytes())
        await bot.stop()
    assert not bot.errors, bot.errors
    return start
