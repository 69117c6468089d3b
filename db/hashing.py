"""Recognising an id again without keeping it."""

import hmac

from db.reading import Source, fetch_one


async def own_key(source: Source) -> str:
    """The key for hashes, which was made at random with the database and is kept in it."""
    row = await fetch_one(source, "SELECT value FROM meta WHERE key = 'id_key'", ())
    assert row
    return str(row["value"])


def keyed_hash(key: str, purpose: str, *ids: int | str) -> str:
    """Hash ids under a key. Hashes made for different purposes cannot be matched with each other."""
    return hmac.digest(key.encode(), f"{purpose}:{':'.join(map(str, ids))}".encode(), "sha256").hex()
