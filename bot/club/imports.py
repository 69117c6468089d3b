"""Storing an import as a list of changes to cards, and taking that list back.

Both write a little at a time, so that no table waits. An import's changes count only while it `stands`,
which one small transaction switches. The rows of an import that does not stand are deleted afterwards.
"""

import asyncio
import json
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from bot.club import nights
from bot.club.board import ClubBoard
from bot.club.change_rows import change_rows
from bot.club.drafts import Draft, Drafts
from bot.club.filing import Filing
from bot.club.honours import ZoneOf
from bot.club.matching import NameMatch
from bot.club.model import ClubNight, full_date, is_closed, season_name
from bot.club.night_planning import PlannedNight
from bot.club.planning import ImportPlan, plan
from bot.club.snapshot import ClubSnapshot
from bot.club.store import BATCH, ServerLocks, read_night, read_nights
from bot.players.directory import Directory
from bot.players.people import Person, Player
from bot.runtime.batches import batches
from bot.runtime.clock import Now
from bot.runtime.errors import Refused
from bot.runtime.text import escape
from db import Database, Row, erasures, players
from db.club import cards, imports
from db.database import Transaction
from db.standings import results

# Players and nights are added by a statement each, so fewer of them go in one transaction.
_SMALL_BATCH = 25


class StoredImport(NamedTuple):
    id: int
    made_at: float
    cards: int
    removed: int
    nights: int
    # How many of the import's nights still have unusable rows.
    waiting: int
    first: date
    last: date
    seasons: list[int]


class TakeBack(NamedTuple):
    """What taking an import back does now: how many cards stop counting, and how many earlier ones return."""

    stored: StoredImport
    going: int
    returning: int
    # How many nights would lose their title, because unusable rows that the import settled come back.
    waiting_again: int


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
            filed = {night.day: night.season for night in found if night.has_scorecards}
            filing = Filing(zone, now, starts, filed)
            return plan(draft, ClubSnapshot(directory, members, found, filing, erasures.matcher(erased)))

        return await asyncio.to_thread(work)

    async def store(self, draft: Draft, mark: int, *, as_admin: bool) -> StoredImport | ImportPlan:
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

    async def give_title(self, guild_id: int, night_id: int, waiting: int, *, as_admin: bool) -> StoredImport:
        """Stop waiting for a night's unusable rows, if there are still as many as were shown."""
        async with self._locks.of(guild_id):
            night, running = (
                await read_night(self._db, guild_id, night_id),
                await results.season(self._db, guild_id),
            )
            _require_open([night.season] if is_closed(night.season, running) else [], as_admin=as_admin)
            if not waiting or night.waiting != waiting:
                raise Refused("That night has changed since I asked, so nothing was done. Open it again.")
            async with self._db.transaction() as tx:
                import_id = await imports.add(tx, guild_id, self._now())
                marks = [mark for mark, waits in night.marks.items() if waits]
                await cards.add_unusable_rows(tx, [(night_id, import_id, mark, False) for mark in marks])
                await imports.set_stands(tx, import_id, stands=True)
                await self._board.outdate(tx, guild_id, [night.season])
        await self._board.catch_up(guild_id)
        return await self.get(guild_id, import_id)

    async def listed(self, guild_id: int) -> list[StoredImport]:
        return [_import(row) for row in await imports.described(self._db, guild_id)]

    async def get(self, guild_id: int, import_id: int) -> StoredImport:
        if not (rows := await imports.described(self._db, guild_id, import_id)):
            raise Refused("That import has already been taken back.")
        return _import(rows[0])

    async def check_take_back(self, guild_id: int, import_id: int, *, as_admin: bool) -> TakeBack:
        stored, running = await self.get(guild_id, import_id), await results.season(self._db, guild_id)
        _require_open([season for season in stored.seasons if is_closed(season, running)], as_admin=as_admin)
        found = await read_nights(self._db, guild_id, stored.seasons)
        return await asyncio.to_thread(_taking_back, stored, found, await Directory.read(self._db, guild_id))

    async def take_back(self, guild_id: int, import_id: int, *, as_admin: bool) -> TakeBack:
        """Undo an import. Cards that it replaced count again, and its new players go unless in use."""
        async with self._locks.of(guild_id):
            taken = await self.check_take_back(guild_id, import_id, as_admin=as_admin)
            async with self._db.transaction() as tx:
                await imports.set_stands(tx, import_id, stands=False)
                await self._board.outdate(tx, guild_id, taken.stored.seasons)
            await self._board.catch_up(guild_id)
            await self._clear(guild_id)
        return taken

    async def clear_unfinished(self) -> None:
        """Delete the rows left by an import or a take-back that the bot stopped in the middle of."""
        for guild_id in await imports.servers_to_clear(self._db):
            await self._clear(guild_id)

    async def _clear(self, guild_id: int) -> None:
        more = True
        while more:
            async with self._db.transaction() as tx:
                more = await imports.clear_some(tx, guild_id, BATCH)
                if not more:
                    await (await Directory.read(tx, guild_id)).free_members_names(tx)

    async def _write(self, planned: ImportPlan) -> int:
        guild_id, changed = planned.draft.guild_id, [night for night in planned.nights if night.changes]
        async with self._db.transaction() as tx:
            import_id = await imports.add(tx, guild_id, self._now())
        row_ids = await self._add_players(planned, import_id)
        by_id = {}
        for batch in batches(changed, _SMALL_BATCH):
            async with self._db.transaction() as tx:
                for night in batch:
                    by_id[await _night_id(tx, planned, night)] = night
        person_of = (await Directory.read(self._db, guild_id)).person_of
        changes = await asyncio.to_thread(change_rows, by_id, row_ids, import_id, person_of)
        for rows in batches(changes, BATCH):
            async with self._db.transaction() as tx:
                await cards.add_changes(tx, rows)
        marks = [(night_id, import_id, *mark) for night_id, night in by_id.items() for mark in night.marks]
        for unusable in batches(marks, BATCH):
            async with self._db.transaction() as tx:
                await cards.add_unusable_rows(tx, unusable)
        async with self._db.transaction() as tx:
            for key, habit in planned.draft.new_habits.items():
                await imports.add_layout(tx, import_id, key, json.dumps(habit._asdict()))
            if await results.season(tx, guild_id) != planned.running:
                raise Refused("The season has just changed, so nothing was stored. Press **Confirm** again.")
            await imports.set_stands(tx, import_id, stands=True)
            await self._board.outdate(tx, guild_id, {night.season for night in changed})
        return import_id

    async def _add_players(self, planned: ImportPlan, import_id: int) -> dict[NameMatch, int]:
        """Add a row for each new name. A known player's new spelling gets one too, so Unmerge can undo it."""
        row_ids: dict[NameMatch, int] = {}
        added: dict[Player, Player] = {}
        for batch in batches(planned.new_names, _SMALL_BATCH):
            async with self._db.transaction() as tx:
                directory = await Directory.read(tx, planned.draft.guild_id)
                directory.require_room(sum(not (match.player.id or match.player.user_id) for match in batch))
                for match in batch:
                    player = match.player
                    same_as = directory.get(player.id) if player.id else added.get(player)
                    if player.user_id and not same_as:
                        member = Person(player.user_id, player.name)
                        same_as = await directory.add_member(tx, member, import_id)
                    row_ids[match] = await directory.add_guest(tx, match.name, import_id, same_as)
                    added[player] = directory.of_row(row_ids[match])
        return row_ids


async def _night_id(tx: Transaction, planned: ImportPlan, night: PlannedNight) -> int:
    if night.stored:
        return night.stored.id
    day = night.day.isoformat()
    return await cards.add_night(tx, planned.draft.guild_id, night.season, day, undated=planned.undated)


def _taking_back(stored: StoredImport, found: Sequence[ClubNight], directory: Directory) -> TakeBack:
    going = returning = waiting_again = 0
    for night in found:
        earlier = replace(night, unusable=[row for row in night.unusable if row.import_id != stored.id])
        waiting_again += bool(earlier.waiting and not night.waiting)
        kept = [change for change in night.changes if change.import_id != stored.id]
        if len(kept) == len(night.changes):
            continue
        without, person_of = replace(night, changes=kept), directory.person_of
        before, after = nights.cards_by_row(night, person_of), nights.cards_by_row(without, person_of)
        if nights.hidden_cards(without, person_of) > nights.hidden_cards(night, person_of):
            people = [person_of(held.player_id) for held in after]
            twice = max(people, key=people.count)
            raise Refused(
                f"That would give {escape(directory.of_row(twice).name)} two cards for {full_date(night.day)}"
                ", from before a merge or a link. Undo that first, or remove the card that they have now."
            )
        going += len(set(before) - set(after))
        returning += len(set(after) - set(before))
    return TakeBack(stored, going, returning, waiting_again)


def _require_open(closed: Sequence[int], *, as_admin: bool) -> None:
    if closed and not as_admin:
        raise Refused(
            f"{season_name(closed[0])} has ended, so changing it needs Manage Server. Ask an admin."
        )


def _import(row: Row) -> StoredImport:
    counts = row["cards"], row["removed"], row["nights"], row["waiting"]
    first, last = date.fromisoformat(row["first"]), date.fromisoformat(row["last"])
    return StoredImport(row["id"], row["made_at"], *counts, first, last, json.loads(row["seasons"]))
