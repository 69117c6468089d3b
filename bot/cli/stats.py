"""`cribbage-bot stats`: how much the bot is used, with no names."""

from argparse import ArgumentParser, Namespace
from datetime import UTC, date, datetime, timedelta
from statistics import median

from bot.cli._database import run_on_database
from bot.runtime.places import OPEN_CLUB
from bot.runtime.text import plural
from db import Database, Row, departures, usage

DAYS, WEEKS = 7, 8
_COUNTS = ("servers", "players", "games", "dailies")
_PACES = ("live", "relaxed")
_KEY = """\
Dates are UTC. Servers and players are those with a finished game or daily.
Searches are those that ended. A wait is the median of the filled searches that found nobody at first."""


def configure(parser: ArgumentParser) -> None:
    parser.epilog = f"It covers {DAYS} days and {WEEKS} weeks, and is safe while the bot runs."


def main(args: Namespace) -> int:
    return run_on_database(lambda db: describe_use(db, datetime.now(UTC).date()))


async def describe_use(db: Database, today: date) -> str:
    now, monday = await usage.totals(db, OPEN_CLUB), today - timedelta(today.weekday())
    summary = (
        f"Now: {plural(len(await departures.known_servers(db)), 'server')} with records, "
        f"{plural(now['playing'], 'game')} in play, {now['members']} in the open club, "
        f"{now['searching']} searching, {plural(now['reports'], 'open report')}, "
        f"{plural(now['bans'], 'ban')}."
    )
    days = await _table(db, "Day", usage.DAY, [today - timedelta(back) for back in range(DAYS)])
    weeks = await _table(db, "Week of", usage.WEEK, [monday - timedelta(weeks=back) for back in range(WEEKS)])
    return "\n\n".join((summary, days, weeks, _KEY))


async def _table(db: Database, heading: str, period: str, starts: list[date]) -> str:
    since = min(starts).isoformat()
    played = {row["period"]: row for row in await usage.play(db, period, since)}
    searches = await usage.searches(db, period, since)
    rows = [[heading, *map(str.title, _COUNTS), "Searches", "Filled", "Live wait", "Relaxed wait"]]
    for start in map(date.isoformat, starts):
        counts = [played[start][name] if start in played else 0 for name in _COUNTS]
        ended = [search for search in searches if search["period"] == start]
        counts += len(ended), sum(search["filled"] for search in ended)
        rows.append([start, *map(str, counts), *(_wait(ended, pace) for pace in _PACES)])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.rjust, row, widths)) for row in rows)


def _wait(searches: list[Row], pace: str) -> str:
    waits = [search["wait"] for search in searches if search["pace"] == pace and search["wait"] is not None]
    if not waits:
        return "-"
    minutes = median(waits) / 60
    return f"{minutes:.1f} min" if minutes < 60 else f"{minutes / 60:.1f} h"
