"""Large imports while a table plays on: `python -m benchmarks.club`.

Meanwhile a game makes one real move every 20 ms. It fails if any of those is delayed by more than 100 ms,
or if reading a file takes more than 5 s or 200 MB.
"""

import asyncio
import random
import tempfile
import threading
import time
from collections.abc import Awaitable, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date, timedelta
from itertools import product
from pathlib import Path
from statistics import median
from typing import TypeVar

import psutil

from bot.club.drafts import Draft
from bot.club.imports import StoredImport
from bot.club.planning import ImportPlan
from bot.club.ui.preview import preview_screen
from bot.club.wiring import Club
from bot.ops.memory import tune_interpreter
from bot.rules import apply
from bot.runtime.errors import Refused
from tests.club.saving import altered, workbook
from tests.harness.league import GUILD, League

T = TypeVar("T")

FIRST = ("Alice", "Bruno", "Chen", "Dorothy", "Emeka", "Frances", "Gustav", "Hilda", "Ivan", "Juanita")
LAST = ("Abbott", "Kowalski", "Nguyen", "O'Reilly", "Petersen", "Yamamoto")
ORGANISER = 999
MOST_DELAY_MS = 100


def rows(names: Sequence[str], nights: int, days_apart: int) -> list[list[object]]:
    chance = random.Random(1)
    found: list[list[object]] = [["Date", "Name", "GamePoints", "GamesWon", "Spread"]]
    for night, name in product(range(nights), names):
        won, day = chance.randint(1, 8), date(2027, 1, 10) - timedelta(days_apart * night)
        found.append([day, name, 2 * won + chance.randint(0, 1), won, chance.randint(-90, 90)])
    return found


def as_csv(cards: list[list[object]]) -> bytes:
    return "\n".join(",".join(map(str, row)) for row in cards).encode()


class Beside:
    """Times a piece of work, and the moves that are made while it runs."""

    def __init__(self, league: League) -> None:
        self._league = league
        self._waits: list[float] = []
        self.worst = self.slowest_read = 0.0
        self.most_bytes = 0

    def watch_memory(self) -> None:
        """Of the processes that read files. It runs in a thread, for as long as the benchmark."""
        while True:
            time.sleep(0.02)
            with suppress(psutil.Error):
                for child in psutil.Process().children():
                    if "bot.runtime.confined" in child.cmdline():
                        self.most_bytes = max(self.most_bytes, child.memory_info().rss)

    async def play(self) -> None:
        league = self._league
        while True:
            table = await league.game(1, 2, stop=lambda _: True)
            while table.game.result is None:
                due = time.perf_counter() + 0.02
                await asyncio.sleep(0.02)
                table = await league.services.tables.service.change(
                    table.id, lambda live: replace(live, game=apply(live.game, league._move(live)))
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
            self.worst = max(self.worst, worst)
            self.slowest_read = max(self.slowest_read, seconds if name.endswith("read") else 0)
            print(f"{name:36} {seconds:5.2f} s | a move: {usual:3.0f} ms, at worst {worst:4.0f}")


async def preview(club: Club, draft: Draft) -> ImportPlan:
    plan = await club.imports.plan(draft)
    await asyncio.to_thread(preview_screen, plan, admin=True)
    return plan


async def import_twice(league: League, beside: Beside, name: str, data: bytes) -> None:
    club = league.services.club
    draft = await beside.timed(f"{name}: read", club.drafts.begin(GUILD, ORGANISER, data))
    plan = await beside.timed(f"{name}: preview", preview(club, draft))
    stored = await beside.timed(f"{name}: confirm", club.imports.store(draft, plan.mark, as_admin=True))
    assert isinstance(stored, StoredImport)
    assert stored.cards == len(draft.reading.lines) >= 10_000
    again = await club.drafts.begin(GUILD, ORGANISER, data)
    assert not (await beside.timed(f"{name}: preview again", preview(club, again))).changed
    await beside.timed(f"{name}: the table", club.seasons.get(GUILD))
    await beside.timed(f"{name}: take back", club.imports.take_back(GUILD, stored.id, as_admin=True))


def extreme_files(names: Sequence[str]) -> dict[str, bytes]:
    """The largest that the limits allow, and small ones that unpack to far more."""
    small, most = workbook({"Cards": rows(names, 1, 1)}), [[*row, *row] for row in rows(names, 833, 7)]
    most[0][5:] = "ABCDE"

    def swollen(tag: bytes, filling: bytes, part: str = "sheet1.xml") -> bytes:
        return altered(small, lambda xml: xml.replace(tag, filling + tag, 1), part)

    return {
        "largest workbook: read": workbook({"Cards": most}),
        "largest CSV: read": as_csv(most),
        "1.9 million styles: read": swollen(b"</cellXfs>", b"<xf/>" * 1_900_000, "styles.xml"),
        "one very wide row: read": swollen(b"</row>", b"<c><v>1</v></c>" * 3_000_000),
        "200 MB of spaces: read": swollen(b"</row>", b" " * 200 * 2**20),
        "100 million tags: read": swollen(b"<sheetData>", b"<a/>" * 100_000_000),
    }


async def main(folder: Path) -> bool:
    sixty = [f"{first} {last}" for first, last in product(FIRST, LAST)]
    files = {
        "480 players": as_csv(rows([f"{name} {number}" for name in sixty for number in range(8)], 21, 5)),
        "ten seasons": workbook({"Cards": rows(sixty, 170, 21)}),
        "10,000 dates": as_csv(
            [
                [day, *row] if at == 0 else [day, "Jo Doe", 13, 6, 44]
                for at, (day, *row) in enumerate(rows(["Jo"], 10_000, 1))
            ]
        ),
    }
    extremes = extreme_files(sixty)
    league = League()
    await league.open(folder / "club.db")
    tune_interpreter()
    beside = Beside(league)
    threading.Thread(target=beside.watch_memory, daemon=True).start()
    playing = asyncio.create_task(beside.play())
    await beside.timed("nothing", asyncio.sleep(1))
    for name, data in files.items():
        await import_twice(league, beside, name, data)
    for name, data in extremes.items():
        try:
            await beside.timed(name, league.services.club.drafts.begin(GUILD, ORGANISER, data))
        except Refused as refusal:
            print(f"  {refusal}")
    print(f"The largest reading process took {beside.most_bytes / 2**20:.0f} MB.")
    playing.cancel()
    await league.services.close()
    return beside.worst <= MOST_DELAY_MS and beside.slowest_read <= 5 and beside.most_bytes <= 200 * 2**20


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        raise SystemExit(not asyncio.run(main(Path(scratch))))
