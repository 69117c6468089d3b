"""The time for a leaderboard page on one very large server: `python -m benchmarks.leaderboards`.

Each board is filled as that many results would fill it at worst, with a new player for every ten results and
a new partnership for every two. A page is timed from the request to the components that are sent.

With `--recount`, the first game of a season of that many results is voided instead.
Meanwhile a stand-in for a move, one small write, is timed every 20 ms.
"""

import argparse
import asyncio
import random
import tempfile
import time
from dataclasses import replace
from pathlib import Path
from statistics import median, quantiles

from bot.daily.calendar import Calendar
from bot.players.people import Person
from bot.rules import Rules
from bot.services import Services
from bot.standings import entries
from bot.standings.boards import listing_at
from bot.standings.entries import Board, Entry
from bot.standings.result import reported, to_row
from bot.standings.service import Boards
from bot.standings.ui.boards import board_screen
from db import Database, players
from db.standings import correction_log
from db.standings import results as result_rows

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
        case Board.CLUB:
            return entries.ClubSeason(round(chance.expovariate(1 / 30)), 9, chance.randint(4, 19), 6, 44)
        case Board.DISCARD:
            return entries.Throws(chance.randint(0, 19), 19, round(chance.expovariate(1 / 800)))
    return entries.Streak(1 + round(chance.expovariate(1 / 4)), 30, 1)


async def _fill(db: Database, days: Calendar, results: int) -> int:
    chance, people, today = random.Random(1), results // 10, await days.today(GUILD)
    async with db.transaction() as tx:
        for user_id in range(1, people + 1):
            await players.add_account(tx, GUILD, user_id, f"Player {user_id}")
        for board in Board:
            listing = listing_at(GUILD, board, 1, today)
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
            service, people = Boards(db, days, time.time), await _fill(db, days, results)
            print(f"{results:,} results: median ms (of CPU) for the first page and the slowest of nine")
            for board in Board:
                first = (await service.leaderboard(GUILD, board, people)).page
                medians = []
                for page in (eighth * (first.pages - 1) // 8 for eighth in range(9)):
                    times = []
                    for reader in random.Random(page).sample(range(1, people + 1), REPEATS):
                        wall, cpu = time.perf_counter(), time.process_time()
                        board_screen(await service.leaderboard(GUILD, board, reader, page)).body(
                            editing=False
                        ).parameters()
                        times.append((time.perf_counter() - wall, time.process_time() - cpu))
                    medians.append([1000 * median(column) for column in zip(*times, strict=True)])
                shown = [f"{wall:5.1f} ({cpu:4.1f})" for wall, cpu in (medians[0], map(max, *medians))]
                print(f"  {board:8} {first.total:8,} rows ", *shown, flush=True)
        finally:
            await db.close()


async def _fill_results(services: Services, results: int) -> None:
    chance, people = random.Random(1), [Person(one, f"Player {one}") for one in range(1, results // 100 + 3)]
    async with services.db.transaction() as tx:
        for position in range(1, results // 2 + 1):
            result = reported(
                GUILD, Rules(), chance.sample(people, 2), (121, chance.randint(70, 120)), position
            )
            game_id = await result_rows.take_game_number(tx, GUILD, "", "", position)
            result = replace(result, game_id=game_id, season=1, position=position)
            await asyncio.gather(
                *(result_rows.insert(tx, to_row(result, one, None)) for one in result.players)
            )
        await correction_log.want_recount(tx, GUILD, 1)
    await services.standings.recounts.run_due()


async def _time_writes(services: Services, until: asyncio.Task[None]) -> str:
    walls, cpus = [], []
    while not until.done():
        due = time.perf_counter() + 0.02
        await asyncio.sleep(0.02)
        cpu = time.process_time()
        await services.preferences.remember("move", str(due))
        walls.append(1000 * (time.perf_counter() - due))
        cpus.append(1000 * (time.process_time() - cpu))

    def spread(times: list[float]) -> str:
        p99 = quantiles(times, n=100, method="inclusive")[-1]
        return f"median {median(times):.1f}, p99 {p99:.1f}, most {max(times):.1f}"

    return f"{len(walls)} timed; ms late: {spread(walls)}; ms of CPU while it was saved: {spread(cpus)}"


async def measure_recount(results: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        services = await Services.open(Path(folder) / "cribbage.db", time.time, 0)
        try:
            await _fill_results(services, results)
            print(f"{results:,} results")
            print("  a move at rest:", await _time_writes(services, asyncio.create_task(asyncio.sleep(5))))
            wall, cpu = time.perf_counter(), time.process_time()
            await services.events.corrections.void_game(GUILD, 1, Person(1, "Admin"))
            during = await _time_writes(services, asyncio.create_task(services.standings.recounts.run_due()))
            print("  a move during the recount:", during)
            print(
                f"  the recount: {time.perf_counter() - wall:.1f} s, {time.process_time() - cpu:.1f} of CPU"
            )
        finally:
            await services.close()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=int, nargs="*", default=[100_000, 1_000_000])
    parser.add_argument("--recount", action="store_true")
    arguments = parser.parse_args()
    for size in arguments.results:
        asyncio.run((measure_recount if arguments.recount else measure)(size))
