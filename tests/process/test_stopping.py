"""`make soak` runs the same kills by the hundred."""

import asyncio

from tests.process.audit import audit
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


async def test_a_dm_sent_just_before_a_kill_is_neither_doubled_nor_left_outdated(discord, bot):
    party = Party(discord)
    ann = party.players[0]
    unheard = Fault(Kind.SEND, Failure.ANSWER_DROPPED, {ann.user.id})
    held = [Fault(kind, Failure.SLOW, {ann.user.id}, seconds=60) for kind in (Kind.SEND, Kind.READ)]
    discord.rest.faults += [unheard, *held]
    await party.start()
    await until(lambda: unheard.struck, "the first hand's DM")
    await bot.kill()
    discord.rest.faults.clear()
    await bot.start()
    await party.reach_the_play()
    # A tap that comes before the DM is found again is answered with a panel, so `ann.hand` may be that.
    await until(lambda: "Starter" in ann.dm.public[0].text, party.describe)
    assert len(ann.dm.public) == 1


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
