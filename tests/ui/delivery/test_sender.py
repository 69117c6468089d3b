import asyncio
import time
from functools import partial
from types import SimpleNamespace

import pytest

from bot.ui.delivery.sender import PacedSender


@pytest.fixture
def limit_over():
    over = asyncio.Event()
    over.set()
    return over


@pytest.fixture
def courier(limit_over):
    return PacedSender(SimpleNamespace(http=SimpleNamespace(_global_over=limit_over)), 500)


async def note(made, what):
    made.append(what)


async def test_calls_are_spread_out_to_fit_the_limit(courier):
    began = time.perf_counter()
    await asyncio.gather(*(courier.call(partial(asyncio.sleep, 0)) for _ in range(100)))
    assert time.perf_counter() - began > 100 / 500 - 0.06


async def test_nothing_leaves_during_a_global_limit_and_then_hands_go_first_and_daily_posts_last(
    courier, limit_over
):
    limit_over.clear()
    made, lanes = [], {"post": {"background": True}, "table": {}, "hand": {"urgent": True}}
    calls = asyncio.gather(
        *(courier.call(partial(note, made, what), **lane) for what, lane in lanes.items() for _ in range(4))
    )
    await asyncio.sleep(0.01)
    assert made == []
    limit_over.set()
    await calls
    assert made == ["post", *["hand"] * 4, *["table"] * 4, *["post"] * 3]
