"""A server's results as CSV files that open safely in a spreadsheet."""

import asyncio
import csv
import io
import unicodedata
import zipfile
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime
from typing import NamedTuple

from bot.services.standings.boards import FORGOTTEN
from db import Database, Row, results, squares

# For each file, newest first. Zipped, this many stay well within Discord's 10 MiB.
MOST_ROWS = 200_000
_BATCH = 1000
_ZIP_OVER_BYTES = 4 * 2**20

_GAME_COLUMNS = (
    "season", "game_id", "ended_at", "players", "partners", "target", "variant", "rated", "ending", "seat",
    "side", "user_id", "name", "score", "verdict", "match_verdict", "skunks", "skunked", "rating_before",
    "rating_after",
)  # fmt: skip
_DAILY_COLUMNS = ("number", "date", "user_id", "name", "score", "ranked", "par")

_Batch = Callable[[Database, int, tuple[int, int], int], Awaitable[list[Row]]]


class Sheet(NamedTuple):
    filename: str
    data: bytes
    rows: int


async def sheets(db: Database, guild_id: int) -> list[Sheet]:
    """The table games of every season, and the dailies. A file that would be empty is left out."""
    both = [
        await _sheet(db, guild_id, "games", results.export, _GAME_COLUMNS, ("game_id", "seat")),
        await _sheet(db, guild_id, "dailies", squares.export, _DAILY_COLUMNS, ("number", "user_id")),
    ]
    return [sheet for sheet in both if sheet.rows]


def inert(text: str) -> str:
    """Text that no spreadsheet takes for a formula, also where it splits cells at a semicolon."""
    text = text.replace(";", ",")
    first = unicodedata.normalize("NFKC", text).lstrip()[:1]
    return text if first.isalpha() else f"'{text}"


async def _sheet(
    db: Database, guild_id: int, name: str, batch: _Batch, columns: tuple[str, ...], key: tuple[str, str]
) -> Sheet:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(columns)
    before, count = (2**62, 0), 0
    while count < MOST_ROWS and (rows := await batch(db, guild_id, before, _BATCH)):
        writer.writerows([_cell(column, row[column]) for column in columns] for row in rows)
        before, count = (rows[-1][key[0]], rows[-1][key[1]]), count + len(rows)
    # The byte order mark tells Excel that the names are UTF-8.
    filename, data = f"cribbage-{name}.csv", text.getvalue().encode("utf-8-sig")
    if len(data) > _ZIP_OVER_BYTES:
        return Sheet(f"{filename}.zip", await asyncio.to_thread(_zipped, filename, data), count)
    return Sheet(filename, data, count)


def _cell(column: str, value: str | float | None) -> str | float | None:
    match column, value:
        case "name", _:
            return inert(str(value or FORGOTTEN))
        case "user_id", int():
            # A spreadsheet would round so long a number.
            return f"id:{value}"
        case "ended_at", float(seconds):
            return datetime.fromtimestamp(seconds, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
    return value


def _zipped(filename: str, data: bytes) -> bytes:
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as zipped:
        zipped.writestr(filename, data)
    return archive.getvalue()
