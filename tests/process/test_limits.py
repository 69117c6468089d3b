"""Discord's limits on the bot, and the bot's limits on one person."""

import asyncio

import pytest

from bot.rules.events import Played, Shown
from bot.rules.game import after_deal
from bot.tables.ui.calls import call
from tests.process.audit import audit, query, shows_newest, stored_game
from tests.process.bot_process import BotProcess
from tests.process.loopback import LoopbackDiscord
from tests.process.people import Party, hand_of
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


async def test_when_the_token_cannot_keep_up_every_card_and_call_still_reaches_the_channel(tmp_path):
    async with LoopbackDiscord() as discord:
        parties = [Party(discord) for _ in range(4)]
        async with BotProcess(discord, tmp_path) as bot:
            await asyncio.gather(*(party.start() for party in parties))
            await asyncio.gather(*(party.reach_the_play() for party in parties))
            await bot.stop()
        # The lobbies' tokens are lost, and the bot's own has far too few calls.
        async with BotProcess(discord, tmp_path, CRIBBAGE_RATE_LIMIT="8") as bot:
            await asyncio.gather(*(one.play(lambda one=one: one.players[0].at[1] >= 4) for one in parties))
            for party in parties:
                await until(lambda party=party: shows_newest(bot.database, party), party.describe)
            assert not bot.errors
    for party in parties:
        game, hands = stored_game(bot.database, party), party.posts[1:]
        assert [hand_of(post.text)[1] for post in hands] == list(range(1, game.deal + 1))
        for deal, post in enumerate(hands, 1):
            for event in after_deal(game, deal).log:
                if isinstance(event, Played):
                    assert str(event.card) in post.text
                    assert call(event) in post.text.lower()
                elif isinstance(event, Shown):
                    assert f"**{event.score.total}**" in post.text
        assert sum(post.edits for post in hands) < 4 * len(hands), "the cards were not merged"
