from functools import cache
from itertools import count

import pytest

from bot.ai.square import best_found, play_square
from bot.coaching.puzzles import find_puzzle
from bot.daily.ui.square_picture import square_picture
from bot.rules.shuffle import shuffled
from bot.runtime.pool import WorkerPool
from tests.harness.league import league

__all__ = ["league"]


@cache
def puzzle(number):
    return find_puzzle(str(number))


@pytest.fixture(autouse=True)
def quick(request, monkeypatch):
    """Seeded deals, no worker, no long search and one picture for all, unless a test asks for `real`."""
    if "real" in request.fixturenames:
        return
    seeds = count()
    for module in ("calendar", "square_play"):
        monkeypatch.setattr(f"bot.daily.{module}.new_deal", lambda: shuffled(str(next(seeds)), "square")[:17])

    async def run(self, function, *args):
        if function is find_puzzle:
            return puzzle(next(seeds) % 3)
        return play_square(args[0]) if function is best_found else function(*args)

    monkeypatch.setattr(WorkerPool, "run", run)
    monkeypatch.setattr(WorkerPool, "run_in_background", run)
    png = square_picture((None,) * 16, None, (0,) * 8)
    for module in ("panel", "words"):
        monkeypatch.setattr(f"bot.daily.ui.{module}.square_picture", lambda *_: png)


@pytest.fixture
def real():
    """Leaves the deals, the worker and the pictures as they ship."""
