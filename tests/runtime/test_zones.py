from zoneinfo import available_timezones

import pytest

from bot.runtime import zones
from bot.runtime.errors import Refused
from bot.runtime.zones import parse_zone, suggestions, zone_name

WRITTEN = {
    "UTC": ["utc", "GMT+0"],
    "America/New_York": ["EST", "E.S.T.", "Eastern Time", "Portland, ME",
                         "(UTC-05:00) Eastern Time (US & Canada)"],
    "America/Chicago": ["Central", "Texas", "Birmingham AL"],
    "America/Denver": ["MST"],
    "America/Los_Angeles": ["PT", "Seattle", "Pacific Standard Time"],
    "America/St_Johns": ["St. John's"],
    "America/Toronto": ["london ontario", "Canada/Toronto", "Ontario"],
    "America/Sao_Paulo": ["São Paulo", "sao paulo"],
    "Europe/London": ["BST", "UK", "Manchester", "EUROPE/london", "Newcastle UK", "Stoke"],
    "Europe/Oslo": ["Tromso"],
    "Etc/GMT-2": ["UTC+2", "+02:00", "Etc/GMT-2"],
    "Etc/GMT+5": ["GMT-5", "utc − 5"],
    "Asia/Kolkata": ["UTC+5:30", "utc+5.5", "Mumbai", "Bombay"],
    "Asia/Tokyo": ["東京"],
    "Australia/Melbourne": ["Melbourne Australia"],
    "Pacific/Kiritimati": ["kiritimati"],
}  # fmt: skip


@pytest.mark.parametrize(("zone", "texts"), WRITTEN.items())
def test_zones_are_read_as_people_write_them_and_offered_first(zone, texts):
    assert {text: parse_zone(text) for text in texts} == dict.fromkeys(texts, zone)
    assert suggestions(texts[0], 25)[0].zone == zone


@pytest.mark.parametrize(
    ("text", "offered"),
    [("Springfield", ["America/Chicago", "America/New_York"]), ("IST", ["Asia/Kolkata", "Europe/Dublin"]),
     ("USA", ["America/New_York", "America/Los_Angeles"]), ("Georgia", ["America/New_York", "Asia/Tbilisi"]),
     ("Newcastle", ["Australia/Sydney", "Europe/London"]), ("Victoria", ["America/Vancouver"]),
     ("Seatle", ["America/Los_Angeles"]), ("UTC+15", []), ("../etc", []), ("x" * 5000, [])],
    ids=lambda value: str(value)[:12],
)  # fmt: skip
def test_an_unclear_zone_is_asked_about_with_the_likeliest(text, offered):
    with pytest.raises(Refused, match="time zone") as refusal:
        parse_zone(text)
    assert all(f"`{zone}`" in str(refusal.value) for zone in offered)


def test_a_half_typed_name_offers_the_likeliest_first():
    assert [suggestions(text, 1)[0].zone for text in ("new y", "manch", "portland ma", "Europe/Lis")] == [
        "America/New_York", "Europe/London", "America/New_York", "Europe/Lisbon",
    ]  # fmt: skip
    assert [match.zone for match in suggestions("MST", 2)] == ["America/Denver", "America/Phoenix"]


def test_an_offset_is_named_with_the_sign_that_people_use():
    assert [zone_name(parse_zone(text)) for text in ("UTC+2", "GMT-11")] == ["UTC+2", "UTC-11"]


def test_every_zone_in_the_tables_exists():
    listed = {*zones._COMMON, *zones._CALLED, *zones._LESS_OFTEN.values()}
    assert listed | set(" ".join(zones._PART_HOURS.values()).split()) <= available_timezones()
