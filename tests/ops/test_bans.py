"""Bans, from the command line to what players see."""

import asyncio
from unittest import mock

import pytest

from bot.runtime.durations import HOUR
from bot.tables.setup import Setup
from db.backup import back_up, restore
from db.migrate import prepare
from tests.club.flows.directing import Director
from tests.daily.flows.playing import DAY, set_daily
from tests.events.flows.hosting import Host
from tests.harness.club import buttons, text, told
from tests.ops.console import sql

SOMEONE = "123456789012345678"
SUPPORT = "https://example.org/help"


@pytest.fixture
def operator(club, command):
    async def run(*words):
        status, printed = await asyncio.to_thread(command, *words)
        assert status == 0, printed
        with club.env.time_context():
            await club.services.banning.catch_up()
        await club.env.settle()
        return printed

    return run


async def test_a_banned_person_is_told_once_and_their_opponent_has_the_win(club, operator):
    await club.restart(support_url=SUPPORT)
    await club.start()
    await club.do(club.bob, "start", pace="relaxed")
    assert 'last played as "Bob"' in await operator("ban", club.bob.id)
    assert "already banned" in await operator("ban", f"<@{club.bob.id}>")
    game, lobby = await club.table(1), await club.table(2)
    assert game.result.winner == game.seat_of(club.ann.id)
    assert not lobby.open
    assert sql(club.settings.database, "SELECT verdict FROM results ORDER BY seat") == [("win",), ("loss",)]
    first = told(await club.do(club.bob, "start", computer="easy"))
    assert "banned you" in first
    assert SUPPORT in first
    await club.restart()
    assert told(await club.tap(club.bob, club.messages()[0], "c2:games:0:0:0")) == "You cannot use this bot."
    assert await club.bob.autocomplete(club.channel, "cribbage play", "card", "") == []
    assert "cannot use this bot" in told(await club.do(club.ann, "start", opponent=club.bob))
    reported = await club.do(club.ann, "report", opponent=club.bob, my_score=121, their_score=99)
    assert "cannot use this bot" in told(reported)
    assert (await club.table()).id == 2
    await operator("unban", club.bob.id)
    await club.start()
    assert (await club.table(3)).open


async def test_a_ban_outlasts_forget_me_and_keeps_no_id(club, operator):
    await club.start()
    await operator("ban", club.bob.id)
    asked = (await club.do(club.bob, "forget-me")).response
    await club.press(club.bob, asked, "Erase my data")
    assert "is erased" in text(asked)
    assert str(club.bob.id) not in str(sql(club.settings.database, "SELECT * FROM operator_bans"))
    await club.restart()
    assert "banned you" in told(await club.do(club.bob, "help"))


async def test_a_ban_made_while_the_bot_is_stopped_holds_from_its_start(club, command):
    await club.start()
    await asyncio.to_thread(command, "ban", club.bob.id)
    await club.restart()
    assert not (await club.table()).open


async def test_a_banned_person_leaves_their_event_and_cannot_be_entered_again(club, operator):
    host = Host(club)
    await host.begin(club.people, name="Friday")
    before = len(club.dms(club.bob))
    await operator("ban", club.bob.id)
    event = await host.event()
    assert event.open
    assert event.entrant_of(club.bob.id).withdrawn
    assert "cannot use this bot" in told(await host.do("add", player=club.bob))
    await club.env.advance_time(60)
    assert not [message for message in club.dms(club.bob)[before:] if message.content]


@pytest.mark.parametrize(
    ("reported", "card"), [("121-70", "3/1 +51"), ("118-121", "2/1 +10")], ids=["a skunk", "a loss"]
)
async def test_an_opponent_keeps_a_reported_win_that_can_no_longer_be_confirmed(
    club, operator, reported, card
):
    host = Host(club)
    event = await host.begin(club.people, real_boards=True, games=2)
    stays, banned = map(host.person, event.seated(event.under_way[0]))
    await host.report(stays, reported)
    await operator("ban", banned.id)
    await club.env.advance_time(30)
    assert f"**{stays.name}** {card}" in text(host.post)
    assert sql(club.settings.database, "SELECT count(*) FROM reports") == [(0,)]


async def test_a_banned_server_is_closed_and_its_people_can_play_elsewhere(club, operator):
    host = Host(club)
    await set_daily(club, club.admin(), channel=club.channel, time="9am")
    await host.begin([club.cy, club.dee], name="Friday")
    await club.start()
    assert "Banned the server" in await operator("ban", club.guild.id)
    assert not await club.services.tables.finder.open_in(club.guild.id)
    assert not (await host.event()).open
    assert sql(club.settings.database, "SELECT count(*) FROM results") == [(0,)]
    assert "closed it to this server" in told(await club.do(club.ann, "start"))
    assert "closed it to that server" in text(
        (await club.press(club.ann, club.dms(club.ann)[-1], "Rematch")).response
    )
    last_post = club.last().id
    await club.env.advance_time(DAY)
    assert club.last().id == last_post
    assert "Play" in buttons((await club.ann.user.slash("cribbage help")).response)
    await operator("unban", club.guild.id)
    assert "Play" in buttons((await club.do(club.ann, "help")).response)
    await club.env.advance_time(HOUR)
    assert "Daily Square" in text(club.last())
    assert club.last().id != last_post


async def test_a_servers_ban_is_no_loss_against_the_computer(club, operator):
    with mock.patch.object(Setup, "opening_scores", return_value=(40, 100)):
        await club.start([club.ann], computer="easy")
    await operator("ban", club.guild.id)
    assert not (await club.table()).open
    assert (await club.services.tables.computer_ratings.of(club.ann.id)).games == 0


@pytest.mark.parametrize("options", [{"games": 2}, {"format": "knockout"}])
async def test_a_servers_ban_crowns_nobody_who_was_ahead(club, operator, options):
    host = Host(club)
    await host.begin(club.people, **options)
    await host.finish(next(iter((await host.tables()).values())))
    await operator("ban", club.guild.id)
    await operator("unban", club.guild.id)
    await club.env.advance_time(60)
    assert "Called off" in text(host.post)
    assert not any("🥇" in text(message) for message in club.messages())
    assert await Director(club, host).table() == {}


async def test_a_restore_neither_lifts_a_ban_nor_brings_one_back(club, operator, command, tmp_path):
    await operator("ban", club.dee.id)
    await club.start()
    elsewhere = club.env.create_guild("Elsewhere")
    await club.do(club.member("Zed", elsewhere), "start", elsewhere.create_text_channel("a"), computer="easy")
    backup = back_up(club.settings.database, tmp_path / "backup.db")
    for words in (("ban", club.bob.id), ("ban", elsewhere.id), ("unban", club.dee.id)):
        await operator(*words)
    await club.services.close()
    restore(backup, club.settings.database)
    await asyncio.to_thread(command, "ban", SOMEONE)
    await club.restart()
    banned = [club.services.bans.has(who) for who in (club.bob.id, elsewhere.id, int(SOMEONE), club.dee.id)]
    assert banned == [True, True, True, False]
    assert [(await club.table(game)).open for game in (1, 2)] == [False, False]
    assert str(club.bob.id) not in (tmp_path / "cribbage.db.banned").read_text()


async def test_a_restore_carries_on_no_series_in_a_server_banned_since(club, operator, tmp_path):
    host = Host(club)
    # Enough of them that the ban takes hold before the last has made its next.
    for _ in range(6):
        await host.create(format="duplicate", repeat=True)
    backup = back_up(club.settings.database, tmp_path / "backup.db")
    await operator("ban", club.guild.id)
    await club.env.advance_time(10)
    await club.services.close()
    restore(backup, club.settings.database)
    await club.restart()
    assert sql(club.settings.database, "SELECT DISTINCT stage FROM events") == [("cancelled",)]


@pytest.mark.parametrize("typed", ["Bob", "12", "-" + SOMEONE, "9" * 19, "1.2e17"])
def test_what_is_not_an_id_is_refused(command, typed):
    status, printed = command("ban", "--", typed)
    assert status == 2
    assert "not a Discord id" in printed


def test_a_ban_makes_no_database_and_doubts_an_id_that_it_has_never_seen(command, tmp_path):
    status, printed = command("ban", SOMEONE)
    assert (status, list(tmp_path.iterdir())) == (1, [])
    assert "There is no database" in printed
    prepare(tmp_path / "cribbage.db")
    assert "is not banned" in command("unban", SOMEONE)[1]
    assert "so check it" in command("ban", f" {SOMEONE} ")[1]
