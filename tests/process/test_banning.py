"""The command line beside the running bot."""

import asyncio

from tests.ops.console import cribbage_bot
from tests.process.people import Party
from tests.process.waiting import until


async def test_a_ban_takes_hold_while_the_bot_runs(discord, bot, tmp_path):
    party = Party(discord)
    await party.start()
    done = await asyncio.to_thread(cribbage_bot, tmp_path, "ban", str(party.players[1].user.id))
    assert done.returncode == 0, done.stderr
    await until(lambda: party.finished, "the banned player's game to end")
    assert "banned you" in await party.ask("cribbage help", by=party.players[1])
