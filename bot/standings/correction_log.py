"""The list of what admins and organisers have changed in a server's results."""

from enum import StrEnum
from math import ceil
from typing import NamedTuple

from bot.players.people import FORGOTTEN
from bot.standings.result import Result, from_rows
from db import Database
from db.standings import correction_log as rows
from db.standings import results

_PAGE_ROWS = 5


class CorrectionKind(StrEnum):
    VOID = "void"
    REPLACE = "replace"
    RESTORE = "restore"
    # A table of an event that an admin stopped.
    END = "end"
    # A result that its event does not show, voided by an upgrade.
    SURPLUS = "surplus"
    REMOVE = "remove"
    PUT_BACK = "put-back"


class Correction(NamedTuple):
    """`number` is the game that replaced `result`, or how many games the removal of `member` voided."""

    kind: CorrectionKind
    by: str
    game_id: int = 0
    result: Result | None = None
    member: str = ""
    number: int = 0
    made_at: float = 0


class CorrectionsPage(NamedTuple):
    corrections: tuple[Correction, ...]
    number: int
    pages: int


async def read_corrections(db: Database, guild_id: int, number: int) -> CorrectionsPage:
    """Newest first. A page past the end gives the last one."""
    pages = max(1, ceil(await rows.count(db, guild_id) / _PAGE_ROWS))
    number, found = min(number, pages - 1), []
    for row in await rows.newest(db, guild_id, number * _PAGE_ROWS, _PAGE_ROWS):
        result = next(iter(from_rows(await results.of_game(db, row["game_id"] or 0))), None)
        by, member = row["by_name"] or FORGOTTEN, row["name"] or FORGOTTEN
        kind, game_id = CorrectionKind(row["kind"]), row["game_id"] or 0
        found.append(Correction(kind, by, game_id, result, member, row["number"], row["made_at"]))
    return CorrectionsPage(tuple(found), number, pages)
