"""What a move costs with no load: in CPU, in calls and in uploads."""

import asyncio
from collections.abc import AsyncIterator
from pathlib import Path
from typing import NamedTuple

from benchmarks.load.crowd import Table
from benchmarks.load.figures import CPU_SHARE, Figure
from tests.process.bot_process import BotProcess
from tests.process.loopback import LoopbackDiscord

TABLES = 10
# Long enough that no two edits merge, so each move costs what it would with people playing.
THINK_SECONDS = 0.2
PAUSE = "0.1"


class Cost(NamedTuple):
    cpu_a_move: float
    requests_a_move: float
    uploads_a_move: float
    moves: int


async def cost(folder: Path, scale: float, against: Path | None) -> AsyncIterator[Figure]:
    """Whole two-player games by DM. Another checkout plays at the same time, under the same load"""
    checkouts = [None, *filter(None, [against])]
    ours, *theirs = await asyncio.gather(
        *(_measure(folder / str(number), scale, checkout) for number, checkout in enumerate(checkouts))
    )

    def figure(measure: str, shape: str, field: str) -> Figure:
        values = (shape.format(getattr(cost, field)) for cost in (ours, *theirs))
        return Figure(measure, ", against ".join(values))

    yield figure("moves", "{}", "moves")
    yield figure("CPU a move", "{:.2f} ms", "cpu_a_move")
    for other in theirs:
        ratio = ours.cpu_a_move / other.cpu_a_move
        yield Figure("ratio", f"{ratio:.2f}", f"{CPU_SHARE} at most", ratio <= CPU_SHARE)
    yield figure("requests a move", "{:.2f}", "requests_a_move")
    yield figure("uploads a move", "{:.2f}", "uploads_a_move")


async def _measure(folder: Path, scale: float, checkout: Path | None) -> Cost:
    async with LoopbackDiscord() as discord:
        tables, rest, uploads = (
            [Table(discord) for _ in range(max(1, round(TABLES * scale)))],
            discord.rest,
            [],
        )
        async with BotProcess(discord, folder, checkout=checkout, CRIBBAGE_PAUSE=PAUSE) as bot:
            await bot.ready()
            rest.watchers.append(lambda call: uploads.append(bool(call.body.files)))
            cpu = bot.cpu_seconds()
            await asyncio.gather(*(_play(table, n / len(tables)) for n, table in enumerate(tables)))
            cpu = bot.cpu_seconds() - cpu
    moves = sum(tap.accepted for table in tables for tap in table.taps)
    return Cost(1000 * cpu / moves, len(uploads) / moves, sum(uploads) / moves, moves)


async def _play(table: Table, wait: float) -> None:
    await asyncio.sleep(wait)
    await table.start()
    await table.play(think=lambda: THINK_SECONDS)
