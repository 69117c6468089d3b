"""A club's seasons: the table, the seeds that follow from it, and the club board."""

from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from bot.club import nights
from bot.club.directory import Directory
from bot.club.model import FIRST_YEAR, Earned, Player, in_order
from bot.club.nights import Total
from bot.events.model import Candidate, Who
from bot.players.people import FORGOTTEN
from bot.runtime.errors import Refused
from bot.standings import entries
from bot.standings.entries import Board, ClubSeason
from db import Database, Row, Transaction
from db.club import cards, players
from db.reading import Source
from db.standings import listings, results
from db.standings.listings import Listing

# Below any guest's id on a board: the alias of someone who was erased before there was a roster.
_ALIASES = -(2**40)


class Standing(NamedTuple):
    """Ties share a `place`, as they do on the club board."""

    place: int
    player: Player
    total: Total


class Season(NamedTuple):
    number: int
    standings: tuple[Standing, ...]
    days: tuple[date, ...]
    # The running season and every other that has cards, from the earliest.
    others: tuple[int, ...]


class Seasons:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def listed(self, guild_id: int) -> list[int]:
        running = await results.season(self._db, guild_id)
        return sorted({running, *await cards.seasons(self._db, guild_id)}, key=in_order)

    async def get(self, guild_id: int, number: int | None = None) -> Season:
        """With no number, the newest that has cards."""
        db, running = self._db, await results.season(self._db, guild_id)
        filled = await cards.seasons(db, guild_id)
        number = number or max(filled, key=in_order, default=running)
        if number > running and number not in filled:
            raise Refused(f"This server has no season {number}. Pick one from the list for `season`.")
        stored = await _stored(db, guild_id, number)
        totals = nights.totals(stored)
        rows = [
            (_player(row), totals[row["id"]])
            for row in await players.of_server(db, guild_id)
            if row["id"] in totals and _keeps_place(row, number) and not row["removed"]
        ]
        rows += [
            (Player(0, FORGOTTEN), Total(entries.load(ClubSeason, row["detail"])))
            for row in await listings.every_row(db, Listing(guild_id, Board.CLUB, number))
            if row["user_id"] < _ALIASES and not await listings.is_removed(db, guild_id, row["user_id"])
        ]
        rows.sort(key=lambda row: _merit(row[1]), reverse=True)
        places: dict[int, int] = {}
        standings = [
            Standing(places.setdefault(total.entry.merit, at), player, total)
            for at, (player, total) in enumerate(rows, 1)
        ]
        days = sorted({earned.day for earned in stored if earned.card})
        return Season(number, tuple(standings), tuple(days), tuple(sorted({running, *filled}, key=in_order)))

    async def seeds(self, guild_id: int, season: int | None = None) -> list[Candidate]:
        """Everyone on the roster who has played a night, best first. Only a lot can part a shared place."""
        places: dict[tuple[int, ...], int] = {}
        return [
            Candidate(Who(player.user_id, player.name), places.setdefault(_merit(total), at))
            for at, (_, player, total) in enumerate((await self.get(guild_id, season)).standings, 1)
            if total.entry.nights and player.name != FORGOTTEN
        ]

    async def guest(self, source: Source, guild_id: int, name: str) -> Who:
        player = (await Directory.read(source, guild_id)).spelt(name)
        return Who(player.user_id if player else None, name)


async def rewrite_boards(tx: Transaction, guild_id: int, seasons: Iterable[int]) -> None:
    """Bring the club board of each of these seasons into line with its cards."""
    roster = await players.of_server(tx, guild_id)
    for season in {season for season in seasons if season < FIRST_YEAR}:
        listing, totals = (
            Listing(guild_id, Board.CLUB, season),
            nights.totals(await _stored(tx, guild_id, season)),
        )
        before = {
            row["user_id"]: entries.load(ClubSeason, row["detail"])
            for row in await listings.every_row(tx, listing)
            if row["user_id"] > _ALIASES
        }
        for player in (_player(row) for row in roster if row["id"] in totals and _keeps_place(row, season)):
            if before.pop(player.board_id, None) != totals[player.id].entry:
                await entries.put(tx, listing, totals[player.id].entry, player.board_id)
                if player.user_id:
                    await listings.add_name(tx, guild_id, player.user_id, player.name)
        for board_id in before:
            await entries.drop(tx, listing, board_id)


async def _stored(source: Source, guild_id: int, season: int) -> list[Earned]:
    return [*map(Earned.from_row, await cards.of_season(source, guild_id, season))]


def _player(row: Row) -> Player:
    return Player(row["id"], row["name"], row["user_id"])


def _keeps_place(row: Row, season: int) -> bool:
    """Someone who is erased leaves the running season. In an earlier one, nobody inherits their place."""
    return row["erased_in"] is None or (
        row["erased_in"] > 0 and in_order(season) < in_order(row["erased_in"])
    )


def _merit(total: Total) -> tuple[int, ...]:
    return total.entry.merit, total.game_points, total.won, total.spread
