"""Old alerts leave the log."""

from bot.delivery.alert_log import KEPT_DAYS, AlertLog
from bot.runtime.durations import DAY
from bot.runtime.erasure import Erasers
from db import Database


async def test_the_log_is_pruned_once_a_day_however_often_the_bot_starts(tmp_path):
    db = await Database.open(tmp_path / "cribbage.db")

    def on_day(day):
        return AlertLog(db, Erasers(), lambda: day * DAY)

    try:
        await on_day(0).claim(1, "old")
        await on_day(2).claim(1, "newer")
        # The last day is of a clock that has been set back.
        for day, wait, left in ((-0.25, 1, 2), (0.25, 0.5, 2), (0.75, 1, 1), (-5, 1, 1)):
            assert await on_day(KEPT_DAYS + day).prune() == wait * DAY
            assert len(await db.fetch("SELECT * FROM alerts")) == left
    finally:
        await db.close()
