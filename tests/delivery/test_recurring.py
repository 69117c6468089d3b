import asyncio
from datetime import timedelta

import pytest
from discord.utils import utcnow

from bot.delivery.recurring import RecurringJob, clock_offset


@pytest.fixture
async def job():
    async def run():
        job.runs.put_nowait(None)
        return 3600

    job = RecurringJob("a job", run)
    job.runs = asyncio.Queue()
    job.start()
    await job.runs.get()
    yield job
    job.stop()


@pytest.mark.parametrize("hours", [-1, 24 * 365])
async def test_a_job_runs_once_after_the_clock_jumps_and_can_still_be_woken(job, monkeypatch, hours):
    job.check_clock(clock_offset())
    await asyncio.sleep(0.01)
    assert job.runs.empty()
    monkeypatch.setattr("bot.delivery.recurring.utcnow", lambda: utcnow() + timedelta(hours=hours))
    job.check_clock(clock_offset())
    await asyncio.wait_for(job.runs.get(), 30)
    job.check_clock(clock_offset())
    await asyncio.sleep(0.01)
    assert job.runs.empty()
    job.wake_in(0.01)
    await asyncio.wait_for(job.runs.get(), 30)
