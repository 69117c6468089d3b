"""Someone who asked to be forgotten stays so through a restore."""

import shutil
import sqlite3
from contextlib import closing

from db.backup import back_up, restore
from db.erasures import copy_of
from tests.ops.console import sql


def dump(club):
    with closing(sqlite3.connect(club.settings.database)) as connection:
        return "\n".join(connection.iterdump())


def copy_by_hand(backup, database):
    """As the manual says: the old file and its log go first, or SQLite replays the log into the copy."""
    for suffix in ("", "-wal", "-shm"):
        database.with_name(database.name + suffix).unlink(missing_ok=True)
    shutil.copy(backup, database)


async def put_back(club, backup, how=restore):
    database = club.settings.database
    await club.restart(database=database.with_name("meanwhile.db"))
    how(backup, database)
    await club.restart(database=database)


async def test_a_restore_erases_them_again_but_not_what_they_have_played_since(club, tmp_path):
    gone, database = club.member("Zebedee"), club.settings.database
    await club.do(gone, "daily")
    await club.start([club.ann, gone])
    before = back_up(database, tmp_path / "before.db")
    await club.services.privacy.forget(gone.id)
    await club.do(gone, "solitaire")
    after = back_up(database, tmp_path / "after.db")
    assert str(gone.id) not in copy_of(database).read_text()
    had = len(club.dms(gone))

    for how in (restore, copy_by_hand):
        await put_back(club, before, how)
        assert (str(gone.id) in dump(club), "Zebedee" in dump(club)) == (False, False)
        assert str(club.ann.id) in dump(club)
        assert not (await club.table()).open
        assert await club.services.standings.boards.rating_changes(1) == {}
    assert len(club.dms(gone)) == had

    await put_back(club, after)
    assert str(gone.id) in dump(club)
    await club.services.privacy.forget(gone.id)
    await put_back(club, after)
    assert str(gone.id) not in dump(club)


async def test_a_backup_with_another_key_and_a_lost_list_are_covered_too(club, tmp_path):
    await club.start()
    old = back_up(club.settings.database, tmp_path / "old.db")
    # As one from before there were keys has, once it is upgraded.
    sql(old, "UPDATE meta SET value = ? WHERE key = 'id_key'", "a" * 64)
    await club.services.privacy.forget(club.ann.id)
    copy_of(club.settings.database).unlink()
    await put_back(club, None, lambda *_: None)
    await put_back(club, old)
    assert (str(club.ann.id) in dump(club), str(club.bob.id) in dump(club)) == (False, True)
