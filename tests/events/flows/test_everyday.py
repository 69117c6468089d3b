"""Small things that an organiser meets every week."""

import discord

from bot.runtime.durations import DAY
from tests.club.flows.directing import Director
from tests.harness.club import buttons, text, told


async def test_an_event_in_a_private_channel_stays_out_of_the_calendar(club, host):
    calendar = club.env.backend.guilds[club.guild.id].scheduled_events
    await host.create(name="Open night", starts="Friday 7pm Chicago")
    bot = club.bot.user
    let_in = discord.PermissionOverwrite(view_channel=True)
    closed = {club.guild.default_role: discord.PermissionOverwrite(view_channel=False)}
    role = club.guild.create_role("Inner", permissions=discord.Permissions(manage_events=True))
    club.channel = club.guild.create_text_channel("inner", overwrites=closed | {role: let_in, bot: let_in})
    host.organiser = club.member("Ida", roles=[role])
    await club.env.settle()
    await host.create(name="Inner night", starts="Saturday 7pm")
    assert "Inner night" in text(host.post)
    assert [entry.name for entry in calendar.values()] == ["Open night"]


async def test_taking_someone_out_asks_whether_their_game_had_begun(club, host):
    director = Director(club, host)
    event_id = await director.open_night("Gus Hill", "Al Roe", games=3)
    await host.do("start")
    await director.result(event_id, "Gus Hill", 121, 100)
    asked = (await host.do("remove", guest="Gus Hill")).response
    assert "Had Gus Hill begun game 2?" in text(asked)
    assert len((await host.event()).present) == 2
    await host.tap(asked, "It had not begun")
    table = await director.table()
    assert {name: (row["games"], row["titles"]) for name, row in table.items()} == {
        "Gus Hill": (1, 1),
        "Al Roe": (1, 0),
    }


async def test_a_final_against_an_erased_guest_is_a_walkover(club, host):
    director = Director(club, host)
    event_id = await director.open_night("Gus Hill", "Al Roe", "Bea Lam", "Cy Vance", format="knockout")
    await host.do("start")
    await director.play_out(event_id)
    event = await host.event()
    await director.erase(event.seated(event.fixture(2))[0].name)
    await director.result(event_id, event.seated(event.fixture(1))[1].name, 121, 99)
    event = await host.event()
    assert (event.stage, event.fixtures[-1].score.basis, event.fixtures[-1].score.winner) == (
        "finished",
        "walkover",
        0,
    )


async def test_both_organisers_are_told_of_a_dispute_and_then_that_it_is_settled(club, host):
    second = Director(club, host).admin()
    await host.create([club.ann, club.bob], real_boards=True, games=1)
    await second.slash(club.channel, "cribbage-event start")
    await host.report(club.ann, "+21")
    await club.press(club.bob, host.dm_with(club.bob, "That's wrong"), "That's wrong")
    alerts = [club.dms(organiser) for organiser in (host.organiser, second)]
    assert all("Ann v Bob is disputed" in text(alert) for (alert,) in alerts)
    await host.do("result", game=1, score=121, opponent_score=105)
    assert all("Settled: Ann beat Bob 121–105" in text(alert) for (alert,) in alerts)


async def test_a_first_result_on_a_real_board_is_no_correction(club, host):
    await host.begin([club.ann, club.bob], real_boards=True, games=1)
    await host.do("result", game=1, score=121, opponent_score=105)
    assert (await host.event()).corrections == ()
    stored = await club.services.db.fetch("SELECT first_points, second_points FROM event_fixtures")
    assert ([*map(tuple, stored)], await club.services.db.fetch("SELECT 1 FROM games")) == (
        [(None, None)],
        [],
    )
    assert "real board" in told(await club.do(club.ann, "export", game=1))


async def test_moving_one_night_keeps_its_hour_and_says_when_the_next_is(club, host):
    await host.create(starts="Tuesday 7pm Chicago", every="week")
    usual = (await host.event()).starts_at
    asked = (await host.do("edit", starts="Friday")).response
    await host.tap(asked, "Fri 9 Jan, 7:00 pm Chicago")
    assert (await host.event()).starts_at == usual + 3 * DAY
    assert f"The next one is <t:{usual + 7 * DAY:.0f}:F>" in text(host.post)


async def test_no_two_names_are_cut_to_look_alike(club, host):
    director = Director(club, host)
    await host.create(real_boards=True, games=1)
    for name in ("Margaret Olsen", "+Margaret Orr"):
        await host.do("add", guest=name)
    await host.do("start")
    assert [*buttons(await host.panel())][:2] in (
        ["Marga…Olsen", "Margare…Orr"],
        ["Margare…Orr", "Marga…Olsen"],
    )
    await director.play_out(1)
    assert "Margaret O…" not in "".join(map(text, club.messages()))
