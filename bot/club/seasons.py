"""A club's seasons: the table, its nights, and the seeds that follow from it."""

import asyncio
from datetime import date
from typing import NamedTuple

from bot.club import nights
from bot.club.model import ClubNight, NightCard, in_order
from bot.club.nights import PlayerSeason
from bot.club.store import read_night, read_nights
from bot.events.model import Candidate
from bot.players.directory import Directory, PlayerRow
from bot.players.people import FORGOTTEN, Player
from bot.runtime.errors import Refused
from bot.standings import entries
from bot.standings.entries import Board, ClubSeason
from db import Database
from db.club import cards
from db.standings import listings, results
from db.standings.listings import Listing


class SeasonRow(NamedTuple):
    """Ties share a `place`, as they do on the club board."""

    place: int
    player: Player
    total: PlayerSeason


class Season(NamedTuple):
    number: int
    standings: tuple[SeasonRow, ...]
    # The date of each night that has cards. Two nights can share one.
    days: tuple[date, ...]
    # This season, the running one and every other that has cards, from the earliest.
    others: tuple[int, ...]


class SeasonTotals(NamedTuple):
    directory: Directory
    by_person: dict[int, PlayerSeason]
    days: tuple[date, ...]


class NightTable(NamedTuple):
    """A night with its cards, best first."""

    night: ClubNight
    cards: list[tuple[Player, NightCard]]


class Seasons:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def listed(self, guild_id: int) -> list[int]:
        running = await results.season(self._db, guild_id)
        return sorted({running, *await cards.seasons(self._db, guild_id)}, key=in_order)

    async def get(self, guild_id: int, number: int | None = None) -> Season:
        """A season's table. With no number, that of the newest season that has cards."""
        running, filled = await results.season(self._db, guild_id), await cards.filled(self._db, guild_id)
        number = number or max(filled, key=in_order, default=running)
        if number > running and number not in filled:
            raise Refused(f"This server has no season {number}. Pick one from the list for `season`.")
        directory, totals, days = await read_totals(self._db, guild_id, number)
        shown = [person_id for person_id in totals if not directory.rows[person_id].removed]
        shown.sort(key=lambda person_id: (*_merit(totals[person_id]), -person_id), reverse=True)
        places: dict[int, int] = {}
        standings = []
        for at, person_id in enumerate(shown, 1):
            place = places.setdefault(totals[person_id].entry.merit, at)
            standings.append(SeasonRow(place, directory.of_row(person_id), totals[person_id]))
        return Season(number, tuple(standings), days, tuple(sorted({number, running, *filled}, key=in_order)))

    async def seeds(self, guild_id: int, season: int | None = None) -> list[Candidate]:
        """For a playoff: everyone who has played a night, best first. Equal totals share a place."""
        places: dict[tuple[int, ...], int] = {}
        return [
            Candidate(player, places.setdefault(_merit(total), at))
            for at, (_, player, total) in enumerate((await self.get(guild_id, season)).standings, 1)
            if total.entry.nights and player.name != FORGOTTEN
        ]

    async def nights(self, guild_id: int, person_id: int | None = None) -> list[NightTable]:
        """The nights that have cards, or have one of this person's, newest first."""
        seasons = None if person_id is None else await cards.seasons_of_person(self._db, person_id)
        found = await read_nights(self._db, guild_id, seasons)
        directory = await Directory.read(self._db, guild_id)
        tables = await asyncio.to_thread(lambda: [_table(night, directory) for night in reversed(found)])
        if person_id is None:
            return [table for table in tables if table.cards]
        return [table for table in tables if any(player.person_id == person_id for player, _ in table.cards)]

    async def night(self, guild_id: int, night_id: int) -> NightTable:
        night = await read_night(self._db, guild_id, night_id)
        return _table(night, await Directory.read(self._db, guild_id))


async def read_totals(db: Database, guild_id: int, season: int) -> SeasonTotals:
    """Each person's totals for a season, including anyone whom an admin has removed from the boards."""
    found, directory = await read_nights(db, guild_id, [season]), await Directory.read(db, guild_id)

    def add_up() -> tuple[dict[int, PlayerSeason], tuple[date, ...]]:
        played = [night for night in found if nights.cards_by_row(night, directory.person_of)]
        days = tuple(night.day for night in played if night.has_scorecards)
        return nights.totals(found, directory.person_of), days

    totals, days = await asyncio.to_thread(add_up)
    totals = {key: total for key, total in totals.items() if _keeps_place(directory.rows.get(key), season)}
    for row in await listings.every_row(db, Listing(guild_id, Board.CLUB, season)):
        # Someone who was erased before there was a roster has no cards, but keeps their row on the board.
        if directory.is_erased(row["player_id"]) and directory.rows[row["player_id"]].erased_in is None:
            totals[row["player_id"]] = PlayerSeason(entries.load(ClubSeason, row["detail"]))
    return SeasonTotals(directory, totals, days)


def _table(night: ClubNight, directory: Directory) -> NightTable:
    found = nights.cards_by_person(night, directory.person_of).values()
    shown = [held for held in found if held.card and held.player_id in directory.rows]
    shown.sort(key=lambda held: (held.title, held.card), reverse=True)
    return NightTable(night, [(directory.of_row(held.player_id), held) for held in shown])


def _keeps_place(row: PlayerRow | None, season: int) -> bool:
    """An erased player leaves the running season, but stays in earlier ones so that nobody moves up."""
    if row is None or row.erased_at is None:
        return row is not None
    return in_order(season) < in_order(row.erased_in or 0)


def _merit(total: PlayerSeason) -> tuple[int, ...]:
    return total.entry.merit, total.game_points, total.won, total.spread
