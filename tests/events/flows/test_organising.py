"""Making events, their times, their limits, and what happens to them while the bot is away."""

import re
from datetime import datetime
from unittest import mock
from zoneinfo import ZoneInfo

import discord
import pytest

from bot.events.model import MOST_OPEN_EVENTS, FixtureState, Stage
from bot.events.scheduling.runner import Runner
from db.backup import back_up
from tests.harness.club import buttons, text, told
from tests.ops.test_erasures import put_back


def start_shown(post):
    return int(re.search(r"<t:(\d+):F>", text(post))[1])


async def test_a_weekly_night_starts_by_itself_after_a_restart_and_comes_back(club, host):
    await club.admin().slash(club.channel, "cribbage-admin daily", timezone="Chicago")
    await host.create([club.ann, club.bob], starts="tomorrow 7pm", repeat=True, games=1, target=61)
    first = start_shown(host.post)
    assert datetime.fromtimestamp(first, ZoneInfo("America/Chicago")).hour == 19

    with club.env.time_context():
        wait = first - club.services.now()
    await club.restart(down_for=wait - 100)
    assert await host.tables() == {}
    await club.env.advance_time(101)
    await host.play_out()

    following = club.last()
    assert list(buttons(following)) == ["Join", "Leave", "Organise"]
    again = datetime.fromtimestamp(start_shown(following), ZoneInfo("America/Chicago"))
    assert (again.hour, round((again.timestamp() - first) / 86400)) == (19, 7)
    assert "will not come back" in await host.end()
    await club.restart()
    assert (await host.event()).stage is Stage.CANCELLED


async def test_an_event_that_is_to_come_is_in_the_calendar_until_it_is_called_off(club, host):
    calendar = club.env.backend.guilds[club.guild.id].scheduled_events
    await host.create(name="Friday pegs", starts="in 2 days")
    await club.restart()
    assert [entry.name for entry in calendar.values()] == ["Friday pegs"]
    await host.end()
    assert not calendar


async def test_a_night_whose_time_passed_in_a_long_outage_deals_to_nobody(club, host):
    await host.create([club.ann, club.bob], starts="in 5 minutes")
    await club.restart(down_for=5 * 3600)
    assert await host.tables() == {}
    assert "waits for" in text(host.post)
    await host.do("start")
    assert len(await host.tables()) == 1


async def test_a_game_that_was_in_play_in_a_restored_backup_is_played_again(club, host):
    await host.begin([club.ann, club.bob], games=1, target=61)
    seen = (await host.tables())[1]
    async with club.services.db.transaction() as tx:
        await tx.execute("UPDATE games SET restored = 1")
    await club.restart()

    assert [one.state for one in (await host.event()).fixtures] == [FixtureState.VOID, FixtureState.PLAYING]
    assert (await host.tables())[2].seed != seen.seed


async def test_an_old_button_does_not_act_on_a_new_event_with_its_number(club, host, tmp_path):
    old = await host.create()
    await club.restart(database=tmp_path / "fresh.db")
    await host.create()
    assert "no longer stored" in told(await club.press(club.ann, old, "Join"))
    assert (await host.event()).entrants == ()


async def test_a_deleted_post_comes_back_and_a_deleted_channel_ends_the_event(club, host):
    event = await host.begin([club.ann, club.bob], games=3, target=61, repeat=True)
    club.env.backend.delete_message(club.channel.id, host.post.id)
    await host.finish((await host.tables())[1])
    assert "Scorecard" in buttons(club.last())

    club.env.backend.delete_channel(club.channel.id)
    await club.env.settle()
    assert not (await host.event()).open
    assert (await host.event()).id == event.id
    assert await host.tables() == {}


async def test_what_cannot_be_done_is_refused_with_a_reason(club, host):
    assert "no event here" in told(await club.do(club.ann, "event"))
    for options, reason in (
        ({"games": 99}, "1 to 15"),
        ({"games": 0}, "1 to 15"),
        ({"format": "knockout", "games": 2}, "best of 1, 3 or 5"),
        ({"format": "night", "teams": True}, "singles"),
        ({"starts": "whenever"}, "whenever"),
        ({"from_night": 7}, "no event 7"),
    ):
        assert reason in told(await host.do("create", **options))
    await host.create([club.ann])
    assert "It takes two" in told(await host.do("start"))
    assert "real_boards" in told(await host.do("add", guest="Aunt May"))
    assert "has had a game 3 lately" in told(await host.do("result", game=3, void=True))
    assert "no game 3" in told(await host.do("result", game=3, void=True, event=1))
    for _ in range(MOST_OPEN_EVENTS - 1):
        await host.create()
    assert "10 events open" in told(await host.do("create"))


async def test_another_servers_event_is_out_of_reach(club, host):
    await host.create([club.ann, club.bob])
    other = club.env.create_guild("Elsewhere")
    role = other.create_role("Organiser", permissions=discord.Permissions(manage_events=True))
    stranger, channel = club.member("Sly", other, roles=[role]), other.create_text_channel("general")
    await club.env.settle()
    assert "no event 1 here" in told(await stranger.slash(channel, "cribbage-event end", event=1))


async def test_an_events_name_stays_text(club, host):
    await host.create(name="@everyone **big** [night](https://example.com) <@1>\n# now")
    said = text(host.post)
    assert "@everyone" not in said
    assert "\\*\\*big\\*\\* \\[night\\]" in said
    assert "\\<@\u200b1\\> \\# now" in said


@pytest.mark.parametrize("tables_opened", [0, 1, 2])
async def test_a_stop_in_the_middle_of_a_pairing_opens_each_game_once(club, host, tables_opened):
    async def stop_partway(runner, event_id):
        event = await host.event()
        for fixture in event.fixtures[:tables_opened]:
            await runner._open(event, fixture)

    with mock.patch.object(Runner, "open_games", stop_partway):
        await host.begin(club.people, games=1, target=61)
        assert len(await host.tables()) == tables_opened
    await club.restart()

    assert [table.id for table in (await host.tables()).values()] == [1, 2]
    assert [one.state for one in (await host.event()).fixtures] == [FixtureState.PLAYING] * 2


async def test_someone_whom_the_organiser_removes_forfeits_and_cannot_join_again(club, host):
    await host.begin(club.people, games=3, target=61)
    await host.do("remove", player=club.bob)
    assert "**Ann** 2/1 +10" in text(host.post)
    assert "taken out" in told(await host.press(club.bob, "Join"))
    assert "Entered" in told(await host.do("add", player=club.bob))


async def test_a_restore_puts_the_calendar_back_as_the_post_has_it(club, host, tmp_path):
    calendar = club.env.backend.guilds[club.guild.id].scheduled_events
    await host.create(name="Friday pegs", starts="in 2 days")
    saved = back_up(club.settings.database, tmp_path / "saved.db")
    await host.do("edit", name="Renamed")
    assert [entry.name for entry in calendar.values()] == ["Renamed"]
    await put_back(club, saved)
    assert [entry.name for entry in calendar.values()] == ["Friday pegs"]


async def test_erasing_one_server_keeps_the_dms_of_anothers_entrants(club, host):
    await host.begin([club.ann, club.bob], games=1, real_boards=True)
    other = club.env.create_guild("Elsewhere").id
    await club.services.privacy.leave(other)
    await club.services.privacy.erase(other)
    assert len(await club.services.db.fetch("SELECT * FROM direct_channels")) == 2
