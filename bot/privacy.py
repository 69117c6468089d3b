"""Erasing a person at their wish, and a server after the bot has left it."""

import asyncio
import logging
from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.players import erasing
from bot.players.people import FORGOTTEN
from bot.runtime.clock import Now
from bot.runtime.durations import DAY, HOUR
from bot.runtime.erasure import Erasers, PersonErased, ServerErased
from bot.runtime.errors import Refused
from bot.tables import seating
from bot.tables.model import Table
from bot.tables.service import TableService
from db import Database, StorageError, Transaction, departures, erasures, players, settings
from db.daily import days
from db.tables import games

log = logging.getLogger(__name__)

GRACE_DAYS = 30
# Small enough that erasing a large server never keeps a move waiting.
_ERASE_BATCH = 100
# Rewriting the file holds up every move, so a file larger than this waits for a quiet moment, or a day.
SMALL_FILE_BYTES = 32 * 2**20
_REWRITE_OWED = "rewrite_owed"


class Privacy:
    def __init__(self, db: Database, tables: TableService, now: Now, erasers: Erasers) -> None:
        self._erasers = erasers
        self._db = db
        self._tables = tables
        self._now = now
        self._copying = asyncio.Lock()

    async def forget(self, user_id: int) -> None:
        """Erase a person everywhere. Their games are resigned first, so their opponents keep the wins."""
        await self._erase_person(user_id, again=False)
        await self._save_copy()
        await self._clean_file()

    async def guest_erased(self) -> None:
        """After a guest is erased, record that beside the database and clear the file of their traces."""
        async with self._db.transaction() as tx:
            await self._owe_rewrite(tx)
        await self._save_copy()
        await self._clean_file()

    async def catch_up(self) -> None:
        """Erase again whoever a restored backup has brought back. Call it before any request is taken."""
        if missed := await erasures.missed(self._db):
            erased = erasures.matcher(missed)
            async with self._db.transaction() as tx:
                for erase in self._erasers.of_restored_guests:
                    await erase(tx, erased)
                await self._owe_rewrite(tx)
            people = [*filter(erased, await erasures.people(self._db))]
            for user_id in people:
                await self._erase_person(user_id, again=True)
            async with self._db.transaction() as tx:
                await erasures.mark_done(tx, missed)
            await self._clean_file()
            log.info("erased again %d people who had asked to be forgotten since this backup", len(people))
        await self._save_copy()

    async def _save_copy(self) -> None:
        try:
            async with self._copying:
                await erasures.save_copy(self._db)
        except StorageError as error:
            log.warning("until the bot is restarted, a restore would undo an erasure: %s", error)

    async def _erase_person(self, user_id: int, *, again: bool) -> None:
        for prepare in self._erasers.before_people:
            await prepare(user_id)
        played = await games.games_of(self._db, user_id)
        game_ids = tuple(row["id"] for row in played)
        for game_id in (row["id"] for row in played if row["open"]):
            for change in (seating.resign, _without_name):
                with suppress(Refused):
                    await self._tables.change(game_id, partial(change, user_id=user_id))
        async with self._db.transaction() as tx:
            if not again:
                await erasing.list_account(tx, user_id)
            changes = tx.total_changes
            for erase in self._erasers.of_people:
                await erase(tx, user_id)
            await games.forget_conversations(tx, user_id, game_ids)
            await games.forget_user(tx, user_id, FORGOTTEN)
            await settings.forget_user(tx, user_id)
            renamed = await erasing.erase_account(tx, user_id, self._now())
            if played or tx.total_changes > changes:
                await self._owe_rewrite(tx)
        await self._tables.refresh((*game_ids, *renamed))
        self._tables.notices.publish(PersonErased(user_id, game_ids))

    async def rewrite_if_owed(self) -> float:
        """Clear the file of what erasures left in it. Returns the seconds until the next look."""
        if (since := await settings.meta(self._db, _REWRITE_OWED)) is None:
            return DAY
        small = await departures.file_size(self._db) <= SMALL_FILE_BYTES
        waking = await games.soonest(self._db, 1)
        quiet = not waking or self._tables.seconds_until(waking[0]["wake_at"]) > HOUR
        if not (small or quiet or abs(self._now() - float(since)) > DAY):
            return HOUR / 4
        await departures.rewrite_file(self._db)
        async with self._db.transaction() as tx:
            await settings.drop_meta(tx, _REWRITE_OWED)
        return DAY

    async def _owe_rewrite(self, tx: Transaction) -> None:
        if await settings.meta(self._db, _REWRITE_OWED) is None:
            await settings.set_meta(tx, _REWRITE_OWED, repr(self._now()))

    async def _clean_file(self) -> None:
        # The erasure is already saved, so a failure here must not be reported as a failure to erase.
        with suppress(StorageError):
            await self.rewrite_if_owed()
        await departures.scrub(self._db)

    async def known_servers(self) -> set[int]:
        return await departures.known_servers(self._db)

    async def left_servers(self) -> dict[int, float]:
        """The servers that the bot has left, each with the time when its data is to be erased."""
        left = await departures.left(self._db)
        return {guild_id: left_at + GRACE_DAYS * DAY for guild_id, left_at in left.items()}

    async def leave(self, guild_id: int) -> None:
        """Close a server's tables with no result, stop its daily post and start its grace period."""
        for game_id in await games.open_in(self._db, guild_id):
            with suppress(Refused):
                await self._tables.change(
                    game_id, lambda table: seating.close(table, "The bot was removed from the server.")
                )
        async with self._db.transaction() as tx:
            await departures.add(tx, guild_id, self._now())
            await days.set_due(tx, guild_id, None)
        log.info("left server %d: its data will be erased in %d days", guild_id, GRACE_DAYS)

    async def come_back(self, guild_id: int) -> None:
        async with self._db.transaction() as tx:
            if await departures.remove(tx, guild_id):
                await days.set_due(tx, guild_id, self._now())

    async def erase(self, guild_id: int) -> None:
        more = True
        while more and guild_id in await departures.left(self._db):
            async with self._db.transaction() as tx:
                if not (more := await departures.erase_some(tx, guild_id, _ERASE_BATCH)):
                    for erase in self._erasers.of_servers:
                        await erase(tx, guild_id)
                    await players.erase_server(tx, guild_id)
                    await self._owe_rewrite(tx)
        self._tables.evict()
        self._tables.notices.publish(ServerErased(guild_id))
        await self._clean_file()
        log.info("erased server %d", guild_id)


def _without_name(table: Table, user_id: int) -> Table:
    """Blank a person's seat. It is done under the table's lock, or a move would restore the name."""
    if not table.open or (number := table.seat_of(user_id)) is None:
        return table
    seat = replace(table.seat(number), name=FORGOTTEN, user_id=None, auto_play=False, holiday_until=None)
    return table.with_seat(number, seat)
