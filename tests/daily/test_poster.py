import asyncio
from collections import Counter

import discord
import pytest

from bot.daily.posts import BATCH
from bot.daily.ui.poster import Poster
from bot.delivery.faults import Undelivered
from bot.runtime.schedule import Schedule
from tests.daily.conftest import quick
from tests.daily.playing import square
from tests.harness.league import league

__all__ = ["league", "quick"]


class Channels:
    """Stands in for the paced sender. Channel 1 has a fault of ours, and channel 2 drops its first call."""

    def __init__(self):
        self.posted = Counter()
        self._dropped = False

    async def send(self, channel_id, screen, key, *, background):
        await asyncio.sleep(0)
        if channel_id == 1:
            raise ValueError("a fault of ours")
        if channel_id == 2 and not self._dropped:
            self._dropped = True
            raise Undelivered(TimeoutError())
        self.posted[channel_id] += 1
        return channel_id

    async def call(self, call, *, background):
        return []

    async def edit(self, *_, background):
        pass


def poster_for(league, client, channels):
    services = league.services
    return Poster(client, channels, services.daily.days, services.daily.posts, services.clock, services.now)


async def test_many_servers_due_at_once_are_each_posted_once_whatever_happens_to_others(league):
    servers, channels = range(1, 3 * BATCH), Channels()
    for guild_id in servers:
        await league.services.daily.days.reschedule(guild_id, Schedule(channel_id=guild_id))
    poster = poster_for(league, discord.Client(intents=discord.Intents.none()), channels)
    for day in (1, 2):
        for _ in range(2):
            while (wait := await poster.sweep()) <= 0:
                pass
            league.now += wait
        assert channels.posted == dict.fromkeys(servers[1:], day)
        league.now += 86400


@pytest.mark.parametrize(
    ("down", "up", "day", "alive"), [(20, 81, 3, True), (24, 47, 2, True), (34, 36, 2, False)]
)
async def test_being_cut_off_from_discord_for_long_ends_no_streak(league, down, up, day, alive):
    league.now -= league.now % 86400
    clock, poster = league.services.clock, poster_for(league, None, Channels())
    await square(league)
    for hour in range(1, 24 * day + 12):
        league.now += 3600
        await poster.sweep()
        if hour in (down, up):
            clock.stop() if hour == down else clock.start()
            await poster.sweep()
    assert (await square(league)).streak == 1 + alive
