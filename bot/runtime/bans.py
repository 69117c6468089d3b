"""Whom the operator has banned. The command line writes the bans, and the running bot reads them."""

from db import Database, hashing, operator_bans


class Bans:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._key = ""
        self._hashes: frozenset[str] = frozenset()

    def has(self, discord_id: int | None) -> bool:
        """Whether this person or server is banned, as of the last `read`."""
        return bool(discord_id and self._hashes and self._hash(discord_id) in self._hashes)

    async def read(self) -> list[int]:
        """Reload the bans from the database. Returns the ids of those not yet marked as enforced."""
        self._key = self._key or await hashing.own_key(self._db)
        rows = await operator_bans.all_stored(self._db)
        self._hashes = frozenset(row["hash"] for row in rows)
        return [row["pending_id"] for row in rows if row["pending_id"]]

    async def mark_enforced(self, discord_id: int) -> None:
        async with self._db.transaction() as tx:
            await operator_bans.mark_enforced(tx, self._hash(discord_id))

    async def mark_told(self, user_id: int) -> bool:
        """Whether this is the first time that the person hears of their ban."""
        async with self._db.transaction() as tx:
            return await operator_bans.mark_told(tx, self._hash(user_id))

    def _hash(self, discord_id: int) -> str:
        return operator_bans.hash_of(self._key, discord_id)
