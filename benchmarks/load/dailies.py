"""The day turns in every server at the same moment."""

import sqlite3
import time
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import closing
from pathlib import Path

from benchmarks.load.crowd import TAPS_A_HAND, Stretch, Table, playing
from benchmarks.load.figures import Figure, percentile, spread
from benchmarks.load.live import SECONDS_A_TAP, USUAL_PAUSE, seated
from tests.process.audit import audit
from tests.process.bot_process import BotProcess
from tests.process.loopback import LoopbackDiscord

SHARDS = 2
TABLES = 50
LONGEST_SECONDS = 600


async def dailies(folder: Path, scale: float) -> AsyncIterator[Figure]:
    """A daily post due in 2,500 servers on two shards, with 50 live tables and Discord's limits on"""
    async with LoopbackDiscord() as discord:
        tables: list[Table] = await seated(discord, folder, round(TABLES * scale), TAPS_A_HAND)
        channels = [guild.channels[0] for guild in discord.world.add_guilds(round(2500 * scale))]
        discord.gateway.shards, discord.limits.enforced = SHARDS, True
        bot = BotProcess(discord, folder, CRIBBAGE_PAUSE=USUAL_PAUSE)
        # The day has just turned, and the posts go as soon as the bot is ready.
        minute = int(time.time() // 60) % 1440
        with closing(sqlite3.connect(bot.database)) as db, db:
            rows = [(channel.owner_id, channel.id, minute, time.time()) for channel in channels]
            db.executemany("INSERT INTO schedules VALUES (?, ?, ?, 'UTC', ?, '')", rows)
        async with bot:
            await bot.ready()
            stretch, limit = Stretch(bot, tables), time.monotonic() + LONGEST_SECONDS
            async with playing(tables, SECONDS_A_TAP):
                await stretch.last(
                    0, lambda: all(one.messages for one in channels) or time.monotonic() > limit
                )
            await stretch.settle()
            audit(bot.database, tables)
            await bot.stop()
    posts = Counter(len(channel.messages) for channel in channels)
    quick = percentile(stretch.answers, 0.99) < 0.3 and not stretch.unanswered
    yield Figure("load", stretch.pace)
    yield Figure("posted exactly once", f"{posts[1]} of {len(channels)}", "all", posts[1] == len(channels))
    yield Figure(
        "answers", f"{spread(stretch.answers)}, {stretch.unanswered} past 3 s", "p99 under 300 ms", quick
    )
    yield Figure(
        "channel behind", spread(stretch.lags), "p99 at most 2 s", percentile(stretch.lags, 0.99) <= 2
    )
    yield Figure("global 429s", str(refused := discord.rest.refusals["global"]), "none", not refused)
    yield Figure("memory", f"{max(stretch.megabytes):.0f} MB")
    yield Figure("errors logged", str(len(bot.errors)), "none", not bot.errors)
