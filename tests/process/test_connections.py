"""Bad answers, bad connections and dead tokens."""

import asyncio
from itertools import product

from tests.process.audit import audit, shows_newest
from tests.process.loopback import Failure, Fault, Kind
from tests.process.people import Party, hand_of
from tests.process.waiting import until

KINDS = (
    Kind.CALLBACK,
    Kind.TOKEN_EDIT,
    Kind.FOLLOWUP,
    Kind.SEND,
    Kind.EDIT,
    Kind.DELETE,
    Kind.OPEN_DM,
    Kind.OPEN_THREAD,
)
PAST_THE_DEADLINE = 3.5


async def test_every_failure_on_every_kind_of_call_leaves_the_table_going(discord, bot):
    room = asyncio.Semaphore(20)

    async def play_through(kind, failure):
        party = Party(discord)
        seconds = PAST_THE_DEADLINE if failure is Failure.SLOW else 0.05
        faults = [Fault(kind, failure, party.ids, seconds=seconds)]
        async with room:
            if kind is Kind.OPEN_THREAD:
                await party.ask("cribbage-admin settings", threads=True)
            if kind in (Kind.CALLBACK, Kind.TOKEN_EDIT, Kind.SEND):
                # The first of these calls is for the lobby, and a later one for the play.
                faults.append(Fault(kind, failure, party.ids, after=2, seconds=seconds))
            discord.rest.faults += faults
            await party.start()
            if kind is Kind.DELETE:
                await until(lambda: party.deal, party.describe)
                await party.ask("cribbage board")
            await party.play(
                lambda: all(fault.struck for fault in faults) and any(p.taps for p in party.players)
            )
        await until(lambda: shows_newest(bot.database, party), party.describe)
        await until(lambda: any(player.cards for player in party.players), party.describe)
        if kind is Kind.OPEN_THREAD:
            assert party.table.channel is party.thread, failure
        # A followup takes no nonce, so one whose answer is lost is sent again.
        if kind is not Kind.DELETE and (kind, failure) != (Kind.FOLLOWUP, Failure.ANSWER_DROPPED):
            for posts in (party.posts, *(player.dm.public for player in party.players)):
                hands = [hand for post in posts if (hand := hand_of(post.text))]
                assert len(hands) == len(set(hands)), f"{failure} on {kind} doubled a message"
        return party

    parties = await asyncio.gather(*(play_through(*case) for case in product(KINDS, Failure)))
    audit(bot.database, parties)


async def test_play_goes_on_after_the_gateway_resumes_or_identifies_again(discord, bot):
    gateway, party = discord.gateway, Party(discord)
    await party.start()
    leader = await party.reach_the_play()
    gateway.cut()
    missed = leader.press(leader.hand, leader.cards[0])
    await until(lambda: missed.interaction.attempted, "the tap made while the bot was cut off")
    gateway.ask_to_reconnect()
    await party.play(lambda: party.deal == 2)
    assert (gateway.resumed, gateway.identified) == (2, 1)
    gateway.invalidate()
    await party.play(lambda: party.deal == 3)
    assert gateway.identified == 2
    audit(bot.database, [party])


async def test_dead_tokens_and_old_messages_give_way_to_the_bot_token_and_new_posts(discord, bot):
    party = Party(discord)
    await party.start()
    await party.reach_the_play()
    discord.world.skip(16 * 60)
    await party.play(lambda: party.deal == 2)
    assert 1 <= discord.rest.refusals[50027] <= 3
    discord.world.skip(3600)
    await party.play(lambda: party.deal == 3)
    await until(lambda: shows_newest(bot.database, party), party.describe)
    audit(bot.database, [party])
