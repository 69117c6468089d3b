"""Discord's limits on the bot, and the bot's limits on one person."""

import asyncio

import pytest

from bot.rules.events import Played, Shown
from bot.rules.game import after_deal
from bot.tables.ui.calls import call
from tests.process.audit import audit, query, shows_newest, stored_game
from tests.process.bot_process import BotProcess
from tests.process.loopback import LoopbackDiscord
from tests.process.people import Party
from tests.process.waiting import until


@pytest.fixture
async def discord():
    async with LoopbackDiscord(limits=True) as discord:
        yield discord


async def play_to_the_show(party, deal):
    """As fast as can be, and no further than the next hand's first discard."""

    def think():
        return 60 if any(player.at[1] > deal for player in party.players) else 0

    await party.play(lambda: all(player.at[1] > deal for player in party.players), think)


async def test_play_faster_than_a_channel_may_be_edited_is_merged_and_the_newest_wins(discord, bot):
    party = Party(discord)
    await party.start()
    await until(lambda: party.deal, party.describe)
    discord.expire_tokens(party.channel)
    await play_to_the_show(party, 1)
    await until(lambda: shows_newest(bot.database, party), party.describe)
    (table,) = party.posts
    assert "crib** " in table.text, "the first hand's show must stay until play begins"
    assert table.edits < 10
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


async def test_when_the_token_cannot_keep_up_every_card_and_call_still_reaches_the_channel(tmp_path):
    async with LoopbackDiscord() as discord:
        parties = [Party(discord) for _ in range(4)]
        async with BotProcess(discord, tmp_path) as bot:
            await asyncio.gather(*(party.start() for party in parties))
            await asyncio.gather(*(party.reach_the_play() for party in parties))
            await bot.stop()

        async def follow(party):
            edits = party.table.edits
            for deal in (1, 2, 3):
                await play_to_the_show(party, deal)
                await until(lambda: shows_newest(bot.database, party), party.describe)
                for event in after_deal(stored_game(bot.database, party), deal).log:
                    if isinstance(event, Played):
                        assert str(event.card) in party.table.text
                        assert call(event) in party.table.text.lower()
                    elif isinstance(event, Shown):
                        assert f"**{event.score.total}**" in party.table.text
            assert party.table.edits - edits < 3 * 6, "the cards were not merged"

        # The lobbies' tokens are lost, and the bot's own has far too few calls.
        async with BotProcess(discord, tmp_path, CRIBBAGE_RATE_LIMIT="8") as bot:
            await asyncio.gather(*map(follow, parties))
            assert not bot.errors
