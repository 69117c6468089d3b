import asyncio

import pytest

from bot.delivery import redrawer
from bot.delivery.faults import Undelivered
from bot.delivery.redrawer import Redrawers
from bot.runtime.errors import Refused, StorageError


async def test_changes_during_a_drawing_merge_into_one_more_and_hold_up_nothing_else():
    drawn, slow = [], asyncio.Event()

    async def draw(number):
        drawn.append(number)
        if number == 1:
            await slow.wait()

    posts = Redrawers("post", draw)
    posts.refresh(1)
    await posts.refresh(2).wait()
    for _ in range(5):
        first = posts.refresh(1)
    assert drawn == [1, 2]
    slow.set()
    await first.wait()
    assert drawn == [1, 2, 1]


@pytest.mark.parametrize(
    ("failure", "tries"), [(Undelivered(TimeoutError()), 4), (StorageError("full"), 4), (Refused("gone"), 1)]
)
async def test_only_a_passing_fault_is_tried_again(monkeypatch, failure, tries):
    monkeypatch.setattr(redrawer, "RETRY_SECONDS", (0,))
    drawn = []

    async def draw(number):
        drawn.append(number)
        if len(drawn) < 4:
            raise failure

    Redrawers("post", draw).refresh(1)
    for _ in range(50):
        await asyncio.sleep(0)
    assert len(drawn) == tries
