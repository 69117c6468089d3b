"""A day's result, streaks, and the Square's three boards: the day, the month and the streaks."""

from collections.abc import Iterable

from bot.daily.day import Day
from bot.runtime.durations import HOUR, MINUTE
from bot.standings import entries
from bot.standings.entries import WORST_MARGIN, Board, DailyScore, Month, Period, Streak
from db import Row, Transaction
from db.daily import days, squares
from db.standings import listings
from db.standings.listings import Listing

# A day's result waits up to this long for games that were being played as it closed.
GRACE_SECONDS = 30 * MINUTE
# A running bot settles each day on time, so one that is settled this late was missed in an outage.
_OUTAGE_SECONDS = HOUR


def listing_of(day: Day, board: Board) -> Listing:
    return Listing(day.guild_id, board, {Period.DAY: day.id, Period.MONTH: day.month}.get(board.period, 0))


def streak_of(finishes: Iterable[Row]) -> Streak:
    """The last run and the longest in a person's ranked dailies, oldest first."""
    run = longest = last = 0
    for finish in finishes:
        run = run + 1 if last >= finish["follows"] else 1
        longest, last = max(longest, run), finish["number"]
    return Streak(run, longest, last)


async def enter(tx: Transaction, day: Day, user_id: int, score: int, now: float) -> None:
    """Put a ranked finish on the boards."""
    await days.set_played(tx, day.id)
    await days.touch(tx, day.guild_id, day.number)
    await entries.put_for_account(tx, listing_of(day, Board.DAILY), DailyScore(score), user_id)
    await recount_month(tx, day, [user_id])
    streak = streak_of(await squares.finishes(tx, day.guild_id, user_id))
    await entries.put_for_account(tx, listing_of(day, Board.STREAKS), streak, user_id)
    if now >= day.closes_at:
        await drop_lapsed_streaks(tx, day.guild_id)
        await settle(tx, day, now)


async def drop_lapsed_streaks(tx: Transaction, guild_id: int) -> None:
    """Take off the board the streaks that have missed a whole day."""
    if today := await days.latest(tx, guild_id):
        await listings.drop_lapsed(tx, Listing(guild_id, Board.STREAKS, 0), today["follows"])


async def settle(tx: Transaction, day: Day, now: float) -> None:
    """Declare a closed day's result, or put that off while someone is still playing."""
    if day.settle_at is None:
        return
    if now - day.settle_at > _OUTAGE_SECONDS:
        await days.set_back_at(tx, day.id, now)
    last_call = day.closes_at + GRACE_SECONDS
    if now < last_call and await squares.in_play(tx, day.id, day.closes_at - GRACE_SECONDS):
        await days.set_settle_at(tx, day.id, last_call)
        return
    await days.set_settle_at(tx, day.id, None)
    await days.touch(tx, day.guild_id, day.number)
    await recount_month(tx, day, await squares.players(tx, day.id, ranked=False))


async def recount_month(tx: Transaction, day: Day, user_ids: Iterable[int]) -> None:
    for user_id in user_ids:
        margins = [
            max(row["score"] - row["par"], WORST_MARGIN) if row["ranked"] else WORST_MARGIN
            for row in await squares.in_month(tx, day.guild_id, day.month, user_id)
            if (row["par"] is not None if row["ranked"] else row["settled"] and not row["restored"])
        ]
        if margins:
            await entries.put_for_account(
                tx, listing_of(day, Board.MONTH), Month(sum(margins), len(margins)), user_id
            )
        else:
            await entries.put_for_account(tx, listing_of(day, Board.MONTH), None, user_id)
