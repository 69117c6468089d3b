"""The place where a game is played changes under it."""

import asyncio

from tests.process.audit import audit, query, shows_newest
from tests.process.people import Party
from tests.process.waiting import until


async def under_way(discord, **settings):
    party = Party(discord)
    if settings:
        await party.ask("cribbage-admin settings", **settings)
    await party.start()
    await party.reach_the_play()
    await until(lambda: "Starter" in party.table.text, party.describe)
    return party


async def test_a_game_revives_its_archived_thread_and_leaves_a_locked_or_deleted_one(discord, bot):
    archived, locked, deleted = parties = await asyncio.gather(
        *(under_way(discord, threads=True) for _ in range(3))
    )
    discord.set_thread(archived.thread, archived=True)
    discord.set_thread(locked.thread, archived=True, locked=True)
    discord.delete_channel(deleted.thread)
    for party in parties:
        await party.play(lambda party=party: party.deal >= 2)
        await until(lambda party=party: shows_newest(bot.database, party), party.describe)
    assert [party.table.channel for party in parties] == [archived.thread, locked.channel, deleted.channel]
    audit(bot.database, parties)


async def test_a_lost_permission_is_named_and_play_goes_on_by_dm(discord, bot):
    for flag, name in (
        ("view_channel", "View Channel"),
        ("attach_files", "Attach Files"),
    ):
        party, refusals = await under_way(discord), discord.rest.refusals.total()
        ann = party.players[0]
        discord.expire_tokens(party.channel)
        discord.set_permissions(party.channel, **{flag: False})
        await party.play(lambda ann=ann: ann.at[1] >= 2 and "I cannot show the table" in ann.hand.text)
        assert name in ann.hand.text
        # Each refusal counts towards a ban of the bot's address.
        assert discord.rest.refusals.total() - refusals <= 3
        discord.set_permissions(party.channel, **{flag: True})
        await until(lambda party=party: shows_newest(bot.database, party), party.describe)
        await until(lambda ann=ann: "I cannot show the table" not in ann.hand.text, party.describe)
        audit(bot.database, [party])


async def test_a_game_closes_with_a_message_when_the_bot_is_removed_even_while_it_is_down(discord, bot):
    seen, unseen = await asyncio.gather(under_way(discord), under_way(discord))
    discord.remove_bot(seen.guild)
    await until(lambda: all("no winner" in player.hand.text for player in seen.players), seen.describe)
    await bot.kill()
    discord.remove_bot(unseen.guild)
    await bot.start()
    await until(lambda: all("no winner" in player.hand.text for player in unseen.players), unseen.describe)
    assert query(bot.database, "SELECT count(*) FROM ratings") == [(0,)]
    audit(bot.database, [seen, unseen])
