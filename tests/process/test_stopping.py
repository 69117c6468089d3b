"""`make soak` runs the same kills by the hundred."""

import asyncio

from tests.process.audit import audit, shows_newest
from tests.process.kills import FORMATS, Killings, Point
from tests.process.loopback import Failure, Fault, Kind
from tests.process.people import Party
from tests.process.waiting import until


async def test_sigkill_loses_no_accepted_move_and_counts_none_twice(discord, bot):
    killings = Killings(discord, bot, think=lambda: 0.02)
    async with killings.playing(FORMATS[:2]):
        for point in (Point.COMPUTER, Point.DAILY_END, Point.WIN):
            await killings.kill_at(point)
    assert killings.audit(everything=True) > 30


async def test_a_message_posted_just_before_a_kill_is_neither_doubled_nor_left_outdated(discord, bot):
    parties = {kind: Party(discord) for kind in (Kind.FOLLOWUP, Kind.SEND)}
    for kind, party in parties.items():
        unheard = Fault(kind, Failure.ANSWER_DROPPED, {party.guild.id})
        held = [Fault(one, Failure.SLOW, {party.guild.id}, seconds=60) for one in (Kind.SEND, Kind.READ)]
        refused = Fault(Kind.FOLLOWUP, Failure.DROPPED, {party.guild.id})
        discord.rest.faults += [unheard, *(held if kind is Kind.FOLLOWUP else (held[0], refused))]
        await party.start()
        await party.reach_the_play()
        await until(lambda unheard=unheard: unheard.struck, "the first hand's post")
    await bot.kill()
    discord.rest.faults.clear()
    await bot.start()
    for party in parties.values():
        await until(lambda party=party: shows_newest(bot.database, party), party.describe)
        assert len(party.posts) == 2


async def test_sigterm_in_mid_play_exits_cleanly_and_the_games_go_on(discord, bot):
    parties = [Party(discord) for _ in range(3)]
    await asyncio.gather(*(party.start() for party in parties))
    playing = asyncio.gather(*(party.play(lambda party=party: party.deal >= 3) for party in parties))
    await until(lambda: parties[0].deal, "play to begin")
    assert await bot.stop() == 0
    assert not bot.database.with_name("cribbage.db-wal").exists()
    await bot.start()
    await playing
    assert audit(bot.database, parties) > 30
