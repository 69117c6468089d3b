"""`cribbage-bot backup`: copy the database, or put a copy back."""

import os
from argparse import ArgumentParser, Namespace
from pathlib import Path

from bot.ops.daily_backup import is_own
from bot.ops.instance import sole_use, storage_failures
from bot.runtime.config import load_settings
from bot.runtime.errors import Failure
from db.backup import back_up, backup_name, restore


def configure(parser: ArgumentParser) -> None:
    either = parser.add_mutually_exclusive_group()
    either.add_argument(
        "target",
        nargs="?",
        metavar="FILE_OR_FOLDER",
        help="where to put the copy (default: a dated file in `backups` beside the database)",
    )
    either.add_argument(
        "--restore",
        type=Path,
        metavar="FILE",
        help="replace the database with this backup, keeping the old file; stop the bot first",
    )


def main(args: Namespace) -> int:
    database = load_settings().database
    with storage_failures():
        if args.restore:
            with sole_use(database):
                kept = restore(args.restore, database)
            print(f"Restored {database}." + (f" The file that it replaced is now {kept}." if kept else ""))
        else:
            print(back_up(database, _target(database, args.target)))
    return 0


def _target(database: Path, named: str | None) -> Path:
    if not named:
        return backup_name(database)
    if named.endswith(("/", os.sep)) or Path(named).is_dir():
        return backup_name(database, folder=Path(named))
    if named.endswith(".gz"):
        raise Failure("A backup is not compressed. Choose a name that ends in .db.")
    if is_own(database, Path(named)):
        raise Failure("That name is like those of the bot's own backups, which get deleted. Choose another.")
    return Path(named)
