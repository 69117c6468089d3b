"""Time zones as people write them: a town, a region, an abbreviation, an offset or the zone's own name.

A search for a place reads a file for some tens of milliseconds, so the bot makes it in a thread.
"""

import difflib
import re
import unicodedata
from collections.abc import Callable, Hashable, Iterable, Iterator
from datetime import UTC, datetime, timedelta
from functools import cache
from itertools import islice
from typing import NamedTuple
from zoneinfo import ZoneInfo, available_timezones

from bot.runtime import towns
from bot.runtime.errors import Refused
from bot.runtime.towns import Locality, plain

# Zones that sound like a region's time and keep no summer time, each with the zone that was probably meant.
MISLEADING = {"EST": "America/New_York", "MST": "America/Denver"}

# Offered before anything is typed.
_COMMON = (
    "UTC", "America/New_York", "America/Chicago", "America/Denver", "America/Los_Angeles", "America/Toronto",
    "America/Halifax", "Europe/London", "Europe/Berlin", "Australia/Sydney", "Pacific/Auckland",
)  # fmt: skip
# Whoever writes EST in July means New York's clocks. A word that is under several zones is asked about.
_CALLED = {
    "UTC": "utc, gmt, z, zulu, universal, coordinated universal, greenwich mean",
    "America/New_York": "et, est, edt, eastern, east coast, ny, nyc, new england",
    "America/Chicago": "ct, cst, cdt, central, midwest",
    "America/Denver": "mt, mst, mdt, mountain",
    "America/Los_Angeles": "pt, pst, pdt, pacific, west coast, la, sf, bay area, pacific northwest",
    "America/Anchorage": "akt, akst, akdt, alaskan",
    "Pacific/Honolulu": "ht, hst, hawaiian",
    "America/Halifax": "at, ast, adt, atlantic, maritimes",
    "America/St_Johns": "nst, ndt",
    "America/Sao_Paulo": "brt",
    "America/Argentina/Buenos_Aires": "art",
    "Europe/London": "bst, british",
    "Europe/Lisbon": "wet, west, western european, western europe",
    "Europe/Berlin": "cet, cest, mez, mesz, central european, central europe",
    "Europe/Athens": "eet, eest, eastern european, eastern europe",
    "Europe/Moscow": "msk",
    "Africa/Lagos": "wat, west africa",
    "Africa/Maputo": "cat, central africa",
    "Africa/Nairobi": "eat, east africa",
    "Africa/Johannesburg": "sast",
    "Asia/Dubai": "gst, gulf",
    "Asia/Karachi": "pkt",
    "Asia/Kolkata": "ist, indian",
    "Europe/Dublin": "ist, irish",
    "Asia/Jerusalem": "ist, idt",
    "Asia/Bangkok": "ict, indochina",
    "Asia/Jakarta": "wib",
    "Asia/Singapore": "sgt",
    "Asia/Hong_Kong": "hkt",
    "Asia/Manila": "pht, philippine",
    "Asia/Seoul": "kst",
    "Asia/Tokyo": "jst",
    "Australia/Perth": "awst, australian western",
    "Australia/Adelaide": "acst, acdt, australian central",
    "Australia/Sydney": "aet, aest, aedt, australian eastern, eastern australia",
    "Pacific/Auckland": "nzt, nzst, nzdt",
}
# Places that use an abbreviation all year or for another zone. They are offered second, and never assumed.
_LESS_OFTEN = {
    "mst": "America/Phoenix", "cst": "Asia/Shanghai", "ast": "America/Puerto_Rico", "gmt": "Europe/London",
    "aest": "Australia/Brisbane", "acst": "Australia/Darwin", "bst": "Asia/Dhaka", "pst": "Asia/Manila",
}  # fmt: skip
# By minutes east of UTC. Only whole hours have a zone of their own.
_PART_HOURS = {
    -570: "Pacific/Marquesas", -210: "America/St_Johns", -150: "America/St_Johns", 210: "Asia/Tehran",
    270: "Asia/Kabul", 330: "Asia/Kolkata", 345: "Asia/Kathmandu", 390: "Asia/Yangon", 525: "Australia/Eucla",
    570: "Australia/Darwin Australia/Adelaide", 630: "Australia/Adelaide", 765: "Pacific/Chatham",
    825: "Pacific/Chatham",
}  # fmt: skip
_OFFSET = re.compile(r"(?:utc|gmt|ut)?([+-])([0-9]{1,2}?)(?::?([0-9]{2})|[.,](0|00|5|50|75|30|45))?h?")
_DECIMALS = {"5": "30", "50": "30", "75": "45"}
_FILLER = re.compile(r"^the | (?:(?:standard|daylight|savings?|summer|local|time|zone|timezone)\b ?)+$")
_NORTH_AMERICAN = re.compile(r"^(?:usa?|canada|canadian) | (?:usa?|canada|us canada|us and canada)$")
# What follows a town's everyday name: `Newcastle upon Tyne`, `Frankfurt am Main`.
_RIVER = re.compile(r" (?:upon|on|under|am|an der) .*")
# A place is assumed if it is this many times likelier than any on another clock. People name their town
# far more readily than their state, so a region needs the widest margin over a town of the same name.
_CLEAR_TOWN, _CLEAR_REGION, _CLEAR_REGION_OVER_TOWN = 4, 10, 50
_NAMESAKE_WEIGHT, _OTHER_NAME_SHARE, _FAINTEST_SHARE = 3, 0.1, 0.02
_ASKED, _LONGEST, _MOST_BEGUN = 4, 100, 500


class ZoneMatch(NamedTuple):
    zone: str
    # What the text was taken for, like `Manchester, England`.
    label: str
    weight: float = 1
    region: bool = False


def parse_zone(text: str) -> str:
    """The name of the zone that the text means. Refuses, naming the likeliest, unless one is clear."""
    return read_zone(text).zone


def read_zone(text: str) -> ZoneMatch:
    found = zones_meant(text)
    if not found:
        guesses = _first_of_each(_begun(text) or _misspelt(text))[:_ASKED]
        raise Refused(
            "I don't know that time zone. "
            + (f"Did you mean one of these?{_choices(guesses)}\n" if guesses else "")
            + "Type a town near you, a state or a country, or the likes of `ET` or `UTC+2`."
        )
    if found[1:]:
        raise Refused(f"That could be more than one time zone. Which do you mean?{_choices(found)}")
    return found[0]


def zones_meant(text: str) -> list[ZoneMatch]:
    """The one zone that the text clearly means, or the few that it may mean, or none."""
    found = _first_of_each(_matches(text), _clock)[:_ASKED]
    unclear = any(found[0].weight < other.weight * _margin(found[0], other) for other in found[1:])
    return found if unclear else found[:1]


def _margin(best: ZoneMatch, other: ZoneMatch) -> int:
    if not best.region:
        return _CLEAR_TOWN
    return _CLEAR_REGION if other.region else _CLEAR_REGION_OVER_TOWN


def suggestions(text: str, limit: int) -> list[ZoneMatch]:
    """What a text that may be half typed could mean, likeliest first, with each zone once."""
    if not text.strip():
        return [_as_zone(zone) for zone in _COMMON[:limit]]
    whole, begun = _matches(text), _begun(text)
    if whole and whole[0].weight > 1:
        # A large town that the text begins comes before a village that it spells.
        whole = _likeliest(
            [*whole, *(match._replace(weight=match.weight * _OTHER_NAME_SHARE) for match in begun)]
        )
    return _first_of_each([*whole, *begun] or _misspelt(text))[:limit]


def zone_name(zone: str) -> str:
    """A zone's name for people. The zone database writes offsets with the sign reversed.

    >>> zone_name("America/New_York"), zone_name("Etc/GMT-2")
    ('New York', 'UTC+2')
    """
    if offset := re.fullmatch(r"Etc/GMT([+-])([1-9][0-9]?)", zone):
        return f"UTC{'+' if offset[1] == '-' else '-'}{offset[2]}"
    return zone.rpartition("/")[2].replace("_", " ")


def local_time(zone: str, now: float) -> str:
    return f"{datetime.fromtimestamp(now, ZoneInfo(zone)):%H:%M on %A}"


def same_clocks(zone: str, other: str) -> bool:
    return _clock(zone) == _clock(other)


def _matches(text: str) -> list[ZoneMatch]:
    """All that the whole text can mean, likeliest first."""
    text = unicodedata.normalize("NFKC", text[:_LONGEST]).strip().strip("`\"'“”‘’")
    exact = _zones().get(text.lower().replace(" ", "_"))
    if exact and "/" in exact:
        return [_as_zone(exact)]
    if (offset := _by_offset(text)) is not None:
        return offset
    if (inside := re.search(r"\((.*?)\)", text)) and (outside := text.replace(inside[0], "").strip()):
        # `Portland (Maine)`, or as a computer's settings have it: `(UTC-05:00) Eastern Time (US & Canada)`.
        return _matches(re.sub(r"[()]", " ", text)) or _matches(outside) or _matches(inside[1])
    key = _FILLER.sub("", plain(text))
    short = _FILLER.sub("", _NORTH_AMERICAN.sub("", key))
    if called := [_as_zone(zone) for zone, words in _CALLED.items() if short in words.split(", ")]:
        return [*called, *([_as_zone(_LESS_OFTEN[short])._replace(weight=0)] if short in _LESS_OFTEN else [])]
    by_name = [zone for zone in _zones().values() if key in (plain(zone), plain(zone_name(zone)))]
    return _likeliest(_places(key)) or [*map(_as_zone, by_name)]


def _by_offset(text: str) -> list[ZoneMatch] | None:
    """The zones with the offset that the text gives, or None if the text is not an offset."""
    found = _OFFSET.fullmatch(re.sub(r"[\s()]", "", re.sub("[−–—]", "-", text.lower())))
    if found is None:
        return None
    hours, minutes = int(found[2]), int(found[3] or _DECIMALS.get(found[4], found[4]) or 0)
    sign = 1 if found[1] == "+" else -1
    if minutes:
        zones = _PART_HOURS.get(sign * (60 * hours + minutes), "").split() if minutes < 60 else []
    else:
        zones = [f"Etc/GMT{-sign * hours:+}" if hours else "UTC"]
    return [_as_zone(zone) for zone in zones if zone.lower() in _zones()]


def _places(key: str) -> Iterator[ZoneMatch]:
    """The places that the words name, with or without a state or a country before or after."""
    words = key.split()
    for place in towns.named(words[0], words[-1]) if words else ():
        for name in (*place.names, _everyday_name(place)):
            if key.startswith(f"{name} ") or key == name:
                rest = key.removeprefix(name)
            else:
                rest = key.removesuffix(f" {name}") if key.endswith(f" {name}") else "?"
            if set(rest.split()) <= set(place.within):
                yield from _as_match(place, name)
                break


def _everyday_name(place: Locality) -> str:
    return _RIVER.sub("", place.names[0])


def _begun(text: str) -> list[ZoneMatch]:
    """The places, and then the zones, with a name that starts with the text."""
    if not (key := plain(text[:_LONGEST])):
        return []
    found = _likeliest(
        match
        for place in islice(towns.named(key.split()[0], "\n"), _MOST_BEGUN)
        for name in (place.names if place.region or len(key) > 3 else place.names[:1])
        if name.startswith(key) or _is_begun_in_full(key, name, place)
        for match in _as_match(place, name)
    )
    zones = (zone for zone in _zones().values() if "/" in zone and not zone.startswith("Etc/"))
    return [
        *(match for match in found if match.weight >= found[0].weight * _FAINTEST_SHARE),
        *(_as_zone(zone) for zone in zones if f" {key}" in f" {plain(zone)}"),
    ]


def _is_begun_in_full(key: str, name: str, place: Locality) -> bool:
    """Whether the text is this name and the start of where it is, like `portland ma`."""
    rest = key.removeprefix(name).split()
    return key.startswith(f"{name} ") and all(any(w.startswith(word) for w in place.within) for word in rest)


def _misspelt(text: str) -> list[ZoneMatch]:
    if len(key := plain(text[:_LONGEST])) < 4:
        return []
    # The likeliest place of each name is the last to be stored.
    near = {place.names[0]: place for place in reversed(list(towns.named(key[:2], "\n")))}
    close = difflib.get_close_matches(key, near, _ASKED, cutoff=0.8)
    return _likeliest(match for name in close for match in _as_match(near[name], name))


def _as_match(place: Locality, name: str) -> Iterator[ZoneMatch]:
    """The match for a place, or none if this machine's zone database lacks its zone."""
    if place.zone.lower() in _zones():
        share = 1 if place.region or name in (place.names[0], _everyday_name(place)) else _OTHER_NAME_SHARE
        share *= _NAMESAKE_WEIGHT if not place.region and plain(zone_name(place.zone)) == name else 1
        yield ZoneMatch(place.zone, place.label, place.weight * share + 2, place.region)


def _as_zone(zone: str) -> ZoneMatch:
    return ZoneMatch(zone, zone_name(zone))


def _likeliest(matches: Iterable[ZoneMatch]) -> list[ZoneMatch]:
    return sorted(matches, key=lambda match: -match.weight)


def _first_of_each(matches: Iterable[ZoneMatch], kind: Callable[[str], Hashable] = str) -> list[ZoneMatch]:
    """The first match of each zone, or of each kind of zone."""
    firsts: dict[Hashable, ZoneMatch] = {}
    for match in matches:
        firsts.setdefault(kind(match.zone), match)
    return list(firsts.values())


def _choices(matches: Iterable[ZoneMatch]) -> str:
    return "".join(f"\n- {match.label}: `{match.zone}`" for match in matches)


def _clock(zone: str) -> tuple[timedelta | None, ...]:
    """A zone's offsets through a year, which are the same for zones that keep the same time."""
    year = datetime.now(UTC).year
    return tuple(datetime(year, month, 20, tzinfo=ZoneInfo(zone)).utcoffset() for month in range(1, 13))


@cache
def _zones() -> dict[str, str]:
    return {name.lower(): name for name in sorted(available_timezones() - {"localtime", "Factory"})}
