import asyncio

import pytest

from bot.runtime.errors import Refused
from bot.runtime.schedule import Schedule
from bot.standings.entries import Board
from tests.daily.playing import ANN, DAY, finish
from tests.harness.league import GUILD


@pytest.fixture
def squares(league):
    return league.services.daily.squares


async def test_taps_at_the_same_moment_begin_one_attempt_and_place_one_card(squares):
    begun = await asyncio.gather(*(squares.daily(GUILD, ANN) for _ in range(3)))
    (square_id,) = {attempt.square.id for attempt in begun}
    taps = await asyncio.gather(
        *(squares.place(square_id, ANN.id, 0, cell, begun[0].square.tag) for cell in range(3))
    )
    assert [(attempt.square.cells, placed) for attempt, placed in taps] == [
        ((0,), True),
        *[((0,), False)] * 2,
    ]


async def test_only_its_player_touches_a_game_and_a_running_deal_has_no_review(league, squares):
    attempt = await finish(squares, await squares.daily(GUILD, ANN))
    for request in (
        squares.place(attempt.square.id, 2, 0, 0, attempt.square.tag),
        squares.share(attempt.square.id, 2, attempt.square.tag),
        league.services.daily.par.review(GUILD, attempt.day.id, ANN.id),
    ):
        with pytest.raises(Refused):
            await request


async def test_a_streak_survives_a_change_of_zone_and_a_late_finish_but_not_a_missed_day(league, squares):
    await finish(squares, await squares.daily(GUILD, ANN))
    await league.services.daily.days.reschedule(GUILD, Schedule(None, 0, "Pacific/Kiritimati"))
    league.now = (await league.services.daily.days.today(GUILD)).closes_at
    late = await squares.daily(GUILD, ANN)
    league.now += DAY + 3600
    assert (await squares.daily(GUILD, ANN)).square.id == late.square.id
    assert (await finish(squares, late)).streak == 2
    assert (await finish(squares, await squares.daily(GUILD, ANN))).streak == 3
    league.now = (await league.services.daily.days.today(GUILD)).closes_at
    assert (await league.entries(Board.STREAKS))[ANN.id].days == 3
    league.now += DAY
    assert await league.entries(Board.STREAKS) == {}
