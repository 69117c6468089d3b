"""Live tables: without Discord's limits, within them, and far past them."""

import time
from collections.abc import AsyncIterator
from pathlib import Path

from benchmarks.load.crowd import TAPS_A_HAND, Stretch, Table, playing, seat
from benchmarks.load.figures import Figure, percentile, spread
from tests.process.audit import audit, shows_newest
from tests.process.bot_process import BotProcess
from tests.process.loopback import LoopbackDiscord
from tests.process.waiting import until

SECONDS_A_TAP = 5
USUAL_PAUSE = "1.5"


async def unlimited(folder: Path, scale: float) -> AsyncIterator[Figure]:
    """500 tables, a tap every 5 s each, rate limits off"""
    async with LoopbackDiscord() as discord:
        tables = await seated(discord, folder, round(500 * scale), 2 * TAPS_A_HAND)
        async with BotProcess(discord, folder, CRIBBAGE_PAUSE=USUAL_PAUSE) as bot:
            stretch = Stretch(bot, tables)
            async with playing(tables, SECONDS_A_TAP):
                await stretch.last(60 * scale)
            await stretch.settle()
            audit(bot.database, tables)
    yield Figure("load", stretch.pace)
    quick = percentile(stretch.shown, 0.99) < 0.3
    yield Figure("answers on the screen", spread(stretch.shown), "p99 under 300 ms", quick)
    yield Figure("tables that would fill a core", f"{len(tables) * stretch.seconds / stretch.cpu:.0f}")
    yield Figure("past 3 s", str(stretch.unanswered), "none", not stretch.unanswered)
    yield Figure("memory", f"{max(stretch.megabytes):.0f} MB", "under 200 MB", max(stretch.megabytes) < 200)
    yield Figure("errors logged", str(len(bot.errors)), "none", not bot.errors)


async def limited(folder: Path, scale: float) -> AsyncIterator[Figure]:
    """450 tables with Discord's limits on"""
    async with LoopbackDiscord(limits=True) as discord:
        tables = [Table(discord) for _ in range(round(450 * scale))]
        two_hands = 2 * TAPS_A_HAND * SECONDS_A_TAP * scale
        async with BotProcess(discord, folder, CRIBBAGE_PAUSE=USUAL_PAUSE) as bot:
            stretch = Stretch(bot, tables)
            async with playing(tables, SECONDS_A_TAP, arrive_over=two_hands):
                await Stretch(bot, tables).last(two_hands)
                await stretch.last(60 * scale)
            await stretch.settle()
            audit(bot.database, tables)
    refused = discord.rest.refusals
    yield Figure("load", stretch.pace)
    yield Figure("answers", f"{spread(stretch.answers)}, {stretch.unanswered} past 3 s")
    yield Figure(
        "429s", f"{refused['global']} global, {refused['bucket']} other", "none global", not refused["global"]
    )
    yield Figure(
        "channel behind", spread(stretch.lags), "p99 at most 2 s", percentile(stretch.lags, 0.99) <= 2
    )
    yield Figure("errors logged", str(len(bot.errors)), "none", not bot.errors)


async def overloaded(folder: Path, scale: float) -> AsyncIterator[Figure]:
    """1,500 tables with Discord's limits on"""
    async with LoopbackDiscord() as discord:
        tables = await seated(discord, folder, round(1500 * scale), TAPS_A_HAND // 2)
        discord.limits.enforced = True
        async with BotProcess(discord, folder, CRIBBAGE_PAUSE=USUAL_PAUSE) as bot:
            stretch, edits = Stretch(bot, tables), _edits(tables)
            async with playing(tables, SECONDS_A_TAP):
                await stretch.last(90 * scale)
            stopped = time.monotonic()
            await stretch.answered()
            yield Figure("load", stretch.pace)
            yield Figure("answers", spread(stretch.answers))
            yield Figure("past 3 s", str(stretch.unanswered), "none", not stretch.unanswered)
            await stretch.settle(patience=300)
            yield Figure("results on the screen", spread(stretch.shown))
            await _until_newest_shown(bot, tables)
            yield Figure(
                "every channel showed its newest state",
                f"{time.monotonic() - stopped:.0f} s after the last tap",
            )
            accepted = audit(bot.database, tables)
    edits, refused = _edits(tables) - edits, discord.rest.refusals
    yield Figure(
        "channel edits", f"{edits} for {len(stretch.lags)} cards tapped", "merged", edits < len(stretch.lags)
    )
    yield Figure("429s", f"{refused['global']} global, {refused['bucket']} other")
    sixths = [stretch.megabytes[len(stretch.megabytes) * n // 6 - 1] for n in range(1, 7)]
    by_sixths = f"{', '.join(f'{one:.0f}' for one in sixths)} MB"
    yield Figure("memory after each sixth", by_sixths, "levels off", sixths[-1] < 1.05 * sixths[-2])
    yield Figure("accepted taps found in the database", f"all {accepted}")
    yield Figure("errors logged", str(len(bot.errors)), "none", not bot.errors)


async def seated(discord: LoopbackDiscord, folder: Path, count: int, most_taps: int) -> list[Table]:
    """Games under way, left by an earlier bot. The measured one starts cold, with no live token."""
    tables = [Table(discord) for _ in range(count)]
    async with BotProcess(discord, folder) as bot:
        await seat(tables, most_taps)
        await _until_newest_shown(bot, tables)
        await bot.stop()
    return tables


async def _until_newest_shown(bot: BotProcess, tables: list[Table]) -> None:
    for table in tables:
        await until(lambda table=table: shows_newest(bot.database, table), table.describe, 300)


def _edits(tables: list[Table]) -> int:
    return sum(post.edits for table in tables for post in table.posts)
