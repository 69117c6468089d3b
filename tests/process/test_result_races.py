"""Two ways of ending one game, sent to the real process in the same instant."""

import asyncio

from tests.process.audit import query
from tests.process.event_kills import Members
from tests.process.people import offered
from tests.process.waiting import until

RACES = 4


def fixtures(bot, members):
    rows = query(
        bot.database,
        "SELECT game_id, state FROM event_fixtures JOIN events ON id = event_id WHERE guild_id = ?",
        members.channel.guild.id,
    )
    return [{"game_id": game_id, "state": state} for game_id, state in rows]


def assert_counted_once(bot, members):
    guild_id = members.channel.guild.id
    (fixture,) = fixtures(bot, members)
    standing = query(bot.database, "SELECT game_id FROM results WHERE guild_id = ? AND NOT voided", guild_id)
    assert standing == [(fixture["game_id"],)] * 2
    assert (
        query(bot.database, "SELECT id FROM games WHERE guild_id = ? AND status = 'playing'", guild_id) == []
    )


async def begun(discord, bot, **options):
    """A night of one game between two members, whom a third organises."""
    members = Members(discord, 3)
    del members.players[0]
    await members.enter(games=1, **options)
    await members.command("start")
    await until(lambda: [one["state"] for one in fixtures(bot, members)] == ["playing"], "the pairing")
    return members


async def race(discord, bot, members, number, player_acts):
    def organiser_acts():
        return discord.command(
            members.organiser, members.channel, "cribbage-event result", game=1, score=121, opponent_score=60
        )

    first, second = (organiser_acts, player_acts)[:: 1 if number % 2 else -1]
    sent = [first()]
    await asyncio.sleep(0.002 * (number // 2))
    for interaction in (*sent, second()):
        assert await interaction.answered()
    await until(lambda: members.podiums, "the podium")
    await until(lambda: not query(bot.database, "SELECT 1 FROM recounts"), "the recount")
    assert_counted_once(bot, members)
    rated = query(bot.database, "SELECT games FROM ratings WHERE guild_id = ?", members.channel.guild.id)
    assert rated == [(1,), (1,)]


async def answer_with(discord, player, channel, line, action, **options):
    asked = discord.command(player.user, channel, line, **options)
    return await until(lambda: next((one for one, _ in asked.written if offered(one, action)), None), line)


async def test_an_organisers_entry_and_a_resignation_leave_one_result(discord, bot):
    for number in range(RACES):
        members = await begun(discord, bot)
        player = members.players[0]
        asked = await answer_with(discord, player, members.channel, "cribbage resign", "resign")
        (yes,) = offered(asked, "resign")
        await race(
            discord,
            bot,
            members,
            number,
            lambda p=player, m=asked, b=yes: discord.press(p.user, m, b.custom_id),
        )


async def test_an_organisers_entry_and_a_confirmed_report_leave_one_result(discord, bot):
    for number in range(RACES):
        members = await begun(discord, bot, real_boards=True)
        winner, loser = members.players
        scores = {"opponent": loser.user, "my_score": 121, "their_score": 99}
        assert await discord.command(winner.user, members.channel, "cribbage report", **scores).answered()
        asked = await answer_with(discord, loser, members.channel, "cribbage event", "event-confirm")
        (yes,) = offered(asked, "event-confirm")
        await race(
            discord,
            bot,
            members,
            number,
            lambda p=loser, m=asked, b=yes: discord.press(p.user, m, b.custom_id),
        )


async def test_a_game_reported_in_a_dm_between_its_players_is_theirs_alone(discord, bot):
    ann, ben, cat = (discord.world.add_user(name) for name in ("Ann", "Ben", "Cat"))
    between = discord.world.add_conversation(ann, ben)
    for channel, opponent in ((between, cat), (discord.world.add_conversation(ann, ben, cat), ben)):
        refused = discord.command(
            ann, channel, "cribbage report", opponent=opponent, my_score=121, their_score=9
        )
        assert "DM" in await until(lambda refused=refused: refused.text, "a refusal")
    for score in (80, 90):
        discord.command(ann, between, "cribbage report", opponent=ben, my_score=121, their_score=score)
        post = await until(
            lambda: next((one for one in between.public if offered(one, "report-yes")), None), "it"
        )
        discord.press(ben, post, offered(post, "report-yes")[0].custom_id)
        await until(lambda post=post: "private" in post.text, "the confirmation")
    assert "Ann leads 2–0" in post.text
    assert query(bot.database, "SELECT DISTINCT guild_id, rated FROM results") == [(0, 0)]
    assert query(bot.database, "SELECT 1 FROM standings UNION SELECT 1 FROM ratings") == []
