"""The order of drawings when there are more than the bot can send."""

import asyncio

import pytest

from bot.runtime.tasks import Tasks
from bot.tables.ui.display import queue
from bot.tables.ui.display.queue import DrawingQueue, DrawPriority, Ticket


class Rush:
    """A queue whose token has room only when the test says so."""

    def __init__(self):
        self.drawn, self.now = [], 0
        self._room, self.tasks = asyncio.Semaphore(0), Tasks()
        self.queue = DrawingQueue(self._room.acquire, self.tasks)

    def join(self, game_id, rank, paced=True):
        async def draw():
            await self.queue.wait(turn, game_id)
            self.drawn.append(game_id)

        turn = Ticket()
        self.tasks.spawn(draw(), "drawing")
        self.queue.join(turn, rank, paced=paced)
        return turn

    async def allow(self, calls):
        for _ in range(calls):
            self._room.release()
        for _ in range(20):
            await asyncio.sleep(0)
        return self.drawn


@pytest.fixture
async def rush(monkeypatch):
    rush = Rush()
    monkeypatch.setattr(queue, "time", type("Clock", (), {"monotonic": lambda: rush.now}))
    yield rush
    await rush.tasks.close()


async def test_the_token_goes_to_finished_hands_then_to_calls_then_to_cards(rush):
    for game_id, rank in enumerate(
        [DrawPriority.DETAIL, DrawPriority.NEWS, DrawPriority.NEEDED, DrawPriority.NEWS, DrawPriority.NEEDED]
    ):
        rush.join(game_id, rank)
    rush.join(9, DrawPriority.DETAIL, paced=False)
    assert await rush.allow(0) == [9]
    assert await rush.allow(3) == [9, 2, 4, 1]
    assert await rush.allow(2) == [9, 2, 4, 1, 3, 0]


async def test_a_hand_that_finishes_while_it_waits_moves_up_and_takes_one_call(rush):
    rush.join(1, DrawPriority.NEWS)
    rush.queue.join(rush.join(2, DrawPriority.DETAIL), DrawPriority.NEEDED, paced=True)
    rush.join(3, DrawPriority.DETAIL)
    assert await rush.allow(3) == [2, 1, 3]


async def test_no_card_waits_for_ever(rush):
    rush.join(1, DrawPriority.DETAIL)
    rush.now += DrawPriority.DETAIL + 1
    rush.join(2, DrawPriority.NEEDED)
    assert await rush.allow(1) == [1]


async def test_details_are_held_back_only_while_many_tables_wait(rush, monkeypatch):
    monkeypatch.setattr(queue, "BEHIND_TABLES", 2)
    monkeypatch.setattr(queue, "HOLD_SECONDS", 0.05)
    for game_id in (1, 1, 1, 2):
        rush.join(game_id, DrawPriority.NEWS)
    await rush.allow(0)
    assert not rush.queue.behind
    rush.join(3, DrawPriority.NEWS)
    await rush.allow(0)
    assert rush.queue.behind
    held = rush.join(4, DrawPriority.DETAIL, paced=False)
    assert not held.called.done()
    rush.join(5, DrawPriority.NEEDED, paced=False)
    assert 5 in await rush.allow(5)
    assert 4 not in rush.drawn
    await held.called
    assert await rush.allow(0) == [5, 1, 1, 1, 2, 3, 4]
    assert not rush.queue.behind
