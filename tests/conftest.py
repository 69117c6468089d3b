import gc
import logging
import shutil
import sys
from contextlib import closing
from itertools import count
from types import SimpleNamespace
from unittest import mock

import pytest
import simcord

from bot.app import CribbageBot
from bot.runtime.config import Settings
from bot.runtime.worker import Worker
from db.migrate import prepare
from tests.harness.club import Club
from tests.harness.speed import hurry_simcord, hurry_sqlite

# Each test loads the cogs afresh, and would compile them again wherever Python is told to save no bytecode.
sys.dont_write_bytecode = False

pytest_plugins = ["tests.screens.fitting"]


def pytest_collection_finish():
    """Keeps the garbage collector from walking every module and test again and again."""
    gc.freeze()


class Collector(logging.Handler):
    def __init__(self):
        super().__init__(logging.WARNING)
        self.records = []

    def emit(self, record):
        self.records.append(record)


def _saved_ids(backend):
    """Gives the club the ids that it has in saved databases, however many the bot's commands have taken."""
    allocate, ids = backend.snowflake, count(1456074443980800004)
    return mock.patch.object(backend, "snowflake", side_effect=lambda: allocate() and next(ids))


@pytest.fixture(scope="session")
def blank_database(tmp_path_factory):
    """Copying it is quicker than running every migration for each test."""
    path = tmp_path_factory.mktemp("blank") / "cribbage.db"
    prepare(path)
    return path


@pytest.fixture(scope="session")
def lasting_worker():
    with closing(Worker()) as worker:
        yield SimpleNamespace(call=worker.call, release=lambda: None, close=lambda: None)


@pytest.fixture
def shared_worker(monkeypatch, lasting_worker):
    """Bots share one worker process, which saves loading the expert for each."""
    monkeypatch.setattr("bot.runtime.pool.Worker", lambda: lasting_worker)


@pytest.fixture
async def club(tmp_path, monkeypatch, blank_database, shared_worker):
    """Any unacknowledged interaction, and any warning or error in the log, fails the test."""
    hurry_simcord(monkeypatch)
    hurry_sqlite(monkeypatch)
    seeds = count(1)
    for module in ("lobbies", "opener"):
        monkeypatch.setattr(f"bot.tables.{module}.new_seed", lambda: f"{next(seeds):064x}")
    # Or any test that lets time pass would pay for a review of every game that it has finished.
    monkeypatch.setattr("bot.coaching.reviewer.DELAY_SECONDS", 10**9)
    settings = Settings(tmp_path / "cribbage.db", pause=0, rate_limit=100_000, shards=1)
    shutil.copy(blank_database, settings.database)
    collector, loggers = Collector(), [logging.getLogger(name) for name in ("bot", "cogs", "db", "asyncio")]
    env = simcord.Env(CribbageBot(settings), settle_timeout=20)
    await env.start()
    for logger in loggers:
        logger.addHandler(collector)
    try:
        with _saved_ids(env.backend):
            club = Club(env, settings, collector.records)
        await env.settle()
        yield club
    finally:
        for logger in loggers:
            logger.removeHandler(collector)
        await env.bot.services.close()
        await env.shutdown()
    env.raise_errors()
    assert [one.id for one in env.backend.interactions.values() if not one.responded] == []
    assert [record.getMessage() for record in collector.records] == []
