"""Reading a club's nights, and keeping two organisers from changing them at once."""

import asyncio
from collections.abc import Iterable
from datetime import date
from weakref import WeakValueDictionary

from bot.club.model import CardChange, ClubNight, NightCard, UnusableRow
from bot.events.formats.cards import Scorecard
from bot.runtime.errors import Refused
from db import Row
from db.club import cards, imports
from db.reading import Source

# Rows read or written at once. Few, so that a move at a table never waits long behind them.
BATCH = 500


class ServerLocks:
    """A lock for each server. A change is worked out before its transaction, so two must not overlap."""

    def __init__(self) -> None:
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def of(self, guild_id: int) -> asyncio.Lock:
        return self._locks.setdefault(guild_id, asyncio.Lock())


async def read_nights(source: Source, guild_id: int, seasons: Iterable[int] | None = None) -> list[ClubNight]:
    """The nights of these seasons, or of all, by date. One with no card is left out unless unfinished."""
    standing, found = await imports.standing(source, guild_id), []
    for season in await cards.seasons(source, guild_id) if seasons is None else seasons:
        nights: dict[int, ClubNight] = {}
        while rows := await cards.nights(source, guild_id, season, max(nights, default=0), BATCH):
            nights |= {row["id"]: _night(row) for row in rows}
        for row in await cards.event_cards(source, guild_id, season):
            if night := nights.get(row["night_id"]):
                honours = row["club_points"], bool(row["title"]), bool(row["slam"])
                night.event_cards.append(NightCard(row["player_id"], _card(row), None, 0, *honours))
        after = 0
        while rows := await cards.changes(source, guild_id, season, after, 2 * BATCH):
            after = rows[-1]["id"]
            for row in rows:
                # A merge's change belongs to no import, and always counts.
                counts = row["import_id"] is None or row["import_id"] in standing
                if counts and (night := nights.get(row["night_id"])):
                    night.changes.append(CardChange(row["id"], row["player_id"], _card(row), *row[7:]))
        for night_id, import_id, mark, waits in await cards.unusable_rows(source, guild_id, season):
            if import_id in standing and night_id in nights:
                nights[night_id].unusable.append(UnusableRow(import_id, mark, waits))
        found += [one for one in nights.values() if one.event_cards or one.changes or one.unfinished]
    return sorted(found, key=lambda night: (night.day, night.id))


async def read_night(source: Source, guild_id: int, night_id: int) -> ClubNight:
    season = await cards.season_of(source, guild_id, night_id)
    for night in await read_nights(source, guild_id, [season] if season else []):
        if night.id == night_id:
            return night
    raise Refused("That night no longer has any cards. **Nights**, on the club's panel, lists those that do.")


def _night(row: Row) -> ClubNight:
    return ClubNight(row["id"], row["season"], date.fromisoformat(row["day"]), *row[3:])


def _card(row: Row) -> Scorecard | None:
    return (
        None if row["points"] is None else Scorecard(row["points"], row["won"], row["spread"], row["games"])
    )
