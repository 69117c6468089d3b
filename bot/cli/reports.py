"""`cribbage-bot reports`: what players have reported of one another."""

import time
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from functools import partial

from bot.cli._database import run_on_database
from bot.rules import Ending
from bot.rules.record import write_record
from bot.runtime.bans import Bans
from bot.runtime.errors import Failure, Refused
from bot.runtime.text import plural, printable
from bot.tables.model import Presence, Table
from bot.tables.store import TableStore
from db import Database, Row
from db.finding import player_reports

_ERASED = "someone who has since been erased"
_STILL_THERE = "Nothing is deleted: `cribbage-bot reports --all` lists the closed ones too."
_NEXT = (
    "`cribbage-bot reports --close N` closes one, `cribbage-bot reports --record N` prints its game for "
    "`replay`, and `cribbage-bot ban ID` bans someone."
)


def configure(parser: ArgumentParser) -> None:
    either = parser.add_mutually_exclusive_group()
    either.add_argument("--all", action="store_true", help="list the closed reports too")
    either.add_argument("--close", type=_number, nargs="+", metavar="N", help="mark these as dealt with")
    either.add_argument("--record", type=_number, metavar="N", help="print the record of this report's game")


def main(args: Namespace) -> int:
    if args.close:
        return run_on_database(partial(_close, args.close))
    if args.record:
        return run_on_database(partial(_record, args.record))
    return run_on_database(partial(_list, args.all))


def _number(text: str) -> int:
    digits = text.removeprefix("#")
    if not digits.isdecimal() or not 0 < int(digits) < 2**63:
        raise ArgumentTypeError("give a report's number, as `cribbage-bot reports` lists it")
    return int(digits)


async def _close(report_ids: list[int], db: Database) -> str:
    reports = [await _find(db, report_id) for report_id in dict.fromkeys(report_ids)]
    async with db.transaction() as tx:
        for report in reports:
            await player_reports.close(tx, report["id"], time.time())
    bans, said = Bans(db), []
    await bans.read()
    for report in reports:
        about = _who(await _finished_game(db, report), report["reported_user_id"], bans)
        state = "was already closed" if report["closed_at"] else "is closed"
        said.append(f"Report {report['id']} {state}: {report['reason']}, about {about}.")
    return "\n".join([*said, _STILL_THERE])


async def _record(report_id: int, db: Database) -> str:
    table = await _finished_game(db, await _find(db, report_id))
    if table is None:
        raise Failure(f"The game of report {report_id} can no longer be read.")
    names = [seat.name for seat in table.taken.values()]
    return write_record(table.game, table.shoe, names, forfeited=table.forfeited).rstrip()


async def _find(db: Database, report_id: int) -> Row:
    if report := await player_reports.find(db, report_id):
        return report
    raise Failure(f"There is no report {report_id}, so nothing has changed. See `cribbage-bot reports`.")


async def _list(closed_too: bool, db: Database) -> str:
    if not (reports := await player_reports.listed(db, closed_too=closed_too)):
        return "There are no reports." if closed_too else "There are no open reports."
    bans = Bans(db)
    await bans.read()
    return "\n\n".join([*[await _describe(db, report, bans) for report in reports], _NEXT])


async def _describe(db: Database, report: Row, bans: Bans) -> str:
    table, about, by = await _finished_game(db, report), report["reported_user_id"], report["reported_by"]
    closed = f", closed {_when(report['closed_at'])}" if report["closed_at"] else ""
    details = [f"About: {_who(table, about, bans)}"]
    if about:
        reporters = "1 person" if report["reporters"] == 1 else f"{report['reporters']} people"
        details.append(f"       {plural(report['against'], 'report')} in all, from {reporters}")
    if about and table:
        record = await player_reports.record_of(db, table.guild_id, about)
        details.append(
            f"       {plural(record['games'], 'game')} in the open club: won {record['won']}, "
            f"resigned {record['resigned']}, ran out of time in {record['timed_out']}"
        )
    made = f", who has made {plural(report['made'], 'report')}" if by else ""
    details.append(f"By:    {_who(table, by, bans)}{made}")
    details.append(
        f"Game:  {report['game_id']}, " + (", ".join(_story(table)) if table else "no longer readable")
    )
    heading = f"Report {report['id']}: {report['reason']} ({_when(report['made_at'])}{closed})"
    return "\n  ".join([heading, *details])


async def _finished_game(db: Database, report: Row) -> Table | None:
    try:
        table = await TableStore(db).load(report["game_id"])
    except Refused:
        return None
    return table if table.result else None


def _who(table: Table | None, user_id: int | None, bans: Bans) -> str:
    """Describe a player by id, and by the name that they had in the game, which may be what was reported."""
    if not user_id:
        return _ERASED
    seat = table.seat_of(user_id) if table else None
    name = f"{_name(table, seat)}, " if table and seat is not None else ""
    return f"{name}id {user_id}" + (" (banned)" if bans.has(user_id) else "")


def _story(table: Table) -> Iterator[str]:
    assert table.result
    yield f"{table.setup.pace}"
    lasted = timedelta(seconds=round((table.ended_at or 0) - table.created_at))
    yield f"{plural(table.game.deal, 'hand')} in {lasted}"
    for number, seat in table.taken.items():
        left = " and ran out of time" if table.result.ending is Ending.ABANDONED else " and resigned"
        score = table.game.scores[table.rules.side_of(number)]
        yield f"{_name(table, number)} had {score}" + (left if seat.presence is Presence.QUIT else "")


def _name(table: Table, seat: int) -> str:
    return f'"{printable(table.seat(seat).name)}"'


def _when(moment: float) -> str:
    return f"{datetime.fromtimestamp(moment, UTC):%Y-%m-%d %H:%M} UTC"
