"""Who may sit at a table, and who may look at one."""

import discord

from bot.tables.model import Status
from tests.harness.club import text, told


async def leave_server(club, person):
    club.guild.remove_member(person)
    await club.env.settle()


async def test_someone_who_has_left_the_server_cannot_accept_from_their_dm(club):
    await club.do(club.ann, "start", opponent=club.bob)
    challenge = club.dms(club.bob)[-1]
    await leave_server(club, club.bob)
    assert "no longer in the server" in text((await club.press(club.bob, challenge, "Accept")).response)
    assert (await club.table()).status is Status.LOBBY


async def test_nobody_is_dealt_in_by_anothers_tap_after_leaving(club):
    lobby = (await club.do(club.ann, "start")).response
    await leave_server(club, club.ann)
    assert "closed" in told(await club.press(club.bob, lobby, "Join"))
    assert (await club.table()).status is Status.CANCELLED


async def test_a_match_does_not_go_on_with_someone_who_has_left(club):
    await club.start(target=61, head_start=58, best_of=3)
    await club.play()
    await leave_server(club, club.bob)
    assert "is no longer in the server" in told(await club.press(club.ann, club.last(), "Next game"))
    assert "is no longer in the server" in told(await club.do(club.ann, "deal"))
    for answer in (
        await club.press(club.bob, club.dms(club.bob)[-1], "Next game"),
        await club.bob.user.slash("cribbage deal"),
    ):
        assert "You are no longer in the server" in text(answer.response)
    assert (await club.table()).id == 1


async def test_a_game_in_a_hidden_channel_is_neither_shown_nor_open_to_an_outsider(club):
    hidden = club.guild.create_text_channel(
        "hidden", overwrites={club.cy: discord.PermissionOverwrite(view_channel=False)}
    )
    await club.start(channel=hidden, target=61, head_start=58)
    await club.play(channel=hidden)
    await club.do(club.ann, "start", hidden)
    own = (await club.do(club.cy, "games")).response
    for button in ("c1:1:1:explain:0", "c1:1:0:export:0", "c1:1:0:review:0", "c1:2:0:join:0"):
        assert "cannot see" in told(await club.tap(club.cy, own, button))
    assert "cannot see" in told(await club.do(club.cy, "export", game=1))
    assert "The record of game 1" in told(await club.do(club.dee, "export", game=1))
