"""Storing an import as a list of changes to cards, and taking that list back.

Both write a little at a time, so that no table waits. One small transaction makes the whole list count,
or stop counting, and what an import that does not stand has left is deleted afterwards.
"""

import asyncio
import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from typing import NamedTuple, TypeVar

from bot.club import nights
from bot.club.board import ClubBoard
from bot.club.drafts import Drafts
from bot.club.filing import Filing
from bot.club.honours import ZoneOf
from bot.club.matching import Match
from bot.club.model import CardChange, ClubNight, full_date, is_closed, season_name
from bot.club.planning import Draft, ImportPlan, PlannedNight, plan
from bot.club.store import BATCH, ServerLocks, read_nights
from bot.club.stored import Stored
from bot.players.directory import Directory
from bot.players.people import Person, Player
from bot.runtime.clock import Now
from bot.runtime.errors import Refused
from bot.runtime.text import escape
from db import Database, Row, erasures, players
from db.club import cards, imports
from db.standings import results

_T = TypeVar("_T")
# Each player and each night takes statements of its own.
_SMALL_BATCH = 25


class Import(NamedTuple):
    id: int
    made_at: float
    cards: int
    removed: int
    nights: int
    first: date
    last: date
    seasons: list[int]


class TakeBack(NamedTuple):
    """What taking an import back does now: how many cards stop counting, and how many earlier ones return."""

    stored: Import
    going: int
    returning: int


class Imports:
    def __init__(
        self, db: Database, drafts: Drafts, board: ClubBoard, locks: ServerLocks, zone_of: ZoneOf, now: Now
    ) -> None:
        self._db = db
        self._drafts = drafts
        self._board = board
        self._locks = locks
        self._zone_of = zone_of
        self._now = now

    async def plan(self, draft: Draft) -> ImportPlan:
        db, guild_id = self._db, draft.guild_id
        found, directory = await read_nights(db, guild_id), await Directory.read(db, guild_id)
        accounts = [Person(*row) for row in await players.accounts_like(db, guild_id, "")]
        zone, starts = await self._zone_of(guild_id) or "UTC", await results.season_starts(db, guild_id)
        erased, now = await erasures.all_stored(db), self._now()

        def work() -> ImportPlan:
            listed = {row.user_id for row in directory.rows.values()}
            members = [account for account in accounts if account.id not in listed]
            filing = Filing(
                zone, now, starts, {night.day: night.season for night in found if night.games != 0}
            )
            return plan(draft, Stored(directory, members, found, filing, erasures.matcher(erased)))

        return await asyncio.to_thread(work)

    async def store(self, draft: Draft, mark: int, *, as_admin: bool) -> Import | ImportPlan:
        """Store what the preview with this `mark` showed. If that no longer holds, give the new plan."""
        guild_id = draft.guild_id
        async with self._locks.of(guild_id):
            self._drafts.get(draft.id, guild_id, draft.user_id)
            planned = await self.plan(draft)
            if planned.mark != mark or not planned.changed:
                return planned
            _require_open(planned.closed, as_admin=as_admin)
            try:
                import_id = await self._write(planned)
            except Exception:
                await self._clear(guild_id)
                raise
            self._drafts.drop(draft.id)
        await self._board.catch_up(guild_id)
        return await self.get(guild_id, import_id)

    async def listed(self, guild_id: int) -> list[Import]:
        return [*map(_import, await imports.described(self._db, guild_id))]

    async def get(self, guild_id: int, import_id: int) -> Import:
        if not (rows := await imports.described(self._db, guild_id, import_id)):
            raise Refused("That import has already been taken back.")
        return _import(rows[0])

    async def check_take_back(self, guild_id: int, import_id: int, *, as_admin: bool) -> TakeBack:
        stored, running = await self.get(guild_id, import_id), await results.season(self._db, guild_id)
        _require_open([season for season in stored.seasons if is_closed(season, running)], as_admin=as_admin)
        found = await read_nights(self._db, guild_id, stored.seasons)
        return await asyncio.to_thread(_taking_back, stored, found, await Directory.read(self._db, guild_id))

    async def take_back(self, guild_id: int, import_id: int, *, as_admin: bool) -> TakeBack:
        """The cards that it replaced count again. Its new players go, unless something has used them."""
        async with self._locks.of(guild_id):
            taken = await self.check_take_back(guild_id, import_id, as_admin=as_admin)
            async with self._db.transaction() as tx:
                await imports.set_stands(tx, import_id, stands=False)
                await self._board.outdate(tx, guild_id, taken.stored.seasons)
            await self._board.catch_up(guild_id)
            await self._clear(guild_id)
        return taken

    async def clear_unfinished(self) -> None:
        """After a stop in the middle of an import or a take-back."""
        for guild_id in await imports.servers_to_clear(self._db):
            await self._clear(guild_id)

    async def _clear(self, guild_id: int) -> None:
        more = True
        while more:
            async with self._db.transaction() as tx:
                if not (more := await imports.clear_some(tx, guild_id, BATCH)):
                    await (await Directory.read(tx, guild_id)).free_members_names(tx)

    async def _write(self, planned: ImportPlan) -> int:
        guild_id, changed = planned.draft.guild_id, [night for night in planned.nights if night.changes]
        async with self._db.transaction() as tx:
            import_id = await imports.add(tx, guild_id, self._now())
        row_ids, rows = await self._add_players(planned, import_id), []
        for batch in _batches(changed, _SMALL_BATCH):
            async with self._db.transaction() as tx:
                for night in batch:
                    day, undated = night.day.isoformat(), planned.undated
                    night_id = (
                        night.stored.id
                        if night.stored
                        else await cards.add_night(tx, guild_id, night.season, day, undated=undated)
                    )
                    rows.append((night_id, night))
        changes = await asyncio.to_thread(
            lambda: [
                change.to_row(night_id)
                for night_id, night in rows
                for change in _changes(night, row_ids, import_id)
            ]
        )
        for part in _batches(changes, BATCH):
            async with self._db.transaction() as tx:
                await cards.add_changes(tx, part)
        async with self._db.transaction() as tx:
            if await results.season(tx, guild_id) != planned.running:
                raise Refused("The season has just changed, so nothing was stored. Press **Confirm** again.")
            await imports.set_stands(tx, import_id, stands=True)
            await self._board.outdate(tx, guild_id, {night.season for night in changed})
        return import_id

    async def _add_players(self, planned: ImportPlan, import_id: int) -> dict[Match, int]:
        """The row of each new name. A known player's new spelling gets one too, so that it can be parted."""
        row_ids: dict[Match, int] = {}
        added: dict[Player, Player] = {}
        for batch in _batches(planned.new_names, _SMALL_BATCH):
            async with self._db.transaction() as tx:
                directory = await Directory.read(tx, planned.draft.guild_id)
                directory.require_room(sum(not (match.player.id or match.player.user_id) for match in batch))
                for match in batch:
                    player = match.player
                    same_as = directory.get(player.id) if player.id else added.get(player)
                    if player.user_id and not same_as:
                        same_as = await directory.add_member(
                            tx, Person(player.user_id, player.name), import_id
                        )
                    row_ids[match] = await directory.add_guest(tx, match.name, import_id, same_as)
                    added[player] = directory.of_row(row_ids[match])
        return row_ids


def _changes(night: PlannedNight, row_ids: dict[Match, int], import_id: int) -> Iterator[CardChange]:
    """A player's card stays on the row that has it now, so a person never has two."""
    changes = [CardChange(0, gone.stored.player_id, None) for gone in night.gone if gone.removed]
    for planned in night.cards:
        if planned.changes:
            row_id = (
                planned.before.player_id if planned.before else planned.match.row_id or row_ids[planned.match]
            )
            changes.append(CardChange(0, row_id, planned.card, planned.plus))
    for change in changes:
        replaces = night.stored.replaced_by(change.player_id) if night.stored else None
        yield change._replace(import_id=import_id, replaces=replaces)


def _taking_back(stored: Import, found: Sequence[ClubNight], directory: Directory) -> TakeBack:
    going = returning = 0
    for night in found:
        kept = [change for change in night.changes if change.import_id != stored.id]
        if len(kept) == len(night.changes):
            continue
        before, after = (
            nights.held(state, directory.person_of) for state in (night, replace(night, changes=kept))
        )
        people = [directory.person_of(own.player_id) for own in after]
        if twice := next((person_id for person_id in people if people.count(person_id) > 1), None):
            raise Refused(
                f"That would give {escape(directory.of_row(twice).name)} two cards for "
                f"{full_date(night.day)}, "
                "from before a merge or a link. Undo that first, or remove the card that they have now."
            )
        going, returning = going + len(set(before) - set(after)), returning + len(set(after) - set(before))
    return TakeBack(stored, going, returning)


def _batches(items: Sequence[_T], size: int) -> Iterator[Sequence[_T]]:
    return (items[start : start + size] for start in range(0, len(items), size))


def _require_open(closed: Sequence[int], *, as_admin: bool) -> None:
    if closed and not as_admin:
        raise Refused(
            f"{season_name(closed[0])} has ended, so changing it needs Manage Server. Ask an admin."
        )


def _import(row: Row) -> Import:
    first, last = (date.fromisoformat(row[end]) for end in ("first", "last"))
    return Import(
        row["id"],
        row["made_at"],
        row["cards"],
        row["removed"],
        row["nights"],
        first,
        last,
        json.loads(row["seasons"]),
    )
