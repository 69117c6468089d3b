"""A server's results as CSV files that open safely in a spreadsheet."""

import asyncio
import csv
import io
import re
import unicodedata
import zipfile
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from bot.players.people import FORGOTTEN
from bot.standings.verdicts import Verdict
from db import Database, Row
from db.daily import squares
from db.standings import results

# The cap on each file, which keeps the newest rows. Zipped, this many are well within Discord's 10 MiB.
MOST_ROWS = 200_000
_BATCH = 1000
_GUEST = "Guest"
# Its byte order mark tells Excel that the names are UTF-8.
_ENCODING = "utf-8-sig"
_ZIP_OVER_BYTES = 4 * 2**20

_GAME_COLUMNS = (
    "season", "game_id", "ended_at", "players", "partners", "target", "variant", "rated", "ending", "seat",
    "side", "user_id", "name", "score", "verdict", "match_verdict", "skunks", "skunked", "rating_before",
    "rating_after", "source", "voided",
)  # fmt: skip
_DAILY_COLUMNS = ("number", "date", "user_id", "name", "score", "ranked", "par")

# What a spreadsheet reads as a date or a truth value, in English and the other languages of western Europe.
_NOT_TEXT = re.compile(
    r"(?:jan|ene|gen|f[eé][bv]|m[aä][rygija]|mei|mrt|a[pbv]r|ju[nli]|giu|lug|a[uo][gû]|ago|se[pt]|o[ckut]t|nov"
    r"|d[eéi][cz]|mon|tue|wed|thu|fri|sat|sun)\D*\d.*"
    r"|true|false|wahr|falsch|vrai|faux|verdadero|verdadeiro|vero|falso|waar|onwaar",
    re.IGNORECASE,
)

_Batch = Callable[[Database, int, tuple[int, int], int], Awaitable[list[Row]]]


class ExportFile(NamedTuple):
    filename: str
    data: bytes
    rows: int


async def sheets(db: Database, guild_id: int) -> list[ExportFile]:
    """The table games of every season, and the dailies. A file that would be empty is left out."""
    both = [
        await _sheet(db, guild_id, "games", results.export, _GAME_COLUMNS, ("game_id", "seat")),
        await _sheet(db, guild_id, "dailies", squares.export, _DAILY_COLUMNS, ("number", "user_id")),
    ]
    return [sheet for sheet in both if sheet.rows]


def inert(text: str) -> str:
    """Text that no spreadsheet takes for a formula or a value, also where it splits cells at a semicolon."""
    text = text.replace(";", ",")
    read = unicodedata.normalize("NFKC", text).strip()
    return text if read[:1].isalpha() and not _NOT_TEXT.fullmatch(read) else f"'{text}"


def csv_file(columns: Sequence[str], rows: Iterable[Mapping[str, object]]) -> bytes:
    """A small table with a header. A column that a row lacks is left empty. Pass names through `inert`."""
    text = io.StringIO()
    writer = csv.DictWriter(text, columns)
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue().encode(_ENCODING)


async def _sheet(
    db: Database, guild_id: int, name: str, batch: _Batch, columns: tuple[str, ...], key: tuple[str, str]
) -> ExportFile:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(columns)
    before, count = (2**62, 0), 0
    while count < MOST_ROWS and (rows := await batch(db, guild_id, before, _BATCH)):
        writer.writerows([_cell(column, row) for column in columns] for row in rows)
        before, count = (rows[-1][key[0]], rows[-1][key[1]]), count + len(rows)
    filename, data = f"cribbage-{name}.csv", text.getvalue().encode(_ENCODING)
    if len(data) > _ZIP_OVER_BYTES:
        return ExportFile(f"{filename}.zip", await asyncio.to_thread(_zipped, filename, data), count)
    return ExportFile(filename, data, count)


def _cell(column: str, row: Row) -> str | float | None:
    value: str | float | None = row[column]
    match column, value:
        case "name", _:
            is_guest = "member" in row.keys() and value and not row["member"]  # noqa: SIM118
            return _GUEST if is_guest else inert(str(value or FORGOTTEN))
        case "user_id", int(user_id):
            # A spreadsheet would round so long a number.
            return f"id:{user_id}" if user_id > 0 else None
        case "verdict" | "match_verdict", str() if row["voided"]:
            return Verdict.VOID
        case "ended_at", float(seconds):
            return datetime.fromtimestamp(seconds, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
    return value


def _zipped(filename: str, data: bytes) -> bytes:
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as zipped:
        zipped.writestr(filename, data)
    return archive.getvalue()
