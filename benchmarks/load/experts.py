"""The expert and the coach at work in every format, beside tables of people."""

import asyncio
import time
from collections.abc import AsyncIterator
from pathlib import Path

from benchmarks.load.crowd import TAPS_A_HAND, Stretch, playing
from benchmarks.load.figures import Figure, percentile, spread
from benchmarks.load.live import SECONDS_A_TAP, seated
from tests.process.audit import audit
from tests.process.bot_process import BotProcess
from tests.process.loopback import LoopbackDiscord
from tests.process.people import Party

TABLES = 100
FORMATS: tuple[dict[str, str | int], ...] = (
    {},
    {"players": 3},
    {"players": 4, "teams": True},
    {"players": 4, "teams": False},
    {"variant": "five-card"},
)
# Far quicker than people play, to keep the worker busy.
THINK_SECONDS = 0.1
PAUSE = "0.02"


async def experts(folder: Path, scale: float) -> AsyncIterator[Figure]:
    """100 tables of people, alone and then beside expert games in five formats, each of them reviewed"""
    async with LoopbackDiscord() as discord:
        tables = await seated(discord, folder, round(TABLES * scale), TAPS_A_HAND)
        parties, reviewed = [Party(discord, 1) for _ in FORMATS], list[Party]()
        began = time.monotonic()
        async with BotProcess(discord, folder, CRIBBAGE_PAUSE=PAUSE) as bot:
            start_up = time.monotonic() - began
            alone, beside = Stretch(bot, tables), Stretch(bot, tables)
            async with playing(tables, SECONDS_A_TAP), asyncio.TaskGroup() as group:
                await alone.last(30 * scale)
                games = [
                    group.create_task(_play_and_review(party, options, reviewed))
                    for party, options in zip(parties, FORMATS, strict=True)
                ]
                await beside.last(60 * scale, lambda: set(reviewed) == set(parties))
                for game in games:
                    game.cancel()
            await beside.settle()
            audit(bot.database, tables)
    stand_ins, megabytes = sum("medium moves for it" in line for line in bot.log), max(beside.megabytes)
    yield Figure("start-up", f"{start_up:.1f} s", "under 5 s", start_up < 5)
    yield Figure("load", f"{beside.pace}, with {len(reviewed)} expert games played and reviewed")
    yield Figure("answers alone", spread(alone.shown))
    quick = percentile(beside.shown, 0.99) < 0.3 and not beside.unanswered
    yield Figure("answers beside the experts", spread(beside.shown), "p99 under 300 ms", quick)
    yield Figure("memory with the worker", f"{megabytes:.0f} MB", "under 250 MB", megabytes < 250)
    yield Figure("moves that medium made for the expert", str(stand_ins), "none", not stand_ins)
    yield Figure("errors logged", str(len(bot.errors)), "none", not bot.errors)


async def _play_and_review(party: Party, options: dict[str, str | int], reviewed: list[Party]) -> None:
    while True:
        await party.start(computer="expert", **options)
        await party.play(think=lambda: THINK_SECONDS)
        if "Review of game" in await party.ask("cribbage review"):
            reviewed.append(party)
