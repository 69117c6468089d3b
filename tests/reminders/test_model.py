from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from bot.reminders.model import Reminder


@pytest.mark.parametrize(
    "zone", ["America/New_York", "Australia/Lord_Howe", "Asia/Kolkata", "America/Santiago"]
)
@pytest.mark.parametrize("hour", [0, 1, 2, 19, 23])
def test_every_date_of_a_year_has_one_whatever_summer_time_does(zone, hour):
    clocks, reminder, times = ZoneInfo(zone), Reminder(1, hour, zone), []
    now = datetime(2031, 1, 1, tzinfo=clocks).timestamp() - 1
    for _ in range(365):
        now = reminder.next_after(now)
        assert reminder.is_timely(now)
        reminder = reminder._replace(sent_at=now)
        assert not reminder.is_timely(now + 1)
        times.append(datetime.fromtimestamp(now, clocks))
    assert [time.timetuple().tm_yday for time in times] == list(range(1, 366))
    assert sum((time.hour, time.minute) != (hour, 0) for time in times) <= 1
