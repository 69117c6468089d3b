"""Wrong clocks and restored backups."""

import pytest

from bot.runtime.errors import Refused
from bot.runtime.schedule import ONE_DAY, Schedule
from bot.standings.entries import Board
from db.backup import back_up
from tests.daily.playing import ANN, BOB, DAY, finish, next_day, square, throw
from tests.harness.league import GUILD

YEAR = 365 * DAY


async def test_a_daily_opened_with_the_clock_a_year_ahead_becomes_todays(league):
    date = (await square(league)).day.date
    league.now += YEAR
    await throw(league, BOB)
    league.now -= YEAR
    assert (await league.services.daily.days.today(GUILD)).date == date
    assert (await league.entries(Board.DISCARD)).keys() == {BOB.id}
    await next_day(league)
    attempt = await square(league)
    assert (attempt.day.date, attempt.streak) == (date + ONE_DAY, 2)
    await next_day(league)
    await next_day(league)
    assert (await square(league)).streak == 1
    league.now += YEAR - 3 * DAY
    assert await league.entries(Board.DISCARD) == {}


@pytest.mark.parametrize("opened", [True, False])
async def test_the_post_comes_back_from_next_year_though_nobody_plays(league, opened):
    days, posts = league.services.daily.days, league.services.daily.posts
    league.now += YEAR
    await days.reschedule(GUILD, Schedule(channel_id=5))
    if opened:
        post = await posts.begin(GUILD)
        await posts.arrived(post.day, 77, 0)
    league.now -= YEAR
    await days.mend_clock()
    assert (await posts.due())[0] == [GUILD]
    assert (await posts.begin(GUILD) is None) == opened
    assert await days.settle_due() <= DAY


async def test_a_day_that_a_wrong_clock_closed_early_is_open_again(league):
    begun = await league.services.daily.discards.daily(GUILD, ANN)
    league.now += YEAR
    await league.services.daily.days.settle_due()
    league.now -= YEAR
    attempt = await throw(league)
    assert (attempt.id, attempt.ranked) == (begun.id, True)


async def test_a_day_whose_answer_a_wrong_clock_gave_away_stays_closed(league):
    begun = await league.services.daily.discards.daily(GUILD, ANN)
    league.now += YEAR
    assert (await league.services.daily.discards.pick(begun.id, ANN.id, begun.tag, 0, wanted=True)).over
    league.now -= YEAR
    assert not (await throw(league, attempt=begun)).confirmed
    assert (await throw(league)).answer.day.id != begun.answer.day.id


@pytest.fixture
def restore(league, tmp_path):
    """Call it to take a backup, and what that returns to start the bot on it."""

    def take():
        copy = back_up(tmp_path / "cribbage.db", tmp_path / "copy.db")

        async def start():
            await league.services.close()
            await league.open(copy)
            await league.services.start()

        return start

    return take


async def test_a_restore_gives_no_second_ranked_try_and_costs_no_streak_or_month(league, restore):
    await square(league)
    await throw(league)
    month = await league.entries(Board.MONTH)
    await next_day(league)
    begun = await league.services.daily.squares.daily(GUILD, ANN)
    await league.services.daily.discards.daily(GUILD, BOB)
    assert await league.services.daily.discards.find_spare()
    start = restore()
    await finish(league.services.daily.squares, begun)
    await start()
    assert await league.services.db.fetch("SELECT * FROM spare_puzzles") == []
    assert not (await square(league)).square.ranked
    assert not (await square(league, BOB)).square.ranked
    assert not (await throw(league)).ranked
    await next_day(league)
    assert await league.entries(Board.MONTH) == month
    assert [(await square(league)).streak, (await throw(league)).streak] == [2, 2]


async def test_a_button_from_before_a_restore_does_not_act_on_the_row_that_took_its_id(league, restore):
    start = restore()
    old_square, old_throw = await square(league), await throw(league)
    await start()
    squares, discards = league.services.daily.squares, league.services.daily.discards
    new_square, new_throw = await squares.daily(GUILD, ANN), await discards.daily(GUILD, ANN)
    assert (new_square.square.id, new_throw.id) == (old_square.square.id, old_throw.id)
    await next_day(league)
    for request in (
        squares.place(old_square.square.id, ANN.id, 0, 0, old_square.square.tag),
        squares.place(old_square.square.id, ANN.id, 0, 0, tag=0),
        discards.pick(old_throw.id, ANN.id, old_throw.tag, 0, wanted=True),
        discards.answer(GUILD, old_square.day.id, old_square.day.tag),
    ):
        with pytest.raises(Refused):
            await request
    assert (await squares.place(new_square.square.id, ANN.id, 0, 0, new_square.square.tag))[1]
