"""Ten seasons of 60 players, imported while a table plays on: `python -m benchmarks.club`.

Each season has 36 nights, so there are 21,600 cards. Meanwhile a game makes one real move every 20 ms.
"""

import asyncio
import random
import tempfile
import time
from collections.abc import Awaitable
from contextlib import suppress
from dataclasses import replace
from datetime import date, timedelta
from itertools import product
from pathlib import Path
from statistics import median
from typing import TypeVar

from bot.club.imports import Import
from bot.rules import apply
from bot.runtime.errors import Refused
from tests.club.saving import altered, workbook
from tests.harness.league import GUILD, League

T = TypeVar("T")

FIRST = ("Alice", "Bruno", "Chen", "Dorothy", "Emeka", "Frances", "Gustav", "Hilda", "Ivan", "Juanita")
LAST = ("Abbott", "Kowalski", "Nguyen", "O'Reilly", "Petersen", "Yamamoto")
ORGANISER = 999


def rows() -> list[list[object]]:
    chance = random.Random(1)
    found: list[list[object]] = [["Date", "Name", "GamePoints", "GamesWon", "Spread"]]
    for year, week, first, last in product(range(2016, 2026), range(36), FIRST, LAST):
        won, day = chance.randint(1, 9), date(year, 9, 5) + timedelta(weeks=week)
        found.append([day, f"{first} {last}", 2 * won + chance.randint(0, 1), won, chance.randint(-90, 90)])
    return found


class Beside:
    """Times a piece of work, and the moves that are made while it runs."""

    def __init__(self, league: League) -> None:
        self._league = league
        self._waits: list[float] = []

    async def play(self) -> None:
        league = self._league
        while True:
            table = await league.game(1, 2, stop=lambda _: True)
            while table.game.result is None:
                due = time.perf_counter() + 0.02
                await asyncio.sleep(0.02)
                table = await league.services.tables.service.change(
                    table.id, lambda one: replace(one, game=apply(one.game, league._move(one)))
                )
                self._waits.append(time.perf_counter() - due)

    async def timed(self, name: str, work: Awaitable[T]) -> T:
        self._waits.clear()
        began = time.perf_counter()
        try:
            return await work
        finally:
            seconds = time.perf_counter() - began
            await asyncio.sleep(0.1)
            usual, worst = (1000 * figure(self._waits) for figure in (median, max))
            print(f"{name:28} {seconds:5.2f} s | a move: {usual:3.0f} ms, at worst {worst:4.0f}")


async def main(folder: Path) -> None:
    cards = rows()
    text, book = "\n".join(",".join(map(str, row)) for row in cards).encode(), workbook({"Cards": cards})
    padded = altered(workbook({"Cards": cards[:2]}), lambda xml: xml + b" " * 200 * 2**20)
    del cards
    league = League()
    await league.open(folder / "club.db")
    club, beside = league.services.club, Beside(league)
    playing = asyncio.create_task(beside.play())
    await beside.timed("nothing", asyncio.sleep(1))
    draft = await beside.timed("read the CSV", club.imports.begin(GUILD, ORGANISER, text))
    plan = await beside.timed("preview", club.imports.plan(draft))
    stored = await beside.timed("confirm", club.imports.store(draft, plan.mark, as_admin=True))
    assert isinstance(stored, Import)
    assert (stored.cards, len(stored.seasons)) == (21_600, 10)
    draft = await beside.timed("read the workbook", club.imports.begin(GUILD, ORGANISER, book))
    assert not (await beside.timed("preview it again", club.imports.plan(draft))).changed
    await beside.timed("a season's table", club.seasons.get(GUILD))
    await beside.timed("take back", club.imports.take_back(GUILD, stored.id, as_admin=True))
    draft.together = True
    plan = await club.imports.plan(draft)
    await beside.timed("confirm all in one season", club.imports.store(draft, plan.mark, as_admin=True))
    with suppress(Refused):
        await beside.timed("refuse a 200 MB workbook", club.imports.begin(GUILD, ORGANISER, padded))
    playing.cancel()
    await league.services.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(main(Path(scratch)))
