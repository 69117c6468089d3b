"""Taps sent in one instant, so that the bot has them all before it has saved any."""

import asyncio
import sys

import pytest

from tests.process.audit import audit, query, shows_newest
from tests.process.people import Party, offered
from tests.process.waiting import until

ALWAYS_BEHIND = """
import sys, bot.cli, bot.tables.ui.display.queue as queue
queue.BEHIND_TABLES, queue.HOLD_SECONDS = -1, 1
sys.exit(bot.cli.main())
"""


async def outcomes(interactions):
    await until(
        lambda: all(one.written or (one.attempted and one.took is None) for one in interactions), "answers"
    )
    return [one.text for one in interactions]


def stored(bot, party, event):
    moves = query(
        bot.database, "SELECT events FROM moves JOIN games ON id = game_id WHERE guild_id = ?", party.guild.id
    )
    return sum(events.count(f'"t":"{event}"') for (events,) in moves)


async def test_four_discards_at_once_all_count_and_of_many_taps_on_a_turn_only_one(discord, bot):
    party = Party(discord, 4)
    await party.start(players=4)
    await until(lambda: all(player.cards for player in party.players), party.describe)
    taps = [player.press(player.hand, player.cards[0]) for player in party.players]
    assert not any("⚠️" in text for text in await outcomes([tap.interaction for tap in taps]))
    assert (stored(bot, party, "discarded"), stored(bot, party, "turned")) == (4, 1)

    leader = await party.reach_the_play()
    taps = [leader.press(leader.hand, card) for card in leader.cards * 2]
    await outcomes([tap.interaction for tap in taps])
    assert stored(bot, party, "played") == 1
    await until(lambda: shows_newest(bot.database, party) and not leader.cards, party.describe)
    await party.play(lambda: party.deal >= 2)
    audit(bot.database, [party])


async def test_one_person_gets_the_last_seat_and_nobody_gets_two(discord, bot):
    party = Party(discord, 4)
    lobby = await party.open()
    (join,) = offered(lobby, "join")
    told = await outcomes(
        [discord.press(rival.user, lobby, join.custom_id) for rival in party.players[1:] * 2]
    )
    await until(lambda: party.deal >= 1, party.describe)
    assert query(bot.database, "SELECT count(*) FROM seats") == [(2,)]
    assert stored(bot, party, "dealt") == 1
    assert sum(bool(text) and not text.startswith("## Cribbage") for text in told) >= 3

    eager = Party(discord, 1)
    await outcomes([eager.command("cribbage start") for _ in range(5)])
    await until(lambda: eager.posts, eager.describe)
    assert query(bot.database, "SELECT count(*) FROM games WHERE guild_id = ?", eager.guild.id) == [(1,)]


@pytest.mark.parametrize("bot", [(sys.executable, "-c", ALWAYS_BEHIND, "run")], indirect=True)
async def test_in_a_rush_play_never_waits_for_a_detail_and_the_details_follow(discord, bot):
    parties = [Party(discord, people) for people in (2, 2, 2, 3, 4)]
    await asyncio.gather(*(party.start(players=len(party.players)) for party in parties))
    await asyncio.gather(*(one.play(lambda one=one: one.players[0].at[1] >= 3) for one in parties))
    await asyncio.gather(*(party.reach_the_play() for party in parties))
    for party in parties:
        await until(lambda party=party: shows_newest(bot.database, party), party.describe)
        for player in party.players:
            await until(lambda player=player: "Starter" in player.hand.text, party.describe)
        assert len(party.posts) == 1
    audit(bot.database, parties)
