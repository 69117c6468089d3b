"""Threads and calendar entries, whose rate limits take minutes to reset."""

import asyncio

import pytest

from bot.delivery.calendar import Entry, ServerCalendar
from bot.delivery.errands import Errands
from bot.delivery.faults import Fault, Undelivered
from bot.delivery.screen import Screen
from tests.process import loopback
from tests.process.loopback import Failure, Kind
from tests.process.waiting import until


def night(number):
    return Entry(f"Night {number}", "Nine games", f"Post {number}", 2e9, 2e9 + 3600)


@pytest.mark.parametrize("seconds", [25, 300])
async def test_every_call_that_is_left_is_used_and_the_next_is_refused_at_once(
    server, sender, channel, seconds
):
    server.limits.buckets[Kind.OPEN_THREAD] = (3, seconds)
    *posts, last = [await sender.send(channel.id, Screen("A lobby"), key) for key in "abcd"]
    threads = await asyncio.gather(*(sender.open_thread(channel.id, post, "A game") for post in posts))
    assert all(thread in server.world.channels for thread in threads)
    with pytest.raises(Undelivered) as refusal:
        await sender.open_thread(channel.id, last, "A game")
    assert (refusal.value.fault, 0 < refusal.value.retry_after <= seconds + 1) == (Fault.PASSING, True)
    assert not server.rest.refusals


async def test_errands_outlast_the_calendars_limit_and_double_no_entry(
    server, client, sender, channel, monkeypatch
):
    monkeypatch.setattr("bot.delivery.buckets.LONG_SECONDS", 0.1)
    monkeypatch.setattr("bot.delivery.errands.RETRY_SECONDS", [0.01] * 10)
    server.limits.buckets[Kind.SCHEDULE] = (2, 0.4)
    server.rest.faults.append(loopback.Fault(Kind.SCHEDULE, Failure.ANSWER_DROPPED, after=2))
    calendar, errands, made, guild = ServerCalendar(client, sender), Errands(), [], channel.guild

    async def add(number):
        made.append(await calendar.add(guild.id, night(number)))

    for number in range(4):
        errands.start(f"night {number}", lambda number=number: add(number))
        await until(lambda number=number: len(made) > number, "an entry", 15)
    assert sorted(made) == sorted(guild.calendar)
    assert [entry["name"] for entry in guild.calendar.values()] == [f"Night {n}" for n in range(4)]


async def test_an_entry_that_someone_deleted_is_named_on_a_change_and_is_no_fault_to_remove(
    client, sender, channel
):
    calendar, guild = ServerCalendar(client, sender), channel.guild
    entry_id = await calendar.add(guild.id, night(1))
    await calendar.change(guild.id, entry_id, night(2))
    assert guild.calendar.pop(entry_id)["name"] == "Night 2"
    await calendar.remove(guild.id, entry_id)
    with pytest.raises(Undelivered) as refusal:
        await calendar.change(guild.id, entry_id, night(3))
    assert refusal.value.fault is Fault.ENTRY_GONE


async def test_errands_of_one_name_run_in_turn_and_only_the_newest_waits():
    errands, done, go = Errands(), [], asyncio.Event()

    async def work(number):
        await go.wait()
        done.append(number)

    for number in range(3):
        errands.start("one", lambda number=number: work(number))
        await asyncio.sleep(0)
    go.set()
    await errands.close()
    assert done == [0, 2]
