"""Opening tables, taking seats, rematches and a server's defaults."""

import discord
import pytest

from bot.rules import Counting, Rules, Variant
from bot.rules.shuffle import commitment
from bot.tables.model import Status
from tests.harness.club import buttons, text, told


async def test_only_the_target_of_a_challenge_can_answer_it(club):
    lobby = (await club.do(club.ann, "start", opponent=club.bob)).response
    assert f"<@{club.bob.id}>" in text(lobby)
    for person in (club.ann, club.cy):
        for label in ("Accept", "Decline"):
            assert "whoever was challenged" in told(await club.press(person, lobby, label))
    await club.press(club.bob, lobby, "Accept")
    assert (await club.table()).status is Status.PLAYING


async def test_a_declined_challenge_closes_and_frees_the_seat(club):
    lobby = (await club.do(club.ann, "start", opponent=club.bob)).response
    await club.press(club.bob, lobby, "Decline")
    assert "declined" in text(lobby)
    assert not buttons(lobby)
    assert "Join" in buttons((await club.do(club.ann, "start")).response)


async def test_seats_can_be_taken_by_typing_alone(club):
    await club.do(club.ann, "start", opponent=club.bob, players=4)
    await club.do(club.bob, "start")
    await club.do(club.cy, "start", opponent=club.ann)
    await club.do(club.ann, "start", computer="easy")
    table = await club.table()
    assert (table.id, table.status) == (1, Status.PLAYING)
    assert [seat.name for seat in table.seats] == ["Ann", "Bob", "Cy", "Easy Bot"]


async def test_players_choose_a_side_and_may_cross_over(club):
    lobby = (await club.do(club.ann, "start", teams=True)).response
    await club.press(club.bob, lobby, "Join A")
    assert "Join A" not in buttons(lobby)
    assert "no free seat on that side" in told(await club.tap(club.cy, lobby, "c1:1:0:join-side:0"))
    await club.press(club.ann, lobby, "Join B")
    await club.press(club.ann, lobby, "Add computer")
    await club.press(club.cy, lobby, "Join B")
    assert "Medium Bot & Bob\u00a0**0** · Ann & Cy" in text(lobby)


async def test_deal_starts_early_with_those_who_are_there(club):
    lobby = (await club.do(club.ann, "start", players=4)).response
    assert "It takes two" in told(await club.do(club.ann, "deal"))
    await club.press(club.bob, lobby, "Join A")
    await club.press(club.cy, lobby, "Join B")
    for label in ("Deal", "Add computer"):
        assert "Press **Join**" in told(await club.press(club.dee, lobby, label))
    question = (await club.do(club.ann, "deal")).response
    assert "**Ann** v **Cy** v **Bob**\nIt would be a **rated** game" in text(question)
    await club.press(club.cy, lobby, "Leave")
    await club.press(club.cy, lobby, "Join B")
    assert "has changed" in told(await club.press(club.ann, question, "Start without pairs"))
    assert (await club.table()).status is Status.LOBBY
    await club.press(club.ann, (await club.press(club.ann, lobby, "Deal")).response, "Start without pairs")
    assert (await club.table()).rules == Rules(3)
    assert "deals itself" in told(await club.do(club.ann, "deal"))


async def test_a_person_has_one_live_game_a_channel_and_tables_share_one(club):
    await club.start()
    second = (await club.do(club.cy, "start")).response
    assert "already have a seat" in told(await club.do(club.ann, "start"))
    assert "already have a seat" in told(await club.press(club.ann, second, "Join"))
    await club.press(club.dee, second, "Join")
    await club.play(until=lambda table: table.game.deal == 2)
    assert (await club.table(1)).game.log == ()
    elsewhere = club.guild.create_text_channel("elsewhere")
    assert f"<#{club.channel.id}>" in told(await club.do(club.ann, "hand", elsewhere))
    await club.start(channel=elsewhere)
    assert "Game 3 " in told(await club.ann.user.slash("cribbage hand"))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"players": 3, "teams": True}, "takes 4 players"),
        ({"variant": "five-card", "players": 3}, "for 2 players"),
        ({"variant": "five-card", "target": 121}, "to 61"),
    ],
)
async def test_options_that_make_no_game_are_explained(club, options, message):
    assert message in told(await club.do(club.ann, "start", **options))


async def test_a_table_needs_another_person_and_permission_to_post(club):
    assert "yourself" in told(await club.do(club.ann, "start", opponent=club.ann))
    denied = {club.guild.default_role: discord.PermissionOverwrite(attach_files=False)}
    bare = club.guild.create_text_channel("bare", overwrites=denied)
    assert "**Attach Files**" in told(await club.do(club.ann, "start", bare))


async def test_a_rematch_needs_both_is_sealed_beforehand_and_the_loser_deals(club):
    await club.start(variant="five-card")
    first = await club.play()
    last = club.last()
    assert "not playing" in told(await club.press(club.cy, last, "Rematch"))
    await club.press(club.ann, last, "Rematch")
    assert commitment(first.next_seed) in told(await club.press(club.cy, club.last(), "Seal"))
    assert "You are in" in told(await club.press(club.ann, last, "Rematch"))
    assert "Ann wants to play again" in text(club.dms(club.bob)[-1])
    await club.press(club.bob, club.dms(club.bob)[-1], "Rematch")
    second = await club.table()
    assert (second.id, second.game.dealer, second.game.cuts) == (2, 1 - first.game.result.winner, ())
    assert not any("Rematch" in buttons(message) for message in (last, club.dms(club.ann)[0]))
    assert "Hand 1" in told(await club.tap(club.ann, last, "c1:1:0:rematch:0"))


async def test_a_match_shows_games_won_and_spread_and_survives_a_restart(club):
    await club.start([club.ann], computer="medium", variant="five-card", best_of=3)
    table = await club.play()
    winner, (high, low) = table.seat(table.game.result.winner), sorted(table.game.scores, reverse=True)
    assert f"{winner.name}: **won 1**, spread +{high - low}" in text(club.last())
    assert commitment(table.next_seed) in told(await club.press(club.cy, club.last(), "Seal"))
    while "Next game" in buttons(club.last()):
        await club.restart()
        await club.do(club.ann, "deal")
        assert "**Match**, after" in text(club.last())
        await club.play()
    assert "Match to" in text(club.last())
    await club.press(club.ann, club.last(), "Rematch")
    assert (await club.table()).setup.earlier == ()


async def test_one_player_can_start_a_matchs_next_game_only_while_it_is_fresh(club):
    await club.start(variant="five-card", best_of=5)
    await club.play()
    await club.press(club.ann, club.last(), "Next game")
    assert (await club.table()).status is Status.PLAYING
    await club.play()
    await club.env.advance_time(3600)
    await club.press(club.ann, club.last(), "Next game")
    assert (await club.table()).status is Status.LOBBY


async def test_a_servers_defaults_shape_a_plain_start_and_give_way_to_choices(club):
    admin = club.admin()

    async def settings(**options):
        return told(await admin.slash(club.channel, "cribbage-admin settings", **options))

    assert "Five-card · to 61 · muggins" in await settings(variant="five-card", counting="muggins")
    assert "takes 4 players" in await settings(teams=True, players=3)
    await club.restart()
    await club.do(club.ann, "start")
    assert (await club.table()).rules == Rules(
        2, False, 61, Variant.FIVE_CARD, Counting.MUGGINS, overclaim_penalty=True
    )
    await club.do(club.bob, "start", players=3)
    assert (await club.table()).rules == Rules(3, counting=Counting.MUGGINS, overclaim_penalty=True)
    assert "2 players · to 121\n" in await settings(clear=True)


async def test_a_thread_for_each_game_holds_the_hands_and_takes_commands(club):
    await club.admin().slash(club.channel, "cribbage-admin settings", threads=True)
    lobby = await club.start()
    (thread,) = club.channel.threads
    await club.play(way="slash", channel=thread, until=lambda table: table.game.deal == 2)
    assert [message.id for message in club.messages() if message.components] == [lobby.id]
    assert f"<#{thread.id}>" in text(lobby)
    assert ["Hand 2 is next" in text(message) for message in club.messages(thread)] == [True]


async def test_each_play_can_be_its_own_post(club):
    await club.admin().slash(club.channel, "cribbage-admin settings", posts=True)
    await club.start()
    table = await club.play(until=lambda table: len(table.game.pile) == 2)
    await club.restart()
    posts = club.messages()[1:]
    assert [
        text(post).split("\n")[0].count(str(card))
        for post, card in zip(posts, (table.game.starter, *table.game.pile), strict=True)
    ] == [1, 1, 1]
    assert "My cards" in buttons(posts[-1])


async def test_opening_tables_in_a_flood_is_slowed_for_that_person_alone(club):
    for _ in range(10):
        await club.do(club.ann, "start")
        await club.do(club.ann, "resign")
    assert "very quickly" in told(await club.do(club.ann, "start"))
    assert "Join" in buttons((await club.do(club.bob, "start")).response)
    await club.env.advance_time(30)
    assert "Join" in buttons((await club.do(club.ann, "start")).response)


async def test_a_challenge_pings_once_and_can_be_declined_by_typing(club):
    await club.do(club.ann, "start", opponent=club.bob)
    await club.do(club.cy, "board")
    sent = next(r.json for r in reversed(club.env.http_requests) if r.path.endswith("/callback"))
    assert sent["data"]["allowed_mentions"] == {"parse": []}
    assert "declined" in told(await club.do(club.bob, "resign"))
    assert (await club.table()).status is Status.CANCELLED
