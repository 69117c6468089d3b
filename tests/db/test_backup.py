import shutil
import sqlite3
import stat
import threading
from contextlib import closing
from pathlib import Path

import pytest

from db import StorageError, schema
from db.backup import back_up, backup_name, restore
from tests.ops.console import database_with_notes, sql


@pytest.fixture
def database(tmp_path):
    return database_with_notes(tmp_path / "cribbage.db", 200)


def test_a_backup_taken_during_writes_is_one_private_file_of_whole_transactions(database):
    writing, done = threading.Event(), threading.Event()

    def write_in_pairs():
        with closing(sqlite3.connect(database)) as connection:
            while not done.wait(0.001):
                with connection:
                    for _ in range(2):
                        connection.execute("INSERT INTO servers VALUES (NULL, hex(randomblob(3000)))")
                writing.set()

    writer = threading.Thread(target=write_in_pairs)
    writer.start()
    try:
        assert writing.wait(30)
        copies = [back_up(database, backup_name(database)) for _ in range(5)]
    finally:
        done.set()
        writer.join()
    assert sorted(copies) == sorted((database.parent / "backups").iterdir())
    for copy in copies:
        ((rows,),) = sql(copy, "SELECT count(*) FROM servers")
        assert (rows > 200, rows % 2, stat.S_IMODE(copy.stat().st_mode)) == (True, 0, 0o600)


def test_a_backup_never_overwrites(database):
    other = database.with_name("minutes.txt")
    other.write_text("keep me")
    for target in (other, database):
        with pytest.raises(StorageError, match="already exists"):
            back_up(database, target)
    assert other.read_text() == "keep me"


def test_damage_that_start_up_would_miss_is_not_passed_off_as_a_backup(tmp_path):
    database = database_with_notes(tmp_path / "cribbage.db", 3000, size=2000)
    with database.open("r+b") as file:
        file.seek(700 * 4096)
        file.write(b"\xff" * 4096)
    with pytest.raises(StorageError, match=r"cribbage\.db is damaged"):
        back_up(database, backup_name(database))
    assert not list((tmp_path / "backups").iterdir())


def test_a_restore_after_a_crash_is_not_undone_by_the_old_log_and_keeps_the_old_file(database, tmp_path):
    saved = back_up(database, tmp_path / "saved.db")
    crashed = tmp_path / "crashed.db"
    with closing(sqlite3.connect(database)) as connection:
        with connection:
            connection.execute("DELETE FROM servers WHERE guild_id >= 50")
        shutil.copy(database, crashed)
        shutil.copy(schema.log_of(database), schema.log_of(crashed))
    kept = restore(saved, crashed)
    assert sql(crashed, "SELECT count(*) FROM servers") == [(200,)]
    assert sql(kept, "SELECT count(*) FROM servers") == [(50,)]


@pytest.mark.parametrize("content", [None, b"", b"not a database" * 100])
def test_a_bad_backup_replaces_nothing(database, tmp_path, content):
    if content is not None:
        (tmp_path / "bad.db").write_bytes(content)
    before = database.read_bytes()
    with pytest.raises(StorageError, match=r"bad\.db"):
        restore(tmp_path / "bad.db", database)
    assert database.read_bytes() == before


def is_marked(path):
    return sql(path, "SELECT value FROM meta WHERE key = 'restored'") == [("1",)]


def test_a_backup_is_marked_as_one_and_so_is_whatever_is_restored(database, tmp_path):
    assert is_marked(back_up(database, tmp_path / "saved.db"))
    assert not is_marked(database)
    restore(Path(shutil.copy(database, tmp_path / "by-hand.db")), database)
    assert is_marked(database)


def test_a_restore_uses_no_number_again(database, tmp_path):
    sql(database, "INSERT INTO sqlite_sequence VALUES ('games', 5), ('days', 9)")
    saved = back_up(database, tmp_path / "saved.db")
    sql(database, "UPDATE sqlite_sequence SET seq = 7")
    sql(database, "INSERT INTO sqlite_sequence VALUES ('squares', 3)")
    restore(saved, database)
    assert dict(sql(database, "SELECT * FROM sqlite_sequence")) == {
        "players": 7,
        "games": 7,
        "days": 9,
        "squares": 3,
    }


def test_a_restore_needs_no_old_file(database, tmp_path):
    assert restore(database, tmp_path / "new" / "cribbage.db") is None
    assert sql(tmp_path / "new" / "cribbage.db", "SELECT count(*) FROM servers") == [(200,)]
