import asyncio
import sqlite3
from contextlib import closing

import pytest

from db import Database, StorageError


@pytest.fixture
async def db(tmp_path):
    db = await Database.open(tmp_path / "cribbage.db")
    yield db
    await db.close()


def note(*keys):
    def work(writer):
        for key in keys:
            writer.execute("INSERT INTO meta VALUES (?, '')", (key,))
        return keys

    return work


async def notes(db):
    return [row["key"] for row in await db.fetch("SELECT key FROM meta WHERE key != 'id_key' ORDER BY key")]


async def test_writes_that_come_together_share_a_commit_and_one_that_fails_is_undone_alone(db):
    statements = []
    await db.write(lambda writer: writer.set_trace_callback(statements.append))
    statements.clear()
    writes = (db.write(work) for work in (note("a"), note("b", "a"), note("c")))
    first, second, third = await asyncio.gather(*writes, return_exceptions=True)
    assert (first, type(second), third) == (("a",), StorageError, ("c",))
    assert await notes(db) == ["a", "c"]
    assert statements.count("COMMIT") == 1


async def test_a_write_is_not_committed_with_a_transaction_that_is_undone(db):
    async def undone():
        async with db.transaction() as tx:
            await tx.execute("INSERT INTO meta VALUES ('half', '')")
            await tx.execute("INSERT INTO meta VALUES ('half', '')")

    await asyncio.gather(undone(), db.write(note("whole")), return_exceptions=True)
    assert await notes(db) == ["whole"]


async def test_all_that_wait_on_a_locked_file_are_refused_after_one_try(db, tmp_path):
    statements = []

    async def transaction():
        async with db.transaction() as tx:
            await tx.execute("INSERT INTO meta VALUES ('t', '')")

    async with db.transaction() as tx:
        await tx.execute("PRAGMA busy_timeout = 10")
        await tx.set_trace_callback(statements.append)
    with closing(sqlite3.connect(tmp_path / "cribbage.db")) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        waiting = [*(transaction() for _ in range(5)), *(db.write(note(key)) for key in "abc")]
        outcomes = await asyncio.gather(*waiting, return_exceptions=True)
    assert {type(outcome) for outcome in outcomes} == {StorageError}
    assert statements == ["BEGIN IMMEDIATE"]
    await db.write(note("after"))
    assert await notes(db) == ["after"]
