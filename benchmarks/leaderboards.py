"""The time for a leaderboard page on one very large server: `python -m benchmarks.leaderboards`.

Each board is filled as that many results would fill it at worst, with a new player for every ten results and
a new partnership for every two. A page is timed from the request to the components that are sent.
"""

import argparse
import asyncio
import random
import tempfile
import time
from pathlib import Path
from statistics import median

from bot.services.daily.calendar import Calendar
from bot.services.daily.scorer import listing_of
from bot.services.standings import entries
from bot.services.standings.entries import Board, Entry
from bot.services.standings.service import Standings
from bot.ui.screens.standings.boards import board_screen
from db import Database, standings
from db.standings import Listing

GUILD, REPEATS, BATCH = 1, 9, 1000


def _entry(board: Board, chance: random.Random) -> Entry:
    match board:
        case Board.RATING:
            return entries.Rating(round(chance.gauss(1500, 80)), chance.randint(1, 20))
        case Board.WINS:
            return entries.WinsAndLosses(
                round(chance.expovariate(1 / 5)), chance.randint(0, 9), chance.randint(0, 3)
            )
        case Board.PAIRS:
            won = chance.randint(0, 1)
            return entries.WinsAndLosses(won, 1 - won)
        case Board.HANDS:
            return entries.BestHand(chance.choice((12, 14, 16, 17, 20, 24)), "5C 5D JH KC 5H", False)
        case Board.DAILY:
            return entries.DailyScore(round(chance.gauss(52, 7)))
        case Board.MONTH:
            return entries.Month(round(chance.gauss(-80, 40)), chance.randint(1, 19))
    return entries.Streak(1 + round(chance.expovariate(1 / 4)), 30, 1)


async def _fill(db: Database, days: Calendar, results: int) -> int:
    chance, people, today = random.Random(1), results // 10, await days.today(GUILD)
    async with db.transaction() as tx:
        for start in range(1, people + 1, BATCH):
            user_ids = range(start, start + BATCH)
            await asyncio.gather(*(standings.set_name(tx, GUILD, one, f"Player {one}") for one in user_ids))
        for board in Board:
            listing = Listing(GUILD, board, 1) if board.seasonal else listing_of(today, board)
            rows = [(user_id,) for user_id in range(1, people + 1)]
            if board is Board.PAIRS:
                rows = [sorted(chance.sample(range(1, people + 1), 2)) for _ in range(results // 2)]
            for start in range(0, len(rows), BATCH):
                batch = rows[start : start + BATCH]
                await asyncio.gather(
                    *(entries.put(tx, listing, _entry(board, chance), *ids) for ids in batch)
                )
    return people


async def measure(results: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        db = await Database.open(Path(folder) / "cribbage.db")
        try:
            days = Calendar(db, lambda: 1.8e9)
            records, people = Standings(db, days, time.time), await _fill(db, days, results)
            print(f"{results:,} results: median ms (of CPU) for the first page and the slowest of nine")
            for board in Board:
                first = (await records.leaderboard(GUILD, board, people)).page
                medians = []
                for page in (eighth * (first.pages - 1) // 8 for eighth in range(9)):
                    times = []
                    for reader in random.Random(page).sample(range(1, people + 1), REPEATS):
                        wall, cpu = time.perf_counter(), time.process_time()
                        board_screen(await records.leaderboard(GUILD, board, reader, page)).to_send()
                        times.append((time.perf_counter() - wall, time.process_time() - cpu))
                    medians.append([1000 * median(column) for column in zip(*times, strict=True)])
                shown = [f"{wall:5.1f} ({cpu:4.1f})" for wall, cpu in (medians[0], map(max, *medians))]
                print(f"  {board:8} {first.total:8,} rows ", *shown, flush=True)
        finally:
            await db.close()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=int, nargs="*", default=[100_000, 1_000_000])
    for size in parser.parse_args().results:
        asyncio.run(measure(size))
