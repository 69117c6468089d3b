"""Start times, series, and nights that move."""

import re
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from bot.events.model import Stage
from tests.harness.club import buttons, text, told

CHICAGO = ZoneInfo("America/Chicago")


def shown(post):
    return datetime.fromtimestamp(int(re.search(r"<t:(\d+):F>", text(post))[1]), CHICAGO)


def calendar(club):
    entries = club.env.backend.guilds[club.guild.id].scheduled_events.values()
    return [(one.name, datetime.fromisoformat(str(one.scheduled_start_time))) for one in entries]


@pytest.fixture
async def usual(club, host):
    """When a weekly night that Ann and Bob have joined is to start: at 7 pm, in five days."""
    with club.env.time_context():
        day = datetime.fromtimestamp(club.services.now(), CHICAGO) + timedelta(5)
    await host.create([club.ann, club.bob], name="Pegs", starts=f"{day:%d %B} 7pm Chicago", every="week")
    return shown(host.post)


async def call_off_one(club, host):
    """Returns when the next is to start."""
    await host.tap((await host.do("end")).response, "Call off just this one")
    return shown(club.last())


@pytest.mark.parametrize(("days", "following"), [(-1, 7), (4, 7), (7, 14), (60, 63)])
async def test_a_moved_night_keeps_its_entries_and_its_series_keeps_its_day(
    club, host, usual, days, following
):
    moved = usual.replace(hour=20) + timedelta(days)
    await host.do("edit", starts=f"{moved:%d %B} 8pm", name="Pegs and pints")
    await club.restart()

    assert shown(host.post) == moved
    assert "**2 in:** Ann and Bob" in text(host.post)
    assert calendar(club) == [("Pegs and pints", moved)]
    assert await call_off_one(club, host) == usual + timedelta(following)
    assert calendar(club) == [("Pegs and pints", usual + timedelta(following))]


async def test_entrants_are_told_once_of_a_move_and_those_who_join_later_are_not(club, host, usual):
    await host.fill(await host.panel(), "Move or edit", starts="8pm")
    await host.press(club.cy, "Join")
    await club.restart()

    (dm,) = club.dms(club.ann)
    assert shown(dm) == shown(host.post) == usual.replace(hour=20)
    assert not club.dms(club.cy)
    assert "Nothing was changed" in told(await host.do("edit", games=9))
    await club.env.advance_time(1)
    await host.do("edit", games=5)
    assert "changed again" in text(dm)
    assert "5 games each" in text(club.dms(club.ann)[-1])


async def test_a_series_moves_for_good_when_asked_to_and_can_be_stopped(club, host, usual):
    await host.fill(await host.panel(), "Move or edit", starts="8pm", scope=["This one and all that follow"])
    await host.do("edit", every="fortnight")
    assert await call_off_one(club, host) == usual.replace(hour=20) + timedelta(14)
    await host.do("edit", every="never")
    assert "comes back" not in text(club.last())


async def test_two_organisers_skip_one_night_and_a_skip_can_be_taken_back(club, host, usual):
    questions = [(await host.tap(await host.panel(), "Skip")).response for _ in range(2)]
    for asked in questions:
        await host.tap(asked, "Skip it")
    assert shown(host.post) == shown(club.dms(club.bob)[-1]) == usual + timedelta(7)
    assert calendar(club) == [("Pegs", usual + timedelta(7))]
    assert len((await host.event()).present) == 2

    await host.do("edit", starts=f"{usual:%d %B} 7pm")
    assert await call_off_one(club, host) == usual + timedelta(7)


async def test_a_moved_night_starts_at_its_new_time(club, host, usual):
    await host.do("edit", starts="in 10 minutes")
    await club.env.advance_time(601)
    assert (await host.event()).stage is Stage.RUNNING
    assert "has started" in told(await host.do("skip"))
    assert "has started" in told(await host.do("edit", games=3))


async def test_a_first_day_that_is_not_one_of_the_series_is_asked_about(club, host):
    with club.env.time_context():
        today = datetime.fromtimestamp(club.services.now(), CHICAGO)
    third = next(d for n in range(2, 60) if (d := today + timedelta(n)).weekday() == 6 and 15 <= d.day <= 21)
    asked = (
        await host.do("create", starts=f"{third:%d %B} 2pm Chicago", every="2nd and 4th Sundays")
    ).response
    await host.tap(asked, next(iter(buttons(asked))))

    assert shown(club.last()).date() == third.date() + timedelta(7)
    following = await call_off_one(club, host)
    assert (following.weekday(), following.hour, 8 <= following.day <= 14) == (6, 14, True)


async def test_the_zone_is_asked_for_once_and_two_readings_are_offered(club, host):
    asked = (await host.do("create", name="Pegs", starts="Friday 7:30", games=4)).response
    assert "time zone" in text(asked)
    await host.fill(asked, "Somewhere else", zone="Nowhereville-on-Sea")
    await host.fill(asked, "Somewhere else", zone="Chicago")
    readings = buttons(asked)
    assert len(readings) == 2
    await host.tap(asked, next(label for label in readings if "7:30 pm Chicago" in label))

    assert "Pegs" in text(club.last())
    assert "4 games" in text(club.last())
    assert f"{shown(club.last()):%a %H:%M}" == "Fri 19:30"
    (reading,) = await host.organiser.autocomplete(club.channel, "cribbage-event create", "starts", "sat 2pm")
    assert reading["name"].endswith("2:00 pm Chicago")
    assert f"{shown(await host.create(starts=reading['value'])):%a %H}" == "Sat 14"


async def test_a_form_that_cannot_be_used_comes_back_as_it_was_sent(club, host):
    await host.create()
    panel = await host.panel()
    await host.fill(panel, "New event", name="Pegs", starts="in 2 days", games="99")
    assert "1 to 15" in text(panel)
    await host.fill(panel, "Back to the form", games="5")
    assert "## Pegs\nClub night · 5 games each" in text(club.last())
    assert "Check in" in buttons(panel)


async def test_an_events_terms_are_stated_wherever_it_can_be_joined(club, host):
    await host.create([club.ann], variant="lowball", real_boards=True)
    said = [text(host.post), told(await host.press(club.bob, "Join"))]
    await host.do("start")
    assert all("whoever pegs out loses" in one for one in (*said, text(host.post)))


async def test_one_message_mentions_the_players_in_the_thread_and_real_boards_have_none(club, host):
    event = await host.begin([club.ann, club.bob], games=3)
    await host.press(club.cy, "Join")
    await club.env.advance_time(10)
    thread = club.env.backend.get_channel(event.thread_id)
    (roll,) = [message for message in club.messages(thread) if "Playing:" in text(message)]
    assert all(f"<@{person.id}>" in text(roll) for person in (club.ann, club.bob, club.cy))
    assert not {club.ann.id, club.bob.id, club.cy.id} & set(thread.thread_members)
    assert not (await host.begin([club.ann, club.bob], real_boards=True)).thread_id
