import pytest

from bot.runtime.pool import WorkerPool
from tests.coaching.conftest import at_once


@pytest.fixture(autouse=True)
def coach_in_this_process(monkeypatch):
    """Saves starting a worker for every test. `test_places.py` has the real one."""
    for name in ("run", "run_in_background"):
        monkeypatch.setattr(WorkerPool, name, staticmethod(at_once))
    monkeypatch.setattr("bot.coaching.stock.AHEAD", 1)
