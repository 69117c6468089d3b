import shutil
import time
from datetime import UTC, datetime
from types import SimpleNamespace

import pytest

from bot.cli import main
from bot.ops.daily_backup import DAY, HOUR, back_up_if_due, daily_backups
from db import StorageError
from db.backup import STAMP, back_up, backup_name
from tests.ops.console import database_with_notes, sql

NOON = datetime(2026, 3, 1, 12, tzinfo=UTC)


@pytest.fixture
def database(tmp_path):
    return database_with_notes(tmp_path / "cribbage.db")


def dailies(database):
    return sorted(database.parent.glob("backups/cribbage-*-daily-?.db"), key=lambda path: path.stem[-1])


def numbers(database):
    return [int(path.stem[-1]) for path in dailies(database)]


def test_one_backup_is_taken_a_day_however_often_the_bot_starts(database):
    waits = [back_up_if_due(database, 3, NOON + hours * HOUR) for hours in (0, 1, -1, 23.5, 24)]
    assert waits == [DAY, HOUR, HOUR, HOUR / 2, DAY]
    assert numbers(database) == [1, 2]


def test_erased_rows_leave_the_backups_in_as_many_days_as_are_kept(database):
    back_up_if_due(database, 3, NOON)
    sql(database, "DELETE FROM servers")
    for day in (1, 2, 3):
        assert any(sql(path, "SELECT * FROM servers") for path in dailies(database))
        back_up_if_due(database, 3, NOON + day * DAY)
    assert [sql(path, "SELECT * FROM servers") for path in dailies(database)] == [[], [], []]


def test_a_wrong_date_neither_wipes_the_backups_nor_stops_them(database):
    for day in (0, 1, 2, 4000):
        back_up_if_due(database, 3, NOON + day * DAY)
    assert numbers(database) == [2, 3, 4]
    for day in (3, -20_000, 4):
        back_up_if_due(database, 3, NOON + day * DAY)
    assert numbers(database) == [5, 6, 7]


def test_no_other_recent_backup_is_deleted(database):
    back_up_if_due(database, 1, NOON)
    (first,) = dailies(database)
    names = (f"{first.stem} copy.db", f"old-{first.name}", "cribbage-daily.db")
    others = [back_up(database, first.with_name(name)) for name in names]
    others += [back_up(database, backup_name(database, label)) for label in ("", "version-3", "replaced")]
    back_up_if_due(database, 1, NOON + DAY)
    assert numbers(database) == [2]
    assert all(path.exists() for path in others)


def test_files_from_upgrades_and_restores_go_after_thirty_days_and_the_operators_never(database, monkeypatch):
    folder, stem = database.parent / "backups", f"cribbage-{NOON:{STAMP}}"
    own = ["-version-9.db", "-version-9-2.db", "-version-9.db.gz", "-replaced.db", "-replaced.db-wal"]
    theirs = [".db", "-2.db", "-version-9 copy.db", "-version-9.db.keep", "-replaced-by-me.db"]
    folder.mkdir()
    for ending in own + theirs:
        (folder / f"{stem}{ending}").touch()

    def left():
        return {path.name.removeprefix(stem) for path in folder.glob(f"{stem}*")}

    back_up_if_due(database, 3, NOON + 29 * DAY)
    with monkeypatch.context() as full_disk:
        full_disk.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=0))
        with pytest.raises(StorageError):
            back_up_if_due(database, 3, NOON + 31 * DAY)
    assert left() == {*own, *theirs}
    back_up_if_due(database, 3, NOON + 31 * DAY)
    assert left() == {*theirs}


@pytest.mark.parametrize("label", ["daily-1", "version-9", "replaced"])
def test_an_operator_cannot_give_a_backup_a_name_that_would_be_deleted(database, monkeypatch, capsys, label):
    monkeypatch.chdir(database.parent)
    monkeypatch.setenv("CRIBBAGE_DB", str(database))
    assert main(["backup", f"backups/cribbage-20260301-120000-{label}.db"]) == 1
    assert "Choose another" in capsys.readouterr().err


@pytest.mark.parametrize("trouble", ["damaged", "full"])
def test_a_backup_that_fails_deletes_none(database, monkeypatch, trouble):
    back_up_if_due(database, 1, NOON)
    if trouble == "damaged":
        database.write_bytes(b"ruined" * 1000)
    else:
        nearly_full = shutil.disk_usage(database.parent)._replace(free=database.stat().st_size)
        monkeypatch.setattr(shutil, "disk_usage", lambda _: nearly_full)
    with pytest.raises(StorageError, match=trouble):
        back_up_if_due(database, 1, NOON + DAY)
    assert numbers(database) == [1]


def test_what_a_killed_backup_left_is_cleared_but_not_an_operators_in_progress(database):
    folder = database.parent / "backups"
    for name in (".unfinished-daily-cribbage.db-x1", ".unfinished-x1"):
        (folder / name).mkdir(parents=True)
    back_up_if_due(database, 1, NOON)
    assert [path.name for path in folder.glob(".*")] == [".unfinished-x1"]


def test_keeping_none_takes_none(database):
    with daily_backups(database, 0):
        time.sleep(0.05)
    assert not (database.parent / "backups").exists()
