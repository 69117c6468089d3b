"""Every reminder is set for the same hour."""

import sqlite3
import time
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from zoneinfo import ZoneInfo

from benchmarks.load.crowd import TAPS_A_HAND, Stretch, playing
from benchmarks.load.figures import Figure, percentile, spread
from benchmarks.load.live import SECONDS_A_TAP, USUAL_PAUSE, seated
from db import dm_permissions
from tests.process.audit import audit
from tests.process.bot_process import BotProcess
from tests.process.loopback import LoopbackDiscord

TABLES = 25
# The tables play alone for this long first, to give figures to compare with.
QUIET_SECONDS = 25
LONGEST_SECONDS = 600


async def reminders(folder: Path, scale: float) -> AsyncIterator[Figure]:
    """10,000 reminders due at once, with 25 live tables and Discord's limits on"""
    async with LoopbackDiscord() as discord:
        tables = await seated(discord, folder, TABLES, TAPS_A_HAND)
        users = [discord.world.add_user(f"Reader {number}") for number in range(round(10_000 * scale))]
        dms = {user.id: discord.world.dm(user) for user in users}
        discord.limits.enforced = True
        bot = BotProcess(discord, folder, CRIBBAGE_PAUSE=USUAL_PAUSE)
        due_at = time.time() + QUIET_SECONDS + 5
        with closing(sqlite3.connect(bot.database)) as db, db:
            # Setting a reminder allows DMs, and stores theirs.
            for user_id in dms:
                dm_permissions.add(db, user_id)
            db.executemany(
                "INSERT INTO direct_channels VALUES (?, ?)", [(key, dm.id) for key, dm in dms.items()]
            )
            db.executemany(
                "INSERT INTO reminders (user_id, hour, zone, due_at) VALUES (?, ?, ?, ?)",
                [(user_id, *_hour_just_begun(due_at), due_at) for user_id in dms],
            )
        async with bot:
            await bot.ready()
            before, during = Stretch(bot, tables), Stretch(bot, tables)
            async with playing(tables, SECONDS_A_TAP):
                await before.last(due_at - time.time() - 1)
                await during.last(
                    0,
                    lambda: all(dm.messages for dm in dms.values()) or time.time() > due_at + LONGEST_SECONDS,
                )
            await during.settle()
            audit(bot.database, tables)
            await bot.stop()
    once, refused = Counter(len(dm.messages) for dm in dms.values())[1], discord.rest.refusals
    yield Figure("load", during.pace)
    yield Figure("sent exactly once", f"{once} of {len(dms)}", "all", once == len(dms))
    for measure, quiet, busy, seconds in (
        ("a tap on its own player's screen", before.shown, during.shown, 0.3),
        ("from a tap to the next player's screen", before.turn_lags, during.turn_lags, 1),
        ("any card in the channel", before.lags, during.lags, 1),
    ):
        yield Figure(f"{measure}, before", spread(quiet))
        yield Figure(measure, spread(busy), f"p99 within {seconds} s", percentile(busy, 0.99) <= seconds)
    yield Figure("429s", str(count := refused["global"] + refused["bucket"]), "none", not count)
    yield Figure("memory", f"{max(during.megabytes):.0f} MB")
    yield Figure("errors logged", str(len(bot.errors)), "none", not bot.errors)


def _hour_just_begun(moment: float) -> tuple[int, str]:
    """An hour and a zone whose clocks are in its first half, so that no reminder becomes too late to send."""
    zone = "UTC" if datetime.fromtimestamp(moment, UTC).minute < 30 else "Asia/Kolkata"
    return datetime.fromtimestamp(moment, ZoneInfo(zone)).hour, zone
