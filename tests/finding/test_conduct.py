"""Blocks, reports, erasure, and being told when someone is looking."""

import sqlite3
from contextlib import closing
from unittest import mock

from bot.finding.standby import Hours
from bot.runtime.places import DealSource
from bot.tables.model import Seat
from bot.tables.policy import EVENT, Place
from bot.tables.setup import Options
from tests.finding.strangers import DAY, HOUR, MINUTE, discard, dm_with, find, games, meet, panel_of, resign
from tests.harness.club import buttons, text, told


async def ann_blocks_bob(club):
    result = await meet(club, club.ann, club.bob)
    blocked = (await club.press(club.ann, result, "Block")).response
    await club.env.advance_time(2 * MINUTE)
    return dm_with(club, club.ann, "Block"), blocked


async def test_a_block_keeps_two_apart_unseen_until_it_is_lifted(club):
    _, blocked = await ann_blocks_bob(club)
    await find(club, club.ann)
    assert "Nobody else is looking" in text(await find(club, club.bob))
    assert "One other" not in text(await find(club, club.bob))
    await club.env.advance_time(2 * DAY)
    assert len(await games(club)) == 1
    await club.press(club.ann, blocked, "Unblock")
    assert len(await games(club)) == 2


async def test_a_blocked_persons_rematch_and_challenge_look_as_usual_and_reach_nobody(club):
    result, _ = await ann_blocks_bob(club)
    before = [text(dm) for dm in club.dms(club.ann)]
    assert "You are in" in told(await club.press(club.bob, dm_with(club, club.bob, "Rematch"), "Rematch"))
    lobby = (await club.do(club.bob, "start", opponent=club.ann)).response
    assert "(asked)" in text(lobby)
    await club.restart(down_for=MINUTE)
    assert [text(dm) for dm in club.dms(club.ann)] == before
    assert len(club.messages()) == 1
    assert "You are not in a game" in told(await club.do(club.ann, "games"))
    for message, label in ((lobby, "Accept"), (result, "Rematch")):
        assert "You have blocked that player" in told(await club.press(club.ann, message, label))
    assert len(await games(club)) == 1


async def test_a_block_holds_both_ways_at_an_open_table(club):
    await ann_blocks_bob(club)
    assert "You have blocked" in told(await club.do(club.ann, "start", opponent=club.bob))
    lobby = (await club.do(club.ann, "start")).response
    assert "block" not in told(await club.press(club.bob, lobby, "Join"))
    assert not (await club.table()).begun


async def test_blocking_takes_back_an_offer_that_is_waiting(club):
    await meet(club, club.ann, club.bob)
    await club.env.advance_time(2 * MINUTE)
    result = dm_with(club, club.ann, "Block")
    await club.press(club.bob, dm_with(club, club.bob, "Rematch"), "Rematch")
    assert dm_with(club, club.ann, "Accept")
    await club.press(club.ann, result, "Block")
    assert dm_with(club, club.ann, "Accept") is None
    assert "Waiting for Ann" in text(dm_with(club, club.bob, "Block"))


async def test_an_event_still_pairs_them(club):
    await ann_blocks_bob(club)
    seats = [Seat(person.name, person.id) for person in (club.ann, club.bob)]
    place = Place(EVENT, club.guild.id, club.channel.id, listed=False)
    with club.env.time_context():
        table = await club.services.tables.opener.open(
            place, Options().resolve(), seats, DealSource("0" * 64, "1")
        )
    assert table.begun


async def test_a_block_from_the_history_in_mid_game_leaves_that_game_alone(club):
    await meet(club, club.ann, club.bob)
    await find(club, club.ann, "live")
    await find(club, club.bob, "live")
    panel = (await club.do(club.ann, "games")).response
    for label in ("Finished", "Game 1", "Block"):
        await club.press(club.ann, panel, label)
    await discard(club, club.bob)
    await resign(club, club.bob)
    assert (await club.table()).rated


async def test_being_erased_is_no_way_round_a_block_and_leaves_nothing_else(club):
    result, _ = await ann_blocks_bob(club)
    await club.press(club.ann, (await club.press(club.ann, result, "Report player")).response, "Stalling")
    await club.services.finding.standby.turn_on(club.bob.id, Hours("UTC", 0, 0))
    await find(club, club.bob)
    await club.services.privacy.forget(club.bob.id)
    await club.env.settle()
    with closing(sqlite3.connect(club.settings.database)) as db:
        stored = "\n".join(db.iterdump())
    assert not any(clue in stored for clue in (str(club.bob.id), str(club.bob.user.dm_channel.id), "Bob"))
    await find(club, club.ann)
    assert "Confirm" in buttons((await club.do(club.bob, "find")).response)
    await find(club, club.bob)
    assert len(await games(club)) == 1


async def test_a_report_is_stored_once_and_can_be_withdrawn(club):
    result = await meet(club, club.eve, club.fay)
    for reason in ("Stalling", "Offensive name"):
        panel = (await club.press(club.eve, result, "Report player")).response
        await club.press(club.eve, panel, reason)
    sql = "SELECT game_id, reported_by, reported_user_id, reason FROM player_reports"
    assert [*map(tuple, await club.services.db.fetch(sql))] == [
        (1, club.eve.id, club.fay.id, "offensive name")
    ]
    await club.press(club.eve, panel, "Withdraw report")
    assert await club.services.db.fetch(sql) == []


async def test_someone_who_has_left_is_not_offered_a_rematch(club):
    await meet(club, club.eve, club.fay)
    await club.press(club.fay, await panel_of(club, club.fay), "Leave the club")
    await club.env.advance_time(2 * MINUTE)
    await club.press(club.eve, dm_with(club, club.eve, "Rematch"), "Rematch")
    assert dm_with(club, club.fay, "Accept") is None
    assert "for members" in told(await club.press(club.fay, dm_with(club, club.fay, "Rematch"), "Rematch"))


async def stand_by(club, person, start="0", end="0"):
    panel = await panel_of(club, person)
    await club.press(person, panel, "Confirm")
    form = await club.press(person, panel, "Turn on alerts")
    await person.submit_modal(form, {"zone": "london", "start": [start], "end": [end]})
    return panel


async def is_told(club, person):
    """Whether a new live search, which then runs out, brings them an alert."""
    await find(club, club.fay, "live")
    alert = dm_with(club, person, "Stop alerts")
    await club.env.advance_time(HOUR)
    assert dm_with(club, person, "Stop alerts") is None
    return alert is not None


async def test_alerts_come_twice_a_day_and_stop_after_seven_that_are_ignored(club):
    assert "at any hour in London" in text(await stand_by(club, club.eve))
    days = []
    for _ in range(5):
        days.append(sum([await is_told(club, club.eve) for _ in range(3)]))
        await club.env.advance_time(DAY)
    assert days == [2, 2, 2, 1, 0]
    assert "Turn on alerts" in buttons(await panel_of(club, club.eve))


async def test_an_alert_keeps_to_its_hours_and_leads_to_the_game(club):
    hour = club.env.now().hour
    await stand_by(club, club.eve, str((hour + 3) % 24), str((hour + 8) % 24))
    assert not await is_told(club, club.eve)
    await club.env.advance_time(3 * HOUR)
    await find(club, club.fay)
    await club.press(club.eve, dm_with(club, club.eve, "Stop alerts"), "Find an opponent")
    assert await games(club) == ["Eve Fay"]


async def test_an_alert_is_dropped_if_its_search_ends_while_it_is_queued(club):
    await stand_by(club, club.eve)

    async def stop_meanwhile():
        await club.services.finding.searching.stop_all(club.fay.id)

    with mock.patch.object(club.bot.sender, "wait_for_room", stop_meanwhile):
        await find(club, club.fay, "live")
    assert not any("Someone is looking" in (body.get("content") or "") for body in club.posted())


def test_hours_may_run_past_midnight():
    night = Hours("UTC", 22, 2)
    assert [hour for hour in range(24) if night.include(hour * HOUR)] == [0, 1, 22, 23]
