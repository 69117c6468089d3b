"""Discord's limits on the bot, and the bot's limits on one person."""

import pytest

from tests.process.audit import audit, query, shows_newest
from tests.process.loopback import LoopbackDiscord
from tests.process.people import Party
from tests.process.waiting import until


@pytest.fixture
async def discord():
    async with LoopbackDiscord(limits=True) as discord:
        yield discord


async def test_play_faster_than_a_channel_may_be_edited_is_merged_and_the_newest_wins(discord, bot):
    party = Party(discord)
    await party.start()
    await until(lambda: party.deal, party.describe)
    discord.expire_tokens(party.channel)
    await party.play(lambda: party.players[0].at[1] >= 2)
    await until(lambda: shows_newest(bot.database, party), party.describe)
    assert "crib** " in party.posts[1].text, "the first hand's message must end as the record of its show"
    assert party.posts[1].edits < 8
    assert discord.rest.refusals == {50027: 1}
    audit(bot.database, [party])


async def test_a_flood_of_commands_and_lobbies_is_slowed_while_another_table_plays(discord, bot):
    party, flooder = Party(discord), discord.world.add_user("Flo")
    guild = discord.add_guild()
    channels = [discord.world.add_channel(guild) for _ in range(300)]
    flood = [discord.command(flooder, channel, "cribbage start") for channel in channels]
    await party.start()
    await party.play(lambda: party.players[0].at[1] >= 2)
    await until(lambda: sum("too many requests" in one.text for one in flood), "the flood to be refused")
    assert 1 <= query(bot.database, "SELECT count(*) FROM games WHERE guild_id = ?", guild.id)[0][0] <= 10
    audit(bot.database, [party])
