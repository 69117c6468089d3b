from bot.players.rivalry import Rivalry
from bot.runtime.places import NO_SERVER
from bot.tables import seating
from bot.tables.policy import CONVERSATION, SERVER
from tests.harness.league import GUILD


async def beat(league, winner, loser, place=(SERVER, GUILD)):
    return await league.game(
        winner, loser, stop=bool, then=lambda table: seating.resign(table, loser), place=place
    )


async def tally(league, table, *, private=False, game_id=0):
    between = league.services.standings.boards.rivalries.between
    return await between([1, 2], table.guild_id, table.channel_id, game_id, private=private)


async def test_a_server_counts_its_own_games_of_every_season_and_no_void_one(league):
    first = await beat(league, 1, 2)
    await league.services.standings.boards.end_season(GUILD, 1)
    await league.reported(2, 1)
    voided = await league.reported(1, 2)
    await league.reported(2, 1)
    await beat(league, 1, 2, (SERVER, GUILD + 1))
    await league.resigned(1, 3)
    await league.void(voided.game_id)
    assert await tally(league, first) == Rivalry((1, 2), 1, 2)
    assert await tally(league, first, game_id=first.id) == Rivalry((1, 0), 0, 1)


async def test_a_private_game_shows_only_where_nobody_else_can_look(league):
    in_server = await beat(league, 1, 2)
    in_dm = await beat(league, 2, 1, (CONVERSATION, NO_SERVER))
    in_group = await beat(league, 1, 2, (CONVERSATION, NO_SERVER))
    assert (await tally(league, in_dm, private=True)).wins == (2, 1)
    assert (await tally(league, in_server)).wins == (1, 0)
    assert (await tally(league, in_group)).wins == (1, 0)


def test_a_tally_names_the_leader_and_a_streak_of_two_or_more():
    names = ("Ann", "Bob")
    assert Rivalry.of([1, 1, 0, 0, 0]).told(names) == "Head to head: Ann leads 3–2. Bob has won the last 2."
    assert Rivalry.of([0, 1]).told(names) == "Head to head: level at 1–1."
