"""Moving a table to the bottom of its channel, through kills, and where only tokens reach."""

import signal

import pytest

from tests.process.audit import audit, query, shows_newest
from tests.process.loopback import Failure, Fault, Kind
from tests.process.people import Party, offered
from tests.process.waiting import until

# The call at which the bot dies, and whether Discord has carried it out.
KILLS = [
    (kind, failure)
    for kind in (Kind.SEND, Kind.DELETE)
    for failure in (Failure.DROPPED, Failure.ANSWER_DROPPED)
]


async def one_live_table(bot, party):
    await until(lambda: len(party.posts) == 1 and shows_newest(bot.database, party), party.describe)
    await until(
        lambda: not query(bot.database, "SELECT 1 FROM messages WHERE moving_after OR replaces"),
        "the move to be saved",
    )
    return party.posts[0]


async def test_a_kill_at_any_step_of_a_move_leaves_one_live_table(discord, bot):
    party = Party(discord)
    await party.start()
    for kind, failure in KILLS:
        await party.reach_the_play()
        for _ in range(120):
            discord.channels.say(party.players[0].user, party.channel)
        kill = Fault(kind, failure, {party.guild.id}, then=lambda: bot.send_signal(signal.SIGKILL))
        discord.rest.faults.append(kill)
        await party.play(lambda kill=kill: kill.struck)
        await bot.kill()
        # Down for longer than Discord remembers a nonce.
        discord.world.skip(10 * 60)
        await bot.start()
        assert (await one_live_table(bot, party)).id == party.channel.last_message_id
    audit(bot.database, [party])


async def test_where_the_channel_cannot_be_read_a_quick_restart_still_leaves_one_table(discord, bot):
    party = Party(discord)
    discord.set_permissions(party.channel, read_message_history=False)
    await party.start()
    await party.reach_the_play()
    discord.channels.say(party.players[0].user, party.channel)
    kill = Fault(
        Kind.SEND, Failure.ANSWER_DROPPED, {party.guild.id}, then=lambda: bot.send_signal(signal.SIGKILL)
    )
    discord.rest.faults.append(kill)
    await party.play(lambda: kill.struck)
    await bot.kill()
    await bot.start()
    assert (await one_live_table(bot, party)).silent


@pytest.mark.parametrize("talk", [False, True])
async def test_between_friends_a_game_is_one_message_that_moves_only_after_talk(discord, bot, talk):
    friends = [discord.world.add_user(name) for name in ("Ann", "Ben")]
    party = Party(discord, channel=discord.world.add_conversation(*friends))
    await party.start()
    await party.reach_the_play()
    (lobby,) = party.posts
    if talk:
        discord.channels.say(friends[0], party.channel)
    await party.play(lambda: party.deal >= 2)
    await party.reach_the_play()
    table = await one_live_table(bot, party)
    assert (table is not lobby) == talk
    # Another table's lobby is the bot's own message, and is no talk.
    await party.ask("cribbage start", pace="relaxed")
    await party.play(lambda: party.players[0].at[1] >= 3 and not offered(party.players[0].hand, "pick"))
    assert party.posts[0] is table
