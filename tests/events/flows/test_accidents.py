"""An event that stops part-way, when nobody chose to end it, has no winner unless an organiser says so."""

from dataclasses import replace

import discord
from simcord.backend.serializers import guild_create_payload

from bot.events.formats.kinds import format_of
from bot.events.model import FixtureState, Stage, StopReason
from bot.runtime.durations import DAY
from bot.standings.entries import Board
from db import settings
from tests.harness.club import buttons, text, told


async def title_holders(club):
    await club.env.advance_time(5)
    board = await club.services.standings.boards.leaderboard(club.guild.id, Board.CLUB, 0)
    return [line.user_ids[0] for line in board.page.lines if line.entry.titles]


async def ann_leads(club, host, **options):
    await host.begin([club.ann, club.bob], games=5, real_boards=True, **options)
    await host.do("result", player=club.ann, score=121, opponent_score=100)


async def test_a_night_that_loses_its_channel_crowns_nobody_until_an_admin_counts_it(club, host):
    await ann_leads(club, host)
    role = club.guild.create_role("Owner", permissions=discord.Permissions(administrator=True))
    admin, other = club.member("Owner", roles=[role]), club.guild.create_text_channel("other")
    club.env.backend.delete_channel(club.channel.id)
    assert await title_holders(club) == []
    called_off = club.dms(club.bob)[-1]
    assert "is called off. Its channel is gone." in text(called_off)
    assert "`/cribbage-event end event:1`" in text(called_off)

    correction = {"event": 1, "game": 1, "player": club.bob, "score": 121, "opponent_score": 100}
    await club.press(
        admin, (await admin.slash(other, "cribbage-event result", **correction)).response, "Confirm"
    )
    assert await title_holders(club) == []

    first, second = [(await admin.slash(other, "cribbage-event end")).response for _ in range(2)]
    assert "called off with 1 game played" in text(first)
    await club.press(admin, first, "Count it")
    assert await title_holders(club) == [club.bob.id]
    assert "is over. You: 1st" in text(club.dms(club.bob)[-1])
    assert "Its channel is gone" not in text(called_off)
    assert "nothing has changed" in told(await club.press(admin, second, "Count it"))
    assert "channel is gone" in told(await club.press(club.bob, called_off, "Scorecard"))


async def test_a_night_that_loses_the_bot_crowns_nobody_and_its_post_says_so_once_it_is_back(club, host):
    await ann_leads(club, host, repeat=True)
    backend, off = club.env.backend, "The bot was removed from the server. Its series has ended."
    kept = [(part, dict(part)) for part in (backend.guilds, backend.channels, backend.messages)]
    backend.remove_guild(club.guild.id)
    assert await title_holders(club) == []
    assert f"is called off. {off}" in text(club.dms(club.ann)[-1])

    for part, before in kept:
        part.update(before)
    # With `unavailable` false, this would be the end of an outage and not an invitation.
    joined = guild_create_payload(backend, backend.guilds[club.guild.id])
    backend.emit("GUILD_CREATE", {**joined, "unavailable": None})
    await club.env.advance_time(5)
    assert (off in text(host.post), buttons(host.post)) == (True, {})
    assert (await host.event()).id == 1


async def test_only_count_it_counts_a_night_and_in_a_closed_season_only_for_an_admin(club, host):
    await ann_leads(club, host)
    asked_before = (await host.do("end")).response
    await host.lose_events()
    await host.tap(asked_before, "Confirm")
    assert await title_holders(club) == []

    with club.env.time_context():
        await club.services.standings.boards.end_season(club.guild.id, 1)
    assert "needs Manage Server" in told(await host.tap(asked_before, "Count it"))

    await club.restart(down_for=2 * DAY)
    role = club.guild.create_role("Owner", permissions=discord.Permissions(administrator=True))
    admin = club.member("Owner", roles=[role])
    await club.press(admin, (await admin.slash(club.channel, "cribbage-event end")).response, "Count it")
    await club.env.advance_time(5)
    assert "later counted. Club night is over. You: 1st" in text(club.dms(club.ann)[-1])


async def test_a_duplicate_is_counted_by_its_players_hands_and_not_the_experts(club, host):
    await host.create(format="duplicate", games=1)
    await host.press(club.ann, "Play")
    await host.play_out()
    await host.lose_events()
    assert "with 1 hand played" in told(await host.do("end"))


async def test_a_last_hand_that_the_accident_stopped_earns_no_place_in_a_duplicate(club, host):
    await host.create(format="duplicate", games=2)
    for person in (club.ann, club.bob):
        await host.press(person, "Play")
    for table in (await host.tables()).values():
        await host.finish(table)
    await club.env.advance_time(30)
    # The tables hear of the removal before their event does.
    with club.env.time_context(), club.env._bot_scope():
        await club.services.privacy.leave(club.guild.id)
    await club.env.settle()
    await club.services.privacy.come_back(club.guild.id)
    await host.tap((await host.do("end")).response, "Count it")
    assert await title_holders(club) == []


async def test_a_correction_does_not_crown_a_night_that_a_ban_stopped(club, host):
    await ann_leads(club, host)
    await club.services.events.service.stop_for_ban(club.guild.id)
    await host.correct(event=1, game=1, player=club.bob, score=121, opponent_score=100)
    assert await title_holders(club) == []
    assert "is over" in told(await host.do("end", event=1))


async def test_a_duplicate_that_a_restore_closes_crowns_nobody_until_it_is_counted(club, host):
    await host.create(format="duplicate", games=1, repeat=True)
    for person in (club.ann, club.bob):
        await host.press(person, "Play")
    await host.play_out()
    async with club.services.db.transaction() as tx:
        await settings.set_meta(tx, "restored", "1")
    await club.restart()
    assert await title_holders(club) == []
    assert (await host.event(2)).open
    await host.tap((await host.do("end", event=1)).response, "Count it")
    assert await title_holders(club)


async def test_a_duplicate_that_an_accident_finished_in_an_earlier_release_keeps_its_places(club, host):
    await host.create(format="duplicate", games=2)
    await host.press(club.ann, "Play")
    event = await host.play_out()
    assert event.fixtures[-1].round == 2
    # Release 1.2 finished it, and excused a last hand whose table had closed first.
    event = event.with_fixture(len(event.fixtures), state=FixtureState.VOID, score=None)
    stored = replace(event, stage=Stage.FINISHED, stopped=StopReason.CHANNEL_GONE)
    assert format_of(stored).places(stored) == {1: 1}
