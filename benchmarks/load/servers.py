"""The machine that a public instance needs."""

import asyncio
import math
from collections.abc import AsyncIterator
from pathlib import Path

from benchmarks.load.crowd import TAPS_A_HAND, Stretch, playing
from benchmarks.load.figures import Figure, spread
from benchmarks.load.live import SECONDS_A_TAP, USUAL_PAUSE, seated
from tests.process.bot_process import BotProcess
from tests.process.loopback import LoopbackDiscord
from tests.process.people import Party

SIZES = (100, 1000, 10_000)
CHANNELS = 30
SERVERS_A_BUSY_TABLE = 20
# As Discord recommends.
SERVERS_A_SHARD = 1000
WARM_UP_SECONDS, SECONDS = 15, 30


async def servers(folder: Path, scale: float) -> AsyncIterator[Figure]:
    """100, 1,000 and 10,000 servers of 30 channels, a busy table in one of 20, and a game with the expert"""
    for size in SIZES:
        async for figure in _measure(folder / str(size), round(size * scale)):
            yield figure


async def _measure(folder: Path, count: int) -> AsyncIterator[Figure]:
    async with LoopbackDiscord() as discord:
        tables = await seated(discord, folder, math.ceil(count / SERVERS_A_BUSY_TABLE), TAPS_A_HAND)
        alone = Party(discord, 1)
        discord.world.add_guilds(count - len(discord.world.guilds))
        for guild in discord.world.guilds.values():
            for _ in range(CHANNELS - 1):
                discord.world.add_channel(guild)
        discord.gateway.shards, discord.limits.enforced = math.ceil(count / SERVERS_A_SHARD), True
        async with BotProcess(discord, folder, CRIBBAGE_PAUSE=USUAL_PAUSE) as bot:
            await bot.ready()
            at_rest, starting = bot.megabytes(), bot.cpu_seconds()
            await alone.start(computer="expert")
            stretch = Stretch(bot, tables)
            async with playing(tables, SECONDS_A_TAP):
                against_the_expert = asyncio.create_task(alone.play(think=lambda: SECONDS_A_TAP))
                await asyncio.sleep(WARM_UP_SECONDS)
                await stretch.last(SECONDS)
                against_the_expert.cancel()
            await stretch.answered()
    yield Figure(f"{count} servers", f"{at_rest:.0f} MB once ready, after {starting:.1f} s of CPU")
    yield Figure(f"  with {len(tables)} busy tables", f"{max(stretch.megabytes):.0f} MB; {stretch.pace}")
    yield Figure("  taps", spread(stretch.shown))
    yield Figure("  errors logged", str(len(bot.errors)), "none", not bot.errors)
