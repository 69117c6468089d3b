"""Drills beside live tables, and a backlog of games to review."""

import asyncio
import random
import sqlite3
import time
from collections.abc import AsyncIterator
from contextlib import closing
from pathlib import Path
from statistics import median

from benchmarks.load.crowd import TAPS_A_HAND, Stretch, Table, playing
from benchmarks.load.figures import Figure, percentile, spread
from benchmarks.load.live import SECONDS_A_TAP, USUAL_PAUSE, seated
from benchmarks.load.stored import multiply
from tests.process.bot_process import BotProcess
from tests.process.loopback import Interaction, LoopbackDiscord, Message
from tests.process.people import Party, offered
from tests.process.waiting import until

TABLES, LEARNERS, BACKLOG = 100, 12, 10_000
KINDS = ("discard", "count", "mistakes")
THINK_SECONDS = 1.5
# How far a figure may be above the one with no backlog and still count as the same.
TOLERANCE = 1.15


class Learner(Party):
    """Someone who answers at random, and notes how long each question takes to appear."""

    def __init__(self, discord: LoopbackDiscord, kind: str) -> None:
        super().__init__(discord, 1)
        self.kind = kind
        self.waits: list[float] = []
        self._panel: Message | None = None
        self.channel.watchers.append(self._see)

    async def begin(self) -> None:
        await self._wait_for(self.command("cribbage practice", kind=self.kind))

    async def practise(self) -> None:
        """Until cancelled, or until no mistakes are left."""
        await self.begin()
        while True:
            await asyncio.sleep(THINK_SECONDS * random.uniform(0.5, 1.5))
            panel = self._panel
            assert panel
            if not (buttons := offered(panel, "drill-tap", "drill-done") or offered(panel, "drill-next")[:1]):
                return
            button = random.choice([buttons[0], buttons[-1]] if self.kind == "count" else buttons)
            pressed = self.discord.press(self.players[0].user, panel, button.custom_id)
            await self._wait_for(pressed, question=button.label == "Next")

    async def _wait_for(self, interaction: Interaction, *, question: bool = True) -> None:
        await until(lambda: interaction.shown is not None, "a drill's answer")
        if question and interaction.shown is not None:
            self.waits.append(interaction.shown)

    def _see(self, message: Message) -> None:
        if message.only_for and offered(message, "drill-tap", "drill-next"):
            self._panel = message


async def questions(folder: Path, scale: float) -> AsyncIterator[Figure]:
    """100 tables, and 12 people who practise"""
    async with LoopbackDiscord() as discord:
        tables = await seated(discord, folder, round(TABLES * scale), TAPS_A_HAND)
        learners = [Learner(discord, KINDS[n % len(KINDS)]) for n in range(max(round(LEARNERS * scale), 3))]
        async with BotProcess(discord, folder) as bot:
            # A database that has been in use: their games are reviewed, and there are discards in stock.
            for learner in learners:
                if learner.kind == "mistakes":
                    await learner.start(computer="easy")
                    await learner.play()
                await learner.begin()
            await until(lambda: _count(bot, "drill_puzzles") >= 10, "the stock of discards")
            await bot.stop()
        firsts = {learner.kind: learner.waits[0] for learner in reversed(learners)}
        for learner in learners:
            learner.waits.clear()
        async with BotProcess(discord, folder, CRIBBAGE_PAUSE=USUAL_PAUSE) as bot:
            stretch = Stretch(bot, tables)
            await bot.ready()
            async with playing(tables, SECONDS_A_TAP), asyncio.TaskGroup() as group:
                tasks = [group.create_task(learner.practise()) for learner in learners]
                await stretch.last(120 * scale)
                for task in tasks:
                    task.cancel()
            await stretch.settle()
    waits = [wait for learner in learners for wait in learner.waits]
    yield Figure("load", stretch.pace)
    yield Figure(f"{len(waits)} questions", spread(waits), "p99 under 300 ms", percentile(waits, 0.99) < 0.3)
    for kind in KINDS:
        yield Figure(
            f"  {kind}", spread([wait for one in learners if one.kind == kind for wait in one.waits])
        )
    yield Figure("a new database's first discard", f"{firsts['discard']:.1f} s")
    yield Figure("a mistake from a game not yet reviewed", f"{firsts['mistakes']:.1f} s")
    yield Figure("moves at the tables", spread(stretch.shown))
    yield Figure("errors logged", str(len(bot.errors)), "none", not bot.errors)


async def backlog(folder: Path, scale: float) -> AsyncIterator[Figure]:
    """100 tables, first alone and then with 10,000 games waiting for review"""
    async with LoopbackDiscord() as discord:
        async with BotProcess(discord, folder) as bot:
            original = Party(discord)
            await original.start()
            await original.play()
            await bot.stop()
        _execute(bot, "DELETE FROM reviews_due")
        tables = await seated(discord, folder, round(TABLES * scale), TAPS_A_HAND)
        bot = BotProcess(discord, folder, CRIBBAGE_PAUSE=USUAL_PAUSE)
        alone, megabytes_alone = await _stretch(bot, tables, scale)
        multiply(bot.database, [1], BACKLOG - 1)
        _execute(bot, "INSERT OR IGNORE INTO reviews_due SELECT id, 0 FROM games WHERE status = 'finished'")
        queued, began = _count(bot, "reviews_due"), time.monotonic()
        beside, megabytes = await _stretch(bot, tables, scale)
        seconds, reviewed = time.monotonic() - began, queued - _count(bot, "reviews_due")
    yield Figure("reviewed", f"{reviewed} of {queued:,} games in {seconds:.0f} s", "some", reviewed > 0)
    yield Figure("answers alone", spread(alone.shown))
    # A few milliseconds are within the noise of two runs.
    same = median(beside.shown) <= TOLERANCE * median(alone.shown) + 0.002
    quick = percentile(beside.shown, 0.99) < 0.3 and not beside.unanswered
    yield Figure(
        "answers with the backlog", spread(beside.shown), "the same median, p99 under 300 ms", same and quick
    )
    level = megabytes <= TOLERANCE * megabytes_alone
    yield Figure(
        "the bot's memory", f"{megabytes:.0f} MB, and {megabytes_alone:.0f} MB alone", "the same", level
    )
    yield Figure(
        "with the worker", f"{max(beside.megabytes):.0f} MB", "under 250 MB", max(beside.megabytes) < 250
    )
    yield Figure("errors logged", str(len(bot.errors)), "none", not bot.errors)


async def _stretch(bot: BotProcess, tables: list[Table], scale: float) -> tuple[Stretch, float]:
    """A stretch of play from a cold start, and the megabytes of the bot's own process at its end."""
    async with bot:
        stretch = Stretch(bot, tables)
        await bot.ready()
        async with playing(tables, SECONDS_A_TAP):
            await stretch.last(60 * scale)
        await stretch.settle()
        megabytes = bot.system.memory_info().rss / 1e6
        await bot.stop()
    return stretch, megabytes


def _execute(bot: BotProcess, sql: str) -> list[tuple[int]]:
    with closing(sqlite3.connect(bot.database)) as db, db:
        return db.execute(sql).fetchall()


def _count(bot: BotProcess, table: str) -> int:
    return _execute(bot, f"SELECT count(*) FROM {table}")[0][0]
