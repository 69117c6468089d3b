"""Opening DMs: once for each person, slowly, and not at all when Discord objects."""

import asyncio
import time

import pytest

from bot.delivery.alert_log import AlertLog
from bot.delivery.alerts import Alerts
from bot.delivery.direct_channels import BURST, DirectChannels
from bot.delivery.faults import Fault, Undelivered
from bot.delivery.screen import Screen
from bot.players.preferences import DirectMessages, Preferences
from bot.runtime.bans import Bans
from bot.runtime.erasure import Erasers
from bot.runtime.notices import Notices
from db import Database, direct_channels, dm_permissions
from tests.process import loopback
from tests.process.loopback import Failure, Kind
from tests.process.waiting import until

NEWS = Screen(alert="Your turn")


@pytest.fixture
async def db(tmp_path):
    yield (db := await Database.open(tmp_path / "cribbage.db"))
    await db.close()


@pytest.fixture
def erasers():
    return Erasers()


@pytest.fixture
async def dms(sender, db, erasers):
    yield (dms := DirectChannels(sender, db, Preferences(db), erasers))
    await dms.close()


@pytest.fixture
def alerts(sender, dms, db):
    return Alerts(
        sender, dms, AlertLog(db, Erasers(), time.time), Preferences(db), Notices(), Erasers(), Bans(db)
    )


@pytest.fixture
async def people(server, db):
    people = [server.world.add_user(f"Player {number}") for number in range(BURST + 3)]
    await db.write(lambda writer: [dm_permissions.add(writer, person.id) for person in people])
    return people


async def test_a_crowd_is_paced_the_rest_are_mentioned_and_no_dm_is_opened_twice(
    server, sender, db, dms, alerts, people, channel, monkeypatch
):
    monkeypatch.setattr("bot.delivery.direct_channels.PATIENCE_SECONDS", 0)
    opened = []
    server.rest.watchers.append(lambda call: call.kind is Kind.OPEN_DM and opened.append(time.monotonic()))
    began = time.monotonic()
    told = await asyncio.gather(*(alerts.deliver(one.id, NEWS, "start", channel.id) for one in people))
    assert BURST <= sum(one.direct for one in told) < len(people)
    assert len(channel.public) == sum(not one.direct for one in told)
    await until(lambda: not dms._preparing, "the rest to be opened")
    assert opened[-1] - began >= 3 * 0.3 - 0.01
    restarted = DirectChannels(sender, db, Preferences(db), Erasers())
    for one in people:
        assert await restarted.use(one.id, lambda channel_id: asyncio.sleep(0, channel_id)) == (
            server.world.dm(one).id
        )
    assert len(opened) == len(people)


async def test_joining_opens_a_dm_once_unless_the_person_takes_none(server, db, dms, people):
    ann, ben, *_ = people
    await Preferences(db).set_dms(ben.id, DirectMessages.OFF)
    for one in (ben, ann, ann):
        dms.prepare(one.id)
    await dms.use(ann.id, lambda _: asyncio.sleep(0))
    await until(lambda: not dms._preparing, "the DM")
    assert server.rest.calls[Kind.OPEN_DM] == 1


@pytest.mark.parametrize("trouble", ["dms_too_fast", "quarantined"])
async def test_when_discord_objects_no_more_are_opened_and_people_are_mentioned_at_once(
    server, db, alerts, people, channel, caplog, trouble
):
    known, *strangers = people[:4]
    await alerts.deliver(known.id, NEWS, "earlier")
    setattr(server.channels, trouble, 1)
    for one in strangers:
        assert (await alerts.deliver(one.id, NEWS, "start", channel.id)).channel_id == channel.id
        assert await Preferences(db).dms(one.id) is DirectMessages.ON
    assert [message.pinged for message in channel.public] == [{one.id} for one in strangers]
    assert (await alerts.deliver(known.id, NEWS, "start", channel.id)).direct
    assert server.rest.calls[Kind.OPEN_DM] == 2
    assert ("quarantined" in caplog.text) == (trouble == "quarantined")


async def test_someone_who_can_be_neither_sent_a_dm_nor_mentioned_is_not_taken_as_told(
    server, alerts, people, channel
):
    server.channels.dms_too_fast = 1
    with pytest.raises(Undelivered) as refusal:
        await alerts.deliver(people[0].id, NEWS, "start")
    assert (refusal.value.fault, refusal.value.retry_after > 0) == (Fault.DMS_PAUSED, True)
    assert await alerts.deliver(people[0].id, NEWS, "start", channel.id)


async def test_another_bots_dm_is_replaced(server, db, alerts, people):
    await db.write(lambda writer: direct_channels.save(writer, people[0].id, 404))
    assert (await alerts.deliver(people[0].id, NEWS, "start")).direct
    assert await direct_channels.find(db, people[0].id) == server.world.dm(people[0]).id


async def test_a_dm_that_opens_while_its_person_is_erased_is_not_stored(server, db, dms, erasers, people):
    server.rest.faults.append(slow := loopback.Fault(Kind.OPEN_DM, Failure.SLOW, seconds=0.5))
    dms.prepare(people[0].id)
    await until(lambda: slow.struck, "the call")
    async with db.transaction() as tx:
        await erasers.of_people[0](tx, people[0].id)
    await until(lambda: not dms._preparing, "the answer")
    assert await db.fetch("SELECT * FROM direct_channels") == []
