"""What a move costs: in CPU beside a bare client, and in calls on the bot's token."""

import asyncio
import json
import sys
import time
from collections import Counter
from collections.abc import AsyncIterator
from pathlib import Path
from typing import NamedTuple

from benchmarks.load.crowd import Table
from benchmarks.load.figures import Figure
from tests.process.audit import audit, query
from tests.process.bot_process import BotProcess
from tests.process.loopback import Interaction, Kind, LoopbackDiscord, Message
from tests.process.loopback.rest import Call
from tests.process.loopback.world import Json
from tests.process.waiting import until

TABLES = 10
# Long enough that no two edits merge, so each move costs what it would with people playing.
THINK_SECONDS = 0.2
PAUSE = "0.1"


class Step(NamedTuple):
    """An interaction, and every call for its table from its answer until the next one's."""

    table: Table
    interaction: Interaction
    pressed: list[Json]
    calls: list[Call]


async def cost(folder: Path, scale: float) -> AsyncIterator[Figure]:
    """Whole two-player games by DM, then a bare client making the same calls at the same times"""
    async with LoopbackDiscord() as discord:
        tables = [Table(discord) for _ in range(max(1, round(TABLES * scale)))]
        steps = _record(discord, tables)
        async with BotProcess(discord, folder, CRIBBAGE_PAUSE=PAUSE) as bot:
            await bot.ready()
            calls, ours = discord.rest.bot_token_calls, bot.cpu_seconds()
            await asyncio.gather(*(_play(table, n / len(tables)) for n, table in enumerate(tables)))
            ours, calls = bot.cpu_seconds() - ours, discord.rest.bot_token_calls - calls
        discord.rest.watchers.clear()
        moves = audit(bot.database, tables)
        bare = await _replay(discord, folder, steps)
    cards = sum(events.count('"played"') for (events,) in query(bot.database, "SELECT events FROM moves"))
    yield Figure("moves a second of CPU", f"the bot {moves / ours:.0f}, the bare client {moves / bare:.0f}")
    yield Figure("ratio", f"{bare / ours:.2f}", "0.4 or more, aiming for 0.7", bare / ours >= 0.4)
    yield Figure(
        "bot-token calls a card",
        f"{calls / cards:.2f} over {cards} cards",
        "1.5 or fewer",
        calls <= 1.5 * cards,
    )


async def _play(table: Table, wait: float) -> None:
    await asyncio.sleep(wait)
    await table.start()
    await table.play(think=lambda: THINK_SECONDS)


def _record(discord: LoopbackDiscord, tables: list[Table]) -> list[Step]:
    steps: list[Step] = []
    latest: dict[Table, Step] = {}
    owners = {owner_id: table for table in tables for owner_id in table.ids}

    def note(call: Call) -> None:
        if (table := owners.get(call.owner_id)) is None:
            return
        if call.kind is Kind.CALLBACK:
            interaction = discord.interactions.by_token[call.path[0]]
            pressed = interaction.pressed.components if interaction.pressed else []
            latest[table] = Step(table, interaction, pressed, [])
            steps.append(latest[table])
        latest[table].calls.append(call)

    discord.rest.watchers.append(note)
    return steps


async def _replay(discord: LoopbackDiscord, folder: Path, steps: list[Step]) -> float:
    """The bare client's CPU seconds."""
    script = folder / "script.json"
    script.write_text(json.dumps([_scripted(step) for step in steps]))
    expected = Counter(call.kind for step in steps for call in step.calls)
    made: Counter[Kind] = Counter()
    command = (sys.executable, "-P", str(Path(__file__).with_name("bare.py")), str(script))
    async with BotProcess(discord, folder, command) as bare:
        discord.rest.watchers.append(lambda call: made.update([call.kind]))
        cpu, shift = bare.cpu_seconds(), time.monotonic() - steps[0].interaction.sent_at
        for number, (_, first, pressed, _) in sorted(
            enumerate(steps), key=lambda one: one[1].interaction.sent_at
        ):
            await asyncio.sleep(first.sent_at + shift - time.monotonic())
            message = Message(discord.world.new_id(), first.channel, discord.world.now(), components=pressed)
            first.channel.messages[message.id] = message
            discord.press(first.user, message, str(number))
        await until(lambda: made == expected, lambda: f"the calls {expected - made}: {bare.log}")
        return bare.cpu_seconds() - cpu


def _scripted(step: Step) -> Json:
    calls = [
        {
            "kind": call.kind,
            "type": call.body.json.get("type"),
            "components": call.body.json.get("data", call.body.json).get("components", []),
            "files": call.body.files,
        }
        for call in step.calls
    ]
    return {"channel": step.table.channel.id, "message": step.table.posts[0].id, "calls": calls}
