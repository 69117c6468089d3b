"""Nobody is sent a DM, or has one opened, until they have used the bot themselves."""

import shutil
from pathlib import Path

import pytest

from bot.delivery.faults import Undelivered
from bot.players.preferences import Preferences
from bot.runtime.durations import DAY, HOUR
from db import Database
from tests.events.flows.hosting import Host
from tests.harness.club import buttons, cards_offered, text
from tests.ops.console import sql


def dm_opened(club, person):
    opening = (request.json for request in club.env.http_requests if request.path.endswith("@me/channels"))
    return any(int(body["recipient_id"]) == person.id for body in opening) or bool(club.dms(person))


def pings(club, person):
    """The new messages that notified this person."""
    return [
        body
        for body in club.posted()
        if str(person.id) in map(str, body["allowed_mentions"].get("users", ()))
    ]


@pytest.mark.parametrize("pace", ["live", "relaxed"])
async def test_a_newcomer_is_challenged_by_a_mention_and_their_tap_begins_their_dms(club, pace):
    eve = club.newcomer("Eve")
    await eve.autocomplete(club.channel, "cribbage play", "card", "")
    await club.do(club.ann, "start", opponent=eve, pace=pace)
    assert len(pings(club, eve)) == 1
    assert not dm_opened(club, eve)
    await club.press(
        eve, club.last(), next(label for label in buttons(club.last()) if label in ("Accept", "Join"))
    )
    assert cards_offered(club.dms(eve)[-1])


async def test_a_challenge_that_a_newcomer_ignores_ends_with_no_dm(club):
    eve = club.newcomer("Eve")
    await club.do(club.ann, "start", opponent=eve)
    await club.env.advance_time(DAY)
    assert not (await club.table()).open
    assert not dm_opened(club, eve)


async def test_one_command_allows_dms_across_a_restart_until_forget_me(club):
    eve = club.newcomer("Eve")
    await club.do(eve, "help")
    await club.restart()
    await club.do(club.ann, "start", opponent=eve, pace="relaxed")
    assert club.dms(eve)
    await club.press(eve, (await club.do(eve, "forget-me")).response, "Erase my data")
    before = len(club.dms(eve))
    await club.do(club.bob, "start", opponent=eve, pace="relaxed")
    assert len(club.dms(eve)) == before
    await club.do(eve, "help")
    assert await club.services.preferences.dms(eve.id) == "on"


@pytest.mark.parametrize("options", [{}, {"format": "knockout"}, {"real_boards": True}])
async def test_a_newcomer_whom_an_organiser_enters_hears_of_it_only_in_the_server(club, options):
    host, eve = Host(club), club.newcomer("Eve")
    await host.create([club.ann, club.bob, club.cy], **options)
    await host.do("add", player=eve)
    await host.do("start")
    assert (await host.event()).stage == "running"
    await club.env.advance_time(HOUR)
    assert pings(club, eve)
    assert not dm_opened(club, eve)


async def test_a_newcomer_in_an_event_can_open_their_hand_which_turns_dms_on(club):
    host, eve = Host(club), club.newcomer("Eve")
    await host.create([club.ann])
    await host.do("add", player=eve)
    await host.do("start")
    assert "Hand 1" in text((await club.do(eve, "hand")).response) or "Hand 1" in text(club.dms(eve)[-1])
    assert await club.services.preferences.dms(eve.id) == "on"


async def test_no_other_path_reaches_a_newcomer(club):
    eve, delivery = club.newcomer("Eve"), club.bot.delivery
    with club.env.time_context():
        delivery.dms.prepare(eve.id)
        with pytest.raises(Undelivered):
            await delivery.dms.use(eve.id, pytest.fail)
    await club.env.settle()
    assert not dm_opened(club, eve)


@pytest.mark.parametrize("release", ["v1", "v2", "v3"])
async def test_those_who_played_with_an_earlier_release_still_get_their_hands(tmp_path, release):
    path = shutil.copy(next((Path(__file__).parents[1] / "fixtures" / release).glob("*.db")), tmp_path)
    played = sql(path, "SELECT DISTINCT user_id FROM seats WHERE user_id AND presence != 'invited'")
    db = await Database.open(Path(path))
    try:
        choices = {await Preferences(db).dms(user_id) for (user_id,) in played}
        assert "on" in choices
        assert "unasked" not in choices
        assert await Preferences(db).dms(1) == "unasked"
    finally:
        await db.close()
