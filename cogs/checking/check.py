"""`/cribbage-admin check`: does everything that the bot needs of Discord work here?"""

import asyncio

from discord import app_commands

from bot.app import CribbageBot, Interaction
from bot.delivery import rights
from bot.delivery.access import server_of
from bot.delivery.reply import reply
from bot.delivery.screen import Screen
from bot.runtime.durations import MINUTE
from bot.runtime.errors import Refused
from bot.runtime.limits import Throttle
from bot.runtime.tasks import Tasks
from cogs.checking._findings import findings_screen, report
from cogs.checking._trials import Trials

# Trials that take longer are reported as unanswered, and go on to tidy up after themselves.
PATIENCE_SECONDS = 20
CHECKS_AT_ONCE = 5


async def setup(bot: CribbageBot) -> None:
    tasks, throttle = Tasks(), Throttle(bot.services.now, CHECKS_AT_ONCE, MINUTE)

    @app_commands.command(description="Test that everything the bot needs works in this channel")
    async def check(interaction: Interaction) -> None:
        if wait := throttle.charge(server_of(interaction)):
            raise Refused(f"That is many checks at once. Try again in {wait} s.")
        await reply(interaction).private(Screen("Checking. This takes under half a minute."))
        trials = Trials(interaction)
        parts = (trials.saving, trials.channel, trials.dm, trials.calendar)
        if running := [task for part in parts if (task := tasks.spawn(part(), "a self-test"))]:
            await asyncio.wait(running, timeout=PATIENCE_SECONDS)
        findings, pasted = findings_screen(trials, quarantined=bot.sender.quarantined), report(trials)
        await reply(interaction).edit(findings)
        await reply(interaction).private(pasted)

    bot.admin.add(rights.admin, check)
    bot.delivery.on_close.append(tasks.close)
