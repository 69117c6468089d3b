"""No clock runs against a player who has not been told that it is their move."""

import pytest

from bot.delivery import redrawer
from bot.tables.model import Lateness
from tests.harness.club import buttons, cards_offered, text
from tests.tables.flows.test_alerts import HOUR, MINUTE, discard, event_table, to_the_play

OPENING_A_DM = ("POST", "/users/@me/channels")


def mentions(club, person):
    return [message for message in club.messages() if f"<@{person.id}>" in (message.content or "")]


async def forfeiting_table(club):
    """An event's table that waits for Bob. It has no event to report to."""
    club.services.tables.store.on_finish.clear()
    await event_table(club)
    await discard(club, club.ann)


def fail_messages(club, *channels, **error):
    for channel in channels:
        club.env.inject_error("POST", f"/channels/{channel.id}/messages", times=None, **error)


@pytest.mark.parametrize("code", [40003, 20026])
async def test_when_no_dm_can_be_opened_players_are_mentioned_and_shown_their_hands_at_once(club, code):
    club.env.inject_error(*OPENING_A_DM, status=400 if code == 40003 else 403, code=code, times=None)
    await club.start()
    for person in (club.ann, club.bob):
        (mention,) = mentions(club, person)
        assert "My cards" in buttons(mention)
        assert [len(cards_offered(one)) for one in club.messages(viewer=person) if one.ephemeral] == [6]
        assert await club.services.preferences.dms(person.id) == "on"
    await discard_in_the_channel(club, club.ann)
    assert (len(mentions(club, club.ann)), len(mentions(club, club.bob))) == (0, 1)
    assert sum((one.method, one.path) == OPENING_A_DM for one in club.env.http_requests) <= 2
    assert len(club.logged) == 1
    club.logged.clear()


async def discard_in_the_channel(club, person):
    panel = next(one for one in reversed(club.messages(viewer=person)) if one.ephemeral)
    for card in cards_offered(panel)[:2]:
        await club.press(person, panel, card)


async def test_an_event_with_no_thread_mentions_those_whose_dm_cannot_be_opened(club):
    club.env.inject_error(*OPENING_A_DM, status=400, code=40003, times=None)
    await event_table(club)
    for person in (club.ann, club.bob):
        (mention,) = mentions(club, person)
        assert "cards are ready" in text(mention)
        assert len(cards_offered((await club.press(person, mention, "My cards")).response)) == 6
    club.logged.clear()


async def test_nobody_forfeits_during_an_outage_and_afterwards_they_have_their_whole_time(club, monkeypatch):
    # The simulator sits out any shorter wait.
    monkeypatch.setattr(redrawer, "RETRY_SECONDS", (30,))
    fail_messages(club, club.bob.user.dm_channel, status=503)
    await forfeiting_table(club)
    await club.env.advance_time(7 * MINUTE + 15)
    assert (await club.table()).lateness is Lateness.ON_TIME
    club.env.backend.faults.clear()
    while not club.dms(club.bob):
        await club.env.advance_time(5)
    await club.env.advance_time(5 * MINUTE - 20)
    assert (await club.table()).open
    await club.env.advance_time(30)
    assert (await club.table()).result.winner == 0
    club.logged.clear()


@pytest.mark.parametrize("restart", [False, True])
async def test_a_reminder_that_reaches_nobody_starts_no_forfeit(club, restart):
    await club.do(club.bob, "settings", dms=False)
    await forfeiting_table(club)
    fail_messages(club, club.channel, status=403, code=50013)
    await club.env.advance_time(4 * MINUTE)
    if restart:
        await club.restart()
        club.services.tables.store.on_finish.clear()
    await club.env.advance_time(8 * MINUTE)
    assert (await club.table()).open
    club.env.backend.faults.clear()
    while not mentions(club, club.bob):
        await club.env.advance_time(10)
    await club.env.advance_time(3 * MINUTE - 20)
    assert (await club.table()).open
    await club.env.advance_time(30)
    assert (await club.table()).result.winner == 0


async def test_between_people_no_clock_runs_against_someone_who_cannot_be_reached(club, monkeypatch):
    monkeypatch.setattr(club.bot, "get_guild", lambda guild_id: None)
    fail_messages(club, club.bob.user.dm_channel, status=403, code=50278)
    await to_the_play(club, pace="relaxed")
    await club.env.advance_time(HOUR)
    await club.ann.user.slash("cribbage play", card="k")
    await club.env.advance_time(6 * 24 * HOUR)
    assert (await club.table()).lateness is Lateness.ON_TIME
    await club.press(club.ann, club.last(), "My cards")
    await club.env.advance_time(19 * HOUR)
    assert (await club.table()).lateness is Lateness.ON_TIME
    await club.env.advance_time(2 * HOUR)
    assert (await club.table()).lateness is Lateness.REMINDED


async def test_between_people_a_table_outlives_its_token_while_play_goes_on_and_else_says_so(
    club, monkeypatch
):
    monkeypatch.setattr(club.bot, "get_guild", lambda guild_id: None)
    await to_the_play(club)
    (first,) = club.messages()
    await club.play(
        way="slash", each=lambda: club.env.advance_time(90), until=lambda table: table.game.deal == 3
    )
    (table,) = club.messages()
    assert table.id != first.id
    assert "Hand 3 " in text(table)
    await club.env.advance_time(20 * MINUTE)
    (table,) = club.messages()
    assert "has stopped" in text(table)
    await club.press(club.ann, table, "My cards")
    assert "has stopped" not in text(table)
