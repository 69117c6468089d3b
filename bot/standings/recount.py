"""Working a season's ratings and boards out again from its results, while play goes on.

It reads and adds up outside any transaction, and writes only what differs, a little at a time. The last
transaction counts the games that ended meanwhile. If it is cut short, the season is still marked as wanting a
recount, and is begun again.
"""

import asyncio
import json
from collections.abc import AsyncIterator, Iterable, Mapping
from contextlib import asynccontextmanager, suppress

from bot.rules import Game, Rules
from bot.rules.codec import load_events
from bot.runtime.batches import batches
from bot.standings import entries
from bot.standings.entries import POOLS, Board
from bot.standings.figures import best_hand
from bot.standings.forfeits import Forfeits
from bot.standings.result import Result, from_rows, to_row
from bot.standings.tally import COUNTED, RowKey, SkillKey, Tally, row_keys, skill_keys
from db import Database, Row, Transaction, players
from db.standings import correction_log, listings, results
from db.standings.listings import Listing
from db.tables import games

# Games read at once, and rows written at once. Small, so that a move never waits long behind either.
_READ_BATCH = 100
_WRITE_BATCH = 25


class _Outdated(Exception):
    """The season's results have been changed again, or someone in them has been erased."""


class Recounts:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._running = asyncio.Lock()

    async def run_due(self, guild_id: int | None = None) -> None:
        """Recount every season that wants it, in one server or in all."""
        async with self._running:
            while True:
                # In a transaction, to wait for the one that may be asking for the recount.
                async with self._db.transaction() as tx:
                    due = await correction_log.next_recount(tx, guild_id)
                if due is None:
                    return
                with suppress(_Outdated):
                    await _Recount(self._db, *due).run()


class _Recount:
    def __init__(self, db: Database, guild_id: int, season: int, revision: int) -> None:
        self._db = db
        self._guild_id = guild_id
        self._season = season
        self._revision = revision
        self._tally = Tally()
        self._forfeits = Forfeits()
        self._position = 0
        # Everyone who has a result, and those of them whose best hand cannot be told from their results.
        self._seen: set[int] = set()
        self._hand_unread: set[int] = set()
        self._stored: set[RowKey] = set()
        self._erased: set[int] = set()

    async def run(self) -> None:
        self._erased = await players.erased(self._db, self._guild_id)
        await self._read_old_hands()
        while rows := await results.in_order(
            self._db, self._guild_id, self._season, self._position, _READ_BATCH
        ):
            changes = []
            for result in self._read(rows):
                changes += self._count(result)
                await asyncio.sleep(0)
            if changes:
                async with self._transaction() as tx:
                    await results.set_changes(tx, changes)
        for skills in batches(await self._wrong_skills(), _WRITE_BATCH):
            async with self._transaction() as tx:
                await self._write_skills(tx, skills)
        for keys in batches(await self._wrong_rows(), _WRITE_BATCH):
            async with self._transaction() as tx:
                await self._write_rows(tx, keys)
        async with self._transaction() as tx:
            for result in self._read(
                await results.in_order(tx, self._guild_id, self._season, self._position)
            ):
                await results.set_changes(tx, self._count(result))
                await self._write_skills(tx, skill_keys(result))
                await self._write_rows(tx, row_keys(result))
            await correction_log.recounted(tx, self._guild_id, self._season)

    @asynccontextmanager
    async def _transaction(self) -> AsyncIterator[Transaction]:
        async with self._db.transaction() as tx:
            if await correction_log.revision(tx, self._guild_id, self._season) != self._revision:
                raise _Outdated
            yield tx

    async def _read_old_hands(self) -> None:
        """Fill in the best hands that older results lack: only those needed, as replaying is slow."""
        for batch in batches(
            await results.unread_hands(self._db, self._guild_id, self._season), _WRITE_BATCH
        ):
            hands = [(await self._old_hand(game_id, seat), game_id, seat) for game_id, seat in batch]
            async with self._transaction() as tx:
                await results.set_hands(tx, hands)

    async def _old_hand(self, game_id: int, seat: int) -> str:
        stored = await games.load(self._db, game_id)
        # A game that is damaged shows no hand.
        with suppress(LookupError, TypeError, ValueError):
            events = tuple(event for move in (stored[2] if stored else ()) for event in load_events(move))
            return json.dumps(best_hand(Game(Rules(), events), seat))
        return json.dumps(None)

    def _read(self, rows: list[Row]) -> list[Result]:
        for row in rows:
            self._position = row["position"]
            if who := row["person_id"]:
                self._seen.add(who)
                if row["hand"] is None and not row["voided"]:
                    self._hand_unread.add(who)
        return from_rows(rows)

    def _count(self, stored: Result) -> list[Mapping[str, object]]:
        """Add a result to the tally, and return the rows whose verdict or rating is stored wrong."""
        result = stored if stored.voided else self._forfeits.judged(stored)
        changes = {} if result.voided else self._tally.add(result)
        return [
            to_row(result, player, change)
            for player, old in zip(result.players, stored.players, strict=True)
            if (change := changes.get(player.seat) if player.user_id else None) != old.change
            or player.unpaid != old.unpaid
        ]

    async def _wrong_skills(self) -> list[SkillKey]:
        stored = {
            SkillKey(row["pool"], row["player_id"]): (row["mu"], row["sigma"], row["games"])
            for row in await results.ratings_of(self._db, self._guild_id, self._season)
        }
        counted = self._tally.skills
        return [key for key in {*stored, *counted} if stored.get(key) != counted.get(key)]

    async def _wrong_rows(self) -> list[RowKey]:
        wrong = []
        for name in {board.in_pool(pool) for board in COUNTED for pool in POOLS}:
            kind = Board.stored_as(name).entry_type
            for batch in batches(await listings.every_row(self._db, self._listing(name)), _WRITE_BATCH):
                for row in batch:
                    self._stored.add(key := RowKey(name, row["player_id"], row["partner_id"]))
                    if entries.load(kind, row["detail"]) != self._tally.rows.get(key):
                        wrong.append(key)
                await asyncio.sleep(0)
        return wrong + [key for key in self._tally.rows if key not in self._stored]

    async def _write_skills(self, tx: Transaction, keys: Iterable[SkillKey]) -> None:
        for key in keys:
            if key.person_id not in self._erased and (skill := self._tally.skills.get(key)):
                await results.set_rating(tx, self._guild_id, self._season, key.person_id, skill, key.pool)
            else:
                await results.drop_rating(tx, self._season, key.person_id, key.pool)

    async def _write_rows(self, tx: Transaction, keys: Iterable[RowKey]) -> None:
        for key in filter(self._may_write, keys):
            await entries.put(tx, self._listing(key.board), self._tally.rows.get(key), *key[1:])

    def _may_write(self, key: RowKey) -> bool:
        ids = {key.person_id, key.partner_id} - {0}
        if (ids & self._erased) - self._seen:
            # A partnership with someone who was erased under the first release.
            return False
        if key.board == Board.HANDS and key.person_id in self._hand_unread:
            return False
        # An erased person keeps the rows that erasing left, and gets no others.
        return bool(ids - self._erased) or key in self._stored

    def _listing(self, board: str) -> Listing:
        return Listing(self._guild_id, board, self._season)
