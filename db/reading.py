"""Reads that serve both outside a transaction and inside one, where they see its writes."""

from typing import Any

from db.database import Database, Parameters, Row, Transaction

Source = Database | Transaction


async def fetch(source: Source, sql: str, parameters: Parameters = ()) -> list[Row]:
    if isinstance(source, Database):
        return await source.fetch(sql, parameters)
    return list(await source.execute_fetchall(sql, parameters))


async def fetch_one(source: Source, sql: str, parameters: Parameters = ()) -> Row | None:
    rows = await fetch(source, sql, parameters)
    return rows[0] if rows else None


async def fetch_column(source: Source, sql: str, parameters: Parameters = ()) -> list[Any]:
    """The first value of each row."""
    return [row[0] for row in await fetch(source, sql, parameters)]
