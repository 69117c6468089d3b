"""Events on the real process."""

import asyncio
import random
import time
from collections.abc import AsyncIterator
from pathlib import Path

from benchmarks.load.figures import Figure, spread
from benchmarks.load.live import SECONDS_A_TAP, USUAL_PAUSE
from tests.process.bot_process import BotProcess
from tests.process.event_kills import Members, audit_events
from tests.process.loopback import Kind, LoopbackDiscord
from tests.process.people import Player
from tests.process.waiting import until

PLAYERS = 64
GAMES = 2
LONGEST_SECONDS = 1200


async def night(folder: Path, scale: float) -> AsyncIterator[Figure]:
    """A night of 64 players, two games each to 61, with Discord's limits on"""
    async with LoopbackDiscord(limits=True) as discord:
        members = Members(discord, 2 * round(PLAYERS / 2 * scale))
        async with BotProcess(discord, folder, CRIBBAGE_PAUSE=USUAL_PAUSE) as bot:
            await bot.ready()
            await members.enter(games=GAMES, target=61)
            # DMs are opened slowly, from the moment that people join.
            opened = discord.rest.calls
            await until(lambda: opened[Kind.OPEN_DM] >= len(members.players), "their DMs", LONGEST_SECONDS)
            began = time.monotonic()
            await members.command("start")

            async def dealt(player: Player) -> float:
                await until(lambda: player.cards, "a first hand")
                return time.monotonic() - began

            waits = await asyncio.gather(*map(dealt, members.players))
            yield Figure("first hands", spread(waits), "all within 10 s", max(waits) <= 10)
            async with members.playing(lambda: random.uniform(0.5, 1.5) * SECONDS_A_TAP):
                await until(lambda: members.podiums, "the podium", LONGEST_SECONDS)
            games, megabytes = audit_events(bot), bot.megabytes()
            await bot.stop()
    wanted, posts, refused = (
        len(members.players) * GAMES // 2,
        len(members.channel.public),
        discord.rest.refusals,
    )
    yield Figure("games counted once", str(games), str(wanted), games == wanted)
    yield Figure("429s", str(dict(refused)), "none", not refused.total())
    yield Figure("messages in the channel", str(posts), "at most 4", posts <= 4)
    yield Figure("memory", f"{megabytes:.0f} MB")
    yield Figure("errors logged", str(len(bot.errors)), "none", not bot.errors)
