"""Small files beside the database, for what a restore must not take back."""

import os
from collections.abc import Iterable
from pathlib import Path

from db.errors import StorageError


def read(path: Path) -> str:
    """The file's text, or "" if there is no such file."""
    try:
        return path.read_text(encoding="utf-8-sig", errors="replace") if path.exists() else ""
    except OSError as error:
        raise StorageError(f"Cannot read {path}: {error.strerror}.") from error


def write(path: Path, lines: Iterable[str]) -> None:
    """Replace the file, all or nothing."""
    draft = Path(f"{path}-new")
    try:
        draft.touch(mode=0o600)
        with draft.open("w", encoding="utf-8") as file:
            file.writelines(f"{line}\n" for line in lines)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise StorageError(f"Cannot write {path}: {error.strerror}.") from error
