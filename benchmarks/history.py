"""How long a page of someone's finished games takes, with ten games stored and with 10,000.

    python -m benchmarks.history

The rare opponent was met only once, in the oldest game, so that filter reads through all of the person's
results. A game with a computer is not timed: it is replayed for its score, however many are stored.
"""

import asyncio
import statistics
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from bot.rules import Rules
from bot.services import Services
from bot.tables.history import Against
from bot.tables.model import Seat, Status, Table
from bot.tables.setup import Setup
from bot.tables.ui.history import A_PAGE
from db import Transaction, players
from db.standings import results
from tests.rules.playing import positions

PERSON, USUAL, RARE = 1, 2, 3
# The newest games are whole. Older ones, which no timed page shows, are rows of `games` and `results` alone.
WHOLE_GAMES = 10
TRIES = 21


async def add_results(tx: Transaction, game_id: int, opponent: int, ended_at: float) -> None:
    rows = [await players.add_account(tx, 1, user_id, "Player") for user_id in (PERSON, opponent)]
    await tx.executemany(
        """INSERT INTO results (game_id, seat, side, player_id, ended_at, guild_id, season, position, source,
                                players, partners, target, variant, pool, ratable, rated, ending, score,
                                verdict, unpaid, skunks, skunked, figures)
           VALUES (?1, ?2, ?2, ?3, ?4, 1, 1, ?1, 'played', 2, 0, 121, 'standard', 'standard', 1, 1,
                   'pegged-out', 121, 'win', 0, 0, 0, '{}')""",
        [(game_id, seat, player_id, ended_at) for seat, player_id in enumerate(rows)],
    )


async def fill(services: Services, games: int) -> None:
    for number in range(WHOLE_GAMES):
        *_, game = positions(Rules(), number)
        opponent = USUAL if number else RARE
        seats = (Seat("Ann", PERSON), Seat("Bob", opponent))
        table = Table(0, 1, 1, Setup(game.rules), seats, game, "", "", 0, Status.FINISHED)
        table = await services.tables.store.insert(replace(table, version=1))
        async with services.db.transaction() as tx:
            await add_results(tx, table.id, opponent, number and games + number)
    async with services.db.transaction() as tx:
        for number in range(games - WHOLE_GAMES):
            game_id = await results.take_game_number(tx, 1, "{}", "", 0)
            await add_results(tx, game_id, USUAL, number + 1)


async def milliseconds(services: Services, against: Against) -> float:
    times = []
    for _ in range(TRIES):
        services.tables.service.evict()
        start = time.process_time()
        page, _more = await services.tables.history.page(PERSON, against, 0, A_PAGE)
        times.append(time.process_time() - start)
        assert all(game.scores for game in page)
    return 1000 * statistics.median(times)


async def main() -> None:
    print(f"Milliseconds of CPU, the median of {TRIES}\n games     all  usual opponent  rare opponent")
    for games in (10, 10_000):
        with tempfile.TemporaryDirectory() as folder:
            services = await Services.open(Path(folder) / "cribbage.db", time.time, 0)
            try:
                await fill(services, games)
                every, usual, rare = [
                    await milliseconds(services, Against(one)) for one in (None, USUAL, RARE)
                ]
            finally:
                await services.close()
        print(f"{games:6} {every:7.1f} {usual:15.1f} {rare:14.1f}")


if __name__ == "__main__":
    asyncio.run(main())
