import pytest

from bot.runtime.errors import Refused
from bot.runtime.times import read_time

WRITTEN = {
    "00:00": ["12am", "24:00", "12 midnight", "12 at night"],
    "07:30": ["0730", "730", "half past seven", "half 7", "7h30", "7,30 in the morning"],
    "09:00": ["9", "09:00:00", "9 o'clock", "9 O’Clock", "9am EST", "at 9 a.m.", "９：００", "9\u202fAM"],
    "12:00": ["noon", "12 noon", "midday", "12pm"],
    "18:30": ["18.30", "6 30 pm", "18:30 pm", "1830 hrs"],
    "19:45": ["quarter to 8 pm", " 7:45 PM ", "7.45 in the evening"],
    "21:00": ["21h", "21 Uhr", "9 tonight", "nine pm", "9p"],
}


@pytest.mark.parametrize(("clock", "texts"), WRITTEN.items())
def test_times_are_read_as_people_write_them(clock, texts):
    read = {text: "{:02}:{:02}".format(*divmod(read_time(text).minute, 60)) for text in texts}
    assert read == dict.fromkeys(texts, clock)


@pytest.mark.parametrize(
    ("text", "zone"),
    [("9", None), ("9am EST", "America/New_York"), ("9 PT", "America/Los_Angeles"), ("09:00Z", "UTC"),
     ("9 Adelaide", "Australia/Adelaide"), ("09:00+02:00", "Etc/GMT-2"), ("9 a.m. (UTC-5)", "Etc/GMT+5")],
)  # fmt: skip
def test_a_zone_after_a_time_is_read_too(text, zone):
    assert read_time(text) == (540, zone)


@pytest.mark.parametrize(
    "text",
    ["24:30", "25:00", "9:60", "9:5", "13pm", "0am", "soon", "-1", "7-9", "7 - 9", "9 IST", "9" * 500, ""],
)
def test_a_time_that_is_none_or_unclear_is_refused(text):
    with pytest.raises(Refused, match="`18:30`"):
        read_time(text)
