"""Who may see an event, and who may be in it."""

import discord
import pytest

from bot.events.model import Stage
from tests.harness.club import buttons, text, told


@pytest.fixture
async def lounge(club, host):
    """The public channel. The event is in one that only Ann, Bob and the organiser can see."""
    let_in = dict.fromkeys(
        (club.ann, club.bob, host.organiser, club.bot.user), discord.PermissionOverwrite(view_channel=True)
    )
    closed = {club.guild.default_role: discord.PermissionOverwrite(view_channel=False)}
    public, club.channel = club.channel, club.guild.create_text_channel("inner", overwrites=closed | let_in)
    await host.create([club.ann, club.bob], name="Secret cup", real_boards=True, games=2)
    return public


async def test_an_event_in_a_hidden_channel_is_neither_shown_nor_open_to_others(club, host, lounge):
    own = (await club.do(club.ann, "event", lounge)).response
    assert "Secret cup" in text(own)
    answer = await club.do(club.cy, "event", lounge)
    assert "no event here" in told(answer)
    assert "cannot see" in told(await host.do("add", player=club.cy))
    before = await host.event()

    for button in buttons(own).values():
        assert "Secret cup" not in told(await club.tap(club.cy, answer.response, button))
    assert await host.event() == before


async def test_it_is_hidden_from_an_organiser_who_cannot_see_its_channel(club, host, lounge):
    role = club.guild.create_role("Other", permissions=discord.Permissions(manage_events=True))
    other = club.member("Otto", roles=[role])
    await host.do("start")
    panel, before = buttons(await host.panel()), await host.event()

    for option in ("event", "game"):
        assert await other.autocomplete(lounge, "cribbage-event result", option, "") == []
        assert await host.organiser.autocomplete(lounge, "cribbage-event result", option, "")
    for command, options in (
        ("end", {}),
        ("end", {"event": 1}),
        ("export", {}),
        ("create", {"from_night": 1}),
    ):
        answer = await other.slash(lounge, f"cribbage-event {command}", **options)
        assert "no event" in told(answer).lower()
    for button in panel.values():
        pressed = await club.tap(other, answer.response, button)
        assert not pressed.modal
        assert "Secret cup" not in told(pressed)
    assert await host.event() == before


async def test_someone_who_is_not_in_the_server_is_not_entered(club, host):
    await host.create([host.organiser], real_boards=True)
    stranger = club.env.create_user("Zed")
    assert "not in this server" in told(await host.do("add", player=stranger))
    assert [one.name for one in (await host.event()).entrants] == ["Olga"]
    assert not club.env.backend.messages.get(stranger.dm_channel.id)


async def test_someone_who_has_left_the_server_cannot_join_from_a_dm_but_can_leave(club, host):
    await host.create([club.ann, club.bob], starts="in 2 days")
    await host.do("edit", games=3)
    dm = club.dms(club.ann)[-1]
    club.guild.remove_member(club.ann)

    await club.press(club.ann, dm, "Leave")
    answer = await club.tap(club.ann, dm, buttons(host.post)["Join"])
    assert "no longer both in" in text(answer.response)
    assert [one.name for one in (await host.event()).present] == ["Bob"]


@pytest.mark.parametrize("timed", [False, True])
async def test_someone_who_left_the_server_after_joining_is_not_dealt_in(club, host, timed):
    await host.create(club.people[:3], games=1, **({"starts": "in 20 minutes"} if timed else {}))
    club.guild.remove_member(club.ann)
    if timed:
        for _ in range(21):
            await club.env.advance_time(60)
    else:
        await host.do("start")

    assert (await host.event()).stage is Stage.RUNNING
    assert [[seat.name for seat in table.seats] for table in (await host.tables()).values()] == [
        ["Bob", "Cy"]
    ]


async def test_only_an_organiser_opens_the_organisers_panel(club, host):
    await host.create([club.ann, club.bob])
    assert "Manage Events" in told(await host.press(club.ann, "Organise"))
    before, own = await host.event(), (await club.do(club.ann, "event")).response
    for label, button in buttons(await host.panel()).items():
        assert label == "‹ Home" or "Manage Events" in told(await club.tap(club.ann, own, button))
    assert await host.event() == before


async def test_a_qualifier_who_has_left_the_server_makes_way_for_the_next_member(club, host):
    await host.begin(club.people, games=1, real_boards=True)
    for game, loser in ((1, 50), (2, 100)):
        await host.do("result", game=game, score=121, opponent_score=loser)
    for gone in (club.ann, club.dee):
        club.guild.remove_member(gone)
    await host.create(from_night=1)
    assert [one.name for one in (await host.event()).present] == ["Cy", "Bob"]
