"""Bad answers, bad connections and dead tokens."""

import asyncio
from itertools import product

from tests.process.audit import audit, shows_newest
from tests.process.failures import KINDS, play_through
from tests.process.loopback import Failure
from tests.process.people import Party
from tests.process.waiting import until

PAST_THE_DEADLINE = 3.5


async def test_every_failure_on_every_kind_of_call_leaves_the_table_going(discord, bot):
    room = asyncio.Semaphore(20)

    async def strike(kind, failure):
        async with room:
            return await play_through(
                discord, bot, kind, failure, PAST_THE_DEADLINE if failure is Failure.SLOW else 0.05
            )

    audit(bot.database, await asyncio.gather(*(strike(*case) for case in product(KINDS, Failure))))


async def test_play_goes_on_after_the_gateway_resumes_or_identifies_again(discord, bot):
    gateway, party = discord.gateway, Party(discord)
    await party.start()
    leader = await party.reach_the_play()
    gateway.cut()
    missed = leader.press(leader.hand, leader.cards[0])
    await until(lambda: missed.interaction.attempted, "the tap made while the bot was cut off")
    gateway.ask_to_reconnect()
    await party.play(lambda: party.deal >= 2)
    assert (gateway.resumed, gateway.identified) == (2, 1)
    gateway.invalidate()
    await party.play(lambda reached=party.deal: party.deal > reached)
    assert gateway.identified == 2
    audit(bot.database, [party])


async def test_dead_tokens_and_old_messages_give_way_to_the_bot_token_and_a_new_copy(discord, bot):
    party = Party(discord)
    await party.start()
    await party.reach_the_play()
    discord.world.skip(16 * 60)
    await party.play(lambda: party.deal >= 2)
    assert 1 <= discord.rest.refusals[50027] <= 3
    discord.world.skip(3600)
    await party.play(lambda: party.deal >= 3)
    await until(lambda: shows_newest(bot.database, party), party.describe)
    audit(bot.database, [party])
