"""One person, and then one server, send far more than their share."""

import asyncio
import random
from collections.abc import AsyncIterator
from pathlib import Path

from benchmarks.load.crowd import TAPS_A_HAND, Stretch, playing
from benchmarks.load.figures import Figure, percentile, spread
from benchmarks.load.live import SECONDS_A_TAP, USUAL_PAUSE, seated
from tests.process.audit import audit
from tests.process.bot_process import BotProcess
from tests.process.loopback import Interaction, LoopbackDiscord, User
from tests.process.people import Party

TABLES, SECONDS = 100, 40
# Each flood's name, its number of accounts, and its requests a second.
FLOODS = (("nobody", 1, 0), ("one person", 1, 50), ("one server", 100, 120))
_REFUSAL = "and try again"


async def flood(folder: Path, scale: float) -> AsyncIterator[Figure]:
    """100 tables and someone who asks the coach, beside a flood of commands, lobbies, files and questions"""
    async with LoopbackDiscord() as discord:
        tables = await seated(discord, folder, round(TABLES * scale), TAPS_A_HAND)
        learner, flooded = Party(discord, 1), Party(discord)
        async with BotProcess(discord, folder, CRIBBAGE_PAUSE=USUAL_PAUSE) as bot:
            await flooded.start(target=61)
            await flooded.play()
            await flooded.ask("cribbage advise", cards=_hand())
            results = []
            async with playing(tables, SECONDS_A_TAP):
                for name, accounts, rate in FLOODS:
                    users = [discord.world.add_user("Flo") for _ in range(accounts)]
                    stretch, sent, asked = Stretch(bot, tables), list[Interaction](), list[Interaction]()
                    async with asyncio.TaskGroup() as group:
                        senders = [
                            group.create_task(_send(users, flooded, len(tables) + 1, rate, sent)),
                            group.create_task(_ask_the_coach(learner, asked)),
                        ]
                        await stretch.last(SECONDS)
                        for sender in senders:
                            sender.cancel()
                    results.append((name, stretch, sent, asked))
            await results[-1][1].settle()
            audit(bot.database, tables)
    for name, stretch, sent, asked in results:
        yield Figure(f"{name} floods", f"{len(sent) / SECONDS:.0f} requests a second, beside {stretch.pace}")
        quick = percentile(stretch.shown, 0.99) < 0.3 and not stretch.unanswered
        yield Figure("  others' taps", spread(stretch.shown), "p99 under 300 ms", quick)
        waits = [question.shown for question in asked if question.shown is not None]
        yield Figure("  another's questions", spread(waits), "all under 3 s", max(waits) < 3)
        if refused := [request.shown or 0 for request in sent if _REFUSAL in request.text]:
            quick = percentile(refused, 0.99) < 0.3
            yield Figure(
                f"  {len(refused)} of {len(sent)} refused", spread(refused), "p99 under 300 ms", quick
            )
    yield Figure("errors logged", str(len(bot.errors)), "none", not bot.errors)


def _hand() -> str:
    return " ".join(random.sample([rank + suit for rank in "A23456789TJQK" for suit in "cdhs"], 6))


async def _send(users: list[User], at: Party, game_id: int, rate: int, sent: list[Interaction]) -> None:
    """Until cancelled, in the channel of a party that has finished this game."""
    discord = at.discord
    began = discord.world.now()
    while True:
        while len(sent) < rate * (discord.world.now() - began):
            command, options = random.choice(
                [
                    ("advise", {"cards": _hand()}),
                    ("start", {"pace": "relaxed"}),
                    ("export", {"game": game_id}),
                    ("help", {}),
                ]
            )
            sent.append(discord.command(random.choice(users), at.channel, f"cribbage {command}", **options))
        await asyncio.sleep(0.02)


async def _ask_the_coach(learner: Party, asked: list[Interaction]) -> None:
    while True:
        asked.append(learner.command("cribbage advise", cards=_hand()))
        await asyncio.sleep(3)
