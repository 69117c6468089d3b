import asyncio
import os
import signal
import subprocess
import sys
import time
from dataclasses import replace

import pytest

from bot.ai import Level, choose
from bot.ai.protocol import read_request
from bot.rules import RuleError, Variant, parse_cards
from bot.rules.variants import DEFINITIONS
from bot.runtime.pool import WorkerPool
from bot.runtime.worker import WorkerLost
from tests.ai import jobs

# The expert and the medium player differ here, which shows who answered.
VIEW = read_request("D 1 118 119 AC,3D,5H,5S,KC,KD")
EXPERT, MEDIUM = choose(VIEW, Level.EXPERT), choose(VIEW, Level.MEDIUM)


@pytest.fixture
def started(monkeypatch):
    """Every process that the test starts."""
    processes, popen = [], subprocess.Popen

    def record(*args, **kwargs):
        processes.append(popen(*args, **kwargs))
        return processes[-1]

    monkeypatch.setattr(subprocess, "Popen", record)
    return processes


@pytest.fixture
async def workers():
    yield (workers := WorkerPool(move_seconds=60))
    await workers.close()


async def test_easy_and_medium_need_no_process(workers, started):
    assert await workers.choose(VIEW, Level.MEDIUM) == MEDIUM != EXPERT
    assert await workers.choose(VIEW, Level.EASY) == choose(VIEW, Level.EASY)
    assert not started


async def test_a_long_job_holds_up_no_move_and_closing_ends_it(workers, started):
    long_job = asyncio.create_task(workers.run(time.sleep, 100))
    assert await workers.choose(VIEW, Level.EXPERT) == EXPERT
    assert not long_job.done()
    await workers.close()
    with pytest.raises(WorkerLost):
        await long_job
    assert [process.poll() is None for process in started] == [False]


async def test_a_background_job_holds_up_no_question(workers):
    background = asyncio.create_task(workers.run_in_background(time.sleep, 100))
    assert await workers.run(abs, -3) == 3
    assert not background.done()
    background.cancel()


async def test_background_work_pauses_for_a_question_and_then_goes_on(workers):
    background = asyncio.create_task(workers.run_in_background(jobs.step_until_told))
    assert await workers.run(jobs.steps_taken_while_busy) <= 2
    await workers.run(jobs.tell_to_stop)
    assert await background == "stopped"


async def test_an_idle_worker_ends_and_the_next_call_starts_another(started):
    workers = WorkerPool(idle_seconds=0.05)
    await workers.run(int)
    # Longer than the idle time, which must not run while a call does.
    await asyncio.gather(workers.run_in_background(time.sleep, 0.2), workers.run(int))
    await asyncio.to_thread(started[0].wait, 20)
    assert await workers.run(os.getpid) == started[1].pid
    await workers.close()


async def test_a_variant_that_the_expert_does_not_know_needs_no_process(workers, started, monkeypatch):
    unknown = replace(DEFINITIONS[Variant.STANDARD], levels=("easy", "medium"), fallback="medium")
    monkeypatch.setitem(DEFINITIONS, Variant.STANDARD, unknown)
    assert await workers.choose(VIEW, Level.EXPERT) == MEDIUM
    assert not started


async def test_a_worker_that_dies_in_mid_move_costs_one_medium_move(workers, started):
    assert await workers.choose(VIEW, Level.EXPERT) == EXPERT
    started[0].send_signal(signal.SIGSTOP)
    move = asyncio.create_task(workers.choose(VIEW, Level.EXPERT))
    await asyncio.sleep(0.5)
    started[0].kill()
    assert await move == MEDIUM
    assert await workers.choose(VIEW, Level.EXPERT) == EXPERT


async def test_a_worker_that_is_too_slow_is_ended_and_medium_moves(started):
    workers = WorkerPool(move_seconds=0.001, job_seconds=0.2)
    assert await asyncio.gather(*(workers.choose(VIEW, Level.EXPERT) for _ in range(5))) == [MEDIUM] * 5
    with pytest.raises(WorkerLost):
        await workers.run(time.sleep, 100)
    assert all(process.poll() is not None for process in started)
    await workers.close()


async def test_a_job_raises_its_own_error_and_the_worker_lives_on(workers, started):
    with pytest.raises(RuleError, match="read that as cards"):
        await workers.run(parse_cards, "banana")
    with pytest.raises(RuntimeError, match="StopIteration"):
        await workers.run(next, iter(()))
    assert await workers.run(os.write, 1, b"not a reply") == 11
    # Nothing waits on standard input, which would hang the loading of NumPy on Windows.
    assert await workers.run(os.read, 0, 1) == b""
    assert await workers.run(os.getpid) == started[0].pid


async def test_a_worker_is_given_neither_the_token_nor_its_file(workers, monkeypatch):
    names = ("DISCORD_TOKEN", "DISCORD_TOKEN_FILE", "CRIBBAGE_PAUSE")
    for name in names:
        monkeypatch.setenv(name, "set")
    assert [await workers.run(os.getenv, name) for name in names] == [None, None, "set"]


def test_a_busy_worker_ends_when_the_bot_is_killed():
    code = (
        "import time; from bot.runtime.worker import Worker; worker = Worker();"
        "worker.call(int, (), 60); print('busy', flush=True); worker.call(time.sleep, (60,), 60)"
    )
    with subprocess.Popen(
        [sys.executable, "-c", code], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as bot:
        assert bot.stdout.readline() == b"busy\n"
        time.sleep(0.2)
        bot.kill()
        # The worker shares the bot's stderr, so the pipe closes only when both are gone.
        assert bot.communicate(timeout=20) == (b"", b"")
