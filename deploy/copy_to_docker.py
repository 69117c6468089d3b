"""Copies the club of `make run` into Docker's volume, if that has none. `make docker` runs this."""

import subprocess
import sys
import tarfile
from pathlib import Path

from bot.ops.instance import sole_use
from bot.runtime.config import load_settings
from bot.runtime.errors import Failure
from db import erasures, schema

# A shell in the image, as the bot's user and in its volume.
IN_THE_VOLUME = ("docker", "compose", "run", "--rm", "-T", "--entrypoint", "sh", "bot", "-c")
# The database gets its name last, so a copy that is cut short is never taken for a club.
UNPACK = (
    "rm -rf incoming && mkdir incoming && tar -xf - -C incoming && mv incoming/cribbage.db incoming/.db"
    " && find incoming -name 'cribbage.*' -exec mv {} . ';' && mv incoming/.db cribbage.db && rmdir incoming"
)


def copy_club(database: Path) -> str:
    """A backup would not do: games that are restored from one become unrated."""
    look = subprocess.run([*IN_THE_VOLUME, "ls"], stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True)
    if look.returncode:
        raise Failure("Docker could not look in the bot's volume, for the reason that it gives above.")
    if "cribbage.db" in look.stdout.split():
        return f"Docker already has a club, so {database} is not copied."
    files = {
        "cribbage.db": database.resolve(),
        "cribbage.db-wal": schema.log_of(database),
        "cribbage.db.erased": erasures.copy_of(database),
    }
    with (
        subprocess.Popen([*IN_THE_VOLUME, UNPACK], stdin=subprocess.PIPE) as unpacking,
        tarfile.open(fileobj=unpacking.stdin, mode="w|") as archive,
    ):
        for name, path in files.items():
            if path.exists():
                archive.add(path, name)
    if unpacking.returncode:
        raise Failure("The club could not be copied, for the reason that Docker gives above.")
    return f"Copied the club from {database}. That file is now out of date: do not use `make run` on it."


if __name__ == "__main__":
    try:
        if (database := load_settings().database).exists():
            with sole_use(database):
                print(copy_club(database))
    except (Failure, OSError) as failure:
        sys.exit(str(failure))
