import gzip
import shutil
import sqlite3
import stat
from contextlib import closing

import pytest

from db import Database, StorageError, schema
from db.backup import restore
from db.migrate import prepare
from tests.ops.console import database_with_notes, sql

PAGE = 4096


@pytest.fixture
def path(tmp_path):
    return tmp_path / "a club #1?.db"


def files(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir() if not file.name.endswith("-shm")}


def overwrite(path, offset, data):
    with path.open("r+b") as file:
        file.seek(offset)
        file.write(data)


def spoil_root(path):
    ((page,),) = sql(path, "SELECT rootpage FROM sqlite_master WHERE name = 'servers'")
    overwrite(path, (page - 1) * PAGE, b"\xff" * PAGE)


def make_foreign(path):
    path.unlink()
    sql(path, "PRAGMA journal_mode = WAL")
    sql(path, "CREATE TABLE recipes (name)")


def make_newer_and_crash(path):
    """The new version number is only in the log."""
    live = path.with_name("live")
    shutil.copy(path, live)
    with closing(sqlite3.connect(live)) as connection:
        connection.execute("PRAGMA user_version = 999")
        shutil.copy(schema.log_of(live), schema.log_of(path))


def lose_all_but_the_log(path):
    make_newer_and_crash(path)
    path.write_bytes(b"")


@pytest.mark.parametrize("large", [False, True])
@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        (lambda path: path.write_text("Dear committee,\n" * 100), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[: -3 * PAGE]), "damaged"),
        (lambda path: overwrite(path, 0, bytes(100)), "damaged"),
        (lambda path: overwrite(path, 100, b"\xff" * 3000), "damaged"),
        (spoil_root, "damaged"),
        (lambda path: sql(path, "DROP TABLE moves"), "no table named moves"),
        (lose_all_but_the_log, "damaged"),
        (make_foreign, "not a cribbage-bot database"),
        (lambda path: sql(path, "PRAGMA user_version = 999"), "newer version"),
        (make_newer_and_crash, "newer version"),
    ],
)
def test_a_damaged_foreign_or_newer_file_is_refused_byte_for_byte(path, monkeypatch, harm, cause, large):
    harm(database_with_notes(path, 500))
    if large:
        monkeypatch.setattr(schema, "SMALL_FILE_BYTES", 0)
    before = files(path.parent)
    with pytest.raises(StorageError, match=cause):
        prepare(path)
    assert files(path.parent) == before


def test_start_up_does_not_read_all_of_a_large_file_but_a_thorough_check_does(path):
    database_with_notes(path, 3000, size=2000)
    overwrite(path, path.stat().st_size // 2 // PAGE * PAGE, b"\xff" * PAGE)
    prepare(path)
    with pytest.raises(StorageError, match="damaged"):
        schema.examine(path, thorough=True)


def test_a_new_database_is_private_and_needs_no_backup(tmp_path):
    path = tmp_path / "new" / "cribbage.db"
    prepare(path)
    prepare(path)
    assert schema.examine(path) == len(schema.migrations())
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    assert list(path.parent.iterdir()) == [path]


def add_migrations(monkeypatch, *scripts):
    known = schema.migrations()
    monkeypatch.setattr(schema, "migrations", lambda: [*known, *scripts])
    return len(known)


def test_an_upgrade_first_saves_the_old_version(path, monkeypatch):
    database_with_notes(path)
    old = add_migrations(monkeypatch, "DELETE FROM servers -- no semicolon", "CREATE TABLE later (x);")
    prepare(path)
    (saved,) = (path.parent / "backups").iterdir()
    assert (schema.examine(saved), len(sql(saved, "SELECT * FROM servers"))) == (old, 1)
    assert (schema.examine(path), len(sql(path, "SELECT * FROM servers"))) == (old + 2, 0)


def test_a_large_file_is_saved_compressed_with_its_log_and_restored_as_a_backup(path, monkeypatch):
    live = database_with_notes(path.with_name("live"), 500, size=2000)
    with closing(sqlite3.connect(live, isolation_level=None)) as connection:
        connection.execute("DELETE FROM servers WHERE guild_id >= 400")
        shutil.copy(live, path)
        shutil.copy(schema.log_of(live), schema.log_of(path))
    monkeypatch.setattr("db.backup.PACK_OVER_BYTES", 0)
    old = add_migrations(monkeypatch, "DELETE FROM servers")
    prepare(path)
    (saved,) = (path.parent / "backups").iterdir()
    assert saved.stat().st_size < path.stat().st_size / 5
    assert stat.S_IMODE(saved.stat().st_mode) == 0o600
    packed, bad = saved.read_bytes(), path.with_name("bad.db.gz")
    for content in (packed[:-100], packed[:500] + bytes(50) + packed[550:], b"", gzip.compress(b"text" * 99)):
        bad.write_bytes(content)
        with pytest.raises(StorageError, match=r"bad\.db\.gz"):
            restore(bad, path)
    restore(saved, path)
    assert (schema.examine(path), len(sql(path, "SELECT * FROM servers"))) == (old, 400)
    assert sql(path, "SELECT value FROM meta WHERE key = 'restored'") == [("1",)]


def test_a_file_that_is_mostly_empty_is_shrunk(path, monkeypatch):
    monkeypatch.setattr("db.migrate.SHRINK_BYTES", 10**6)
    database_with_notes(path, 1000, size=3000)
    sql(path, "DELETE FROM servers WHERE guild_id > 0")
    prepare(path)
    assert (path.stat().st_size < 10**6, len(sql(path, "SELECT * FROM servers"))) == (True, 1)


def test_an_sqlite_that_is_too_old_is_named_before_anything_is_made(path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.34.1")
    with pytest.raises(StorageError, match=r"has SQLite 3\.34\.1, and the bot needs 3\.35"):
        prepare(path)
    assert not path.exists()


async def test_commits_ask_the_drive_to_empty_its_cache(path):
    db = await Database.open(path)
    async with db.transaction() as tx:
        (row,) = await tx.execute_fetchall("SELECT * FROM pragma_fullfsync, pragma_synchronous")
    await db.close()
    assert tuple(row) == (1, 2)


def test_a_failed_upgrade_changes_nothing_and_leaves_no_copies(path, monkeypatch):
    database_with_notes(path)
    old = add_migrations(monkeypatch, "DELETE FROM servers;", "DROP TABLE nonesuch;")
    with pytest.raises(StorageError, match="nonesuch"):
        prepare(path)
    assert (schema.examine(path), len(sql(path, "SELECT * FROM servers"))) == (old, 1)
    assert not list((path.parent / "backups").iterdir())


def test_there_is_no_upgrade_without_a_backup(path, monkeypatch):
    database_with_notes(path)
    old = add_migrations(monkeypatch, "DELETE FROM servers;")
    (path.parent / "backups").write_text("in the way")
    with pytest.raises(StorageError, match="Cannot copy"):
        prepare(path)
    assert schema.examine(path) == old


def test_every_earlier_version_upgrades_to_this_one(tmp_path, monkeypatch):
    scripts = schema.migrations()
    for version in range(1, len(scripts) + 1):
        path = tmp_path / f"{version}.db"
        with monkeypatch.context() as earlier:
            earlier.setattr(schema, "migrations", scripts[:version].copy)
            database_with_notes(path)
        prepare(path)
        assert schema.examine(path, thorough=True) == len(scripts)
        assert len(sql(path, "SELECT * FROM servers")) == 1


@pytest.mark.parametrize("suffix", ["", "-wal", "-shm"])
def test_a_file_that_cannot_be_written_is_named_at_start_up(path, monkeypatch, suffix):
    prepare(path)
    locked = path.with_name(path.name + suffix)
    locked.touch()
    # Permissions would not stop root.
    monkeypatch.setattr("os.access", lambda place, mode: place != locked)
    with pytest.raises(StorageError, match=f"Cannot write to .*db{suffix}\\. "):
        prepare(path)
