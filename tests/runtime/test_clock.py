"""Clocks and throttles when the machine's own clock is set, or the machine sleeps."""

import pytest

from bot.runtime.clock import TableClock
from bot.runtime.limits import Throttle
from bot.runtime.notices import Notices

HOUR = 3600


class Wall:
    time = 1_800_000_000.0

    def __call__(self):
        return self.time


def test_a_clock_set_back_locks_nobody_out():
    throttle = Throttle(wall := Wall(), burst=2, seconds_each=1)
    assert [throttle.charge(1) for _ in range(3)] == [0, 0, 1]
    wall.time -= HOUR
    assert [throttle.charge(1) for _ in range(3)] == [0, 0, 1]


@pytest.mark.parametrize(("jump", "counted"), [(-HOUR, 0), (45, 45), (HOUR, 70), (365 * 24 * HOUR, 70)])
def test_a_jump_costs_the_players_no_more_than_one_wait_and_the_clock_runs_on(jump, counted):
    clock = TableClock(wall := Wall(), 100)
    clock.expect_reading_in(60)
    wall.time += jump
    assert clock.read() == 100 + counted
    wall.time += 5
    assert clock.read() == 105 + counted


def test_one_subscribers_fault_stops_no_other(caplog):
    notices, heard = Notices(), []
    notices.subscribe(int, lambda number: 1 / number)
    notices.subscribe(int, heard.append)
    for notice in (0, "another kind"):
        notices.publish(notice)
    assert (heard, len(caplog.records)) == ([0], 1)
