"""A game goes on at once when Discord will give it no DM or no thread."""

import pytest

from tests.process.audit import audit, shows_newest
from tests.process.loopback import Failure, Fault, Kind
from tests.process.people import Party
from tests.process.waiting import until


async def in_a_thread(discord):
    party = Party(discord)
    await party.ask("cribbage-admin settings", threads=True)
    await party.start()
    return party


async def test_with_no_dms_a_hand_is_played_from_the_channel(discord, bot):
    discord.channels.dms_too_fast = 100
    party = Party(discord)
    await party.start()
    await until(lambda: sum(post.text.startswith("<@") for post in party.posts) == 2, party.describe)
    await party.play(lambda: party.deal >= 2)
    assert not any(player.dm.messages for player in party.players)
    assert discord.rest.refusals[40003] <= 2
    audit(bot.database, [party])


async def test_players_are_added_to_their_thread_and_a_game_past_the_limit_stays_in_its_channel(discord, bot):
    discord.limits.buckets[Kind.OPEN_THREAD] = (1, 300.0)
    first = await in_a_thread(discord)
    await until(lambda: first.thread and len(first.thread.members) >= 2, first.describe)
    assert {player.user.id for player in first.players} <= set(first.thread.members)

    second = Party(discord, channel=first.channel)
    await second.start()
    await second.play(lambda: second.deal >= 2)
    assert second.table.channel is second.channel


@pytest.mark.parametrize("failure", [Failure.SLOW, Failure.UNAVAILABLE])
async def test_no_table_waits_for_a_thread_and_one_that_comes_late_is_used(discord, bot, failure):
    discord.rest.faults.append(
        Fault(Kind.OPEN_THREAD, failure, times=1 if failure is Failure.SLOW else 2, seconds=2)
    )
    party = await in_a_thread(discord)
    await until(lambda: party.deal, party.describe)
    assert (party.thread, party.table.channel) == (None, party.channel)
    await until(lambda: party.table.channel is party.thread, party.describe)
    await until(lambda: len(party.channel.public) == 1, "the hand in the channel to go")
    await party.play(lambda: party.deal >= 2)
    await until(lambda: shows_newest(bot.database, party), party.describe)
