import asyncio
from dataclasses import replace

import pytest

from bot.coaching.puzzles import AS_GOOD
from bot.daily.discard import EXTRA_SPARES, discard_totals
from bot.runtime.errors import Refused
from bot.runtime.pool import WorkerPool
from bot.standings.entries import Board
from tests.daily.conftest import puzzle
from tests.daily.playing import ANN, BOB, next_day, throw
from tests.harness.league import GUILD


async def test_people_who_ask_at_once_get_one_puzzle_and_two_confirms_are_one_throw(league):
    begun = await asyncio.gather(
        *(league.services.daily.discards.daily(GUILD, one) for one in (ANN, BOB, ANN))
    )
    assert len({attempt.answer.puzzle for attempt in begun}) == 1
    first, second = await asyncio.gather(*(throw(league, ANN, option, begun[0]) for option in (14, 0)))
    assert first.throw == second.throw == first.answer.puzzle.options[14].cards
    assert (await league.entries(Board.DISCARD))[ANN.id][:2] == (0, 1)


async def test_a_throw_as_good_as_the_best_is_right(league):
    best, second, *rest = puzzle(0).options
    close = replace(puzzle(0), options=(best, replace(second, chance=best.chance - AS_GOOD / 2), *rest))
    await league.services.daily.discards._keep(close)
    await throw(league, ANN, 1)
    assert (await throw(league, BOB, 2)).answer.right == 1
    assert [(line.user_ids[0], line.entry.right) for line in await league.lines(Board.DISCARD)] == [
        (1, 1),
        (2, 0),
    ]


async def test_a_throw_after_the_close_does_not_count_and_the_answer_waits_for_it(league):
    discards = league.services.daily.discards
    attempt = await discards.daily(GUILD, ANN)
    day = attempt.answer.day
    for request in (
        discards.answer(GUILD, day.id, day.tag),
        discards.confirm(attempt.id, BOB.id, attempt.tag, (0, 1)),
        discards.confirm(attempt.id, ANN.id, attempt.tag, (1, 1)),
        discards.confirm(attempt.id, ANN.id, attempt.tag, (1, 6)),
        discards.share(attempt.id, ANN.id, attempt.tag),
    ):
        with pytest.raises(Refused):
            await request
    league.now = day.closes_at
    assert not (await throw(league, attempt=attempt)).confirmed
    assert (await discards.answer(GUILD, day.id, day.tag)).people == 0
    with pytest.raises(Refused):
        await discards.answer(GUILD + 1, day.id, day.tag)


async def test_the_streak_is_its_own_and_ends_with_a_missed_day(league):
    for option in (0, 14):
        await throw(league, ANN, option)
        await next_day(league)
    assert await league.entries(Board.STREAKS) == {}
    assert (await league.entries(Board.DISCARD))[ANN.id].streak == 2
    assert await discard_totals(league.services.db, GUILD, ANN.id) == (1, 2, 2, 2)
    await next_day(league)
    assert (await league.entries(Board.DISCARD))[ANN.id].streak == 0
    assert await discard_totals(league.services.db, GUILD, ANN.id) == (1, 2, 0, 2)


async def test_spares_are_found_only_once_a_server_plays_and_then_nobody_waits_for_the_worker(
    league, monkeypatch
):
    discards = league.services.daily.discards
    assert not await discards.find_spare()
    await throw(league)
    assert [await discards.find_spare() for _ in range(EXTRA_SPARES + 2)] == [
        *[True] * (EXTRA_SPARES + 1),
        False,
    ]
    monkeypatch.delattr(WorkerPool, "run")
    await next_day(league)
    assert (await throw(league)).streak == 2
