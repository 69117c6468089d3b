"""The open club's pairing: how long people wait at three sizes of club, and the cost of a long queue.

    python -m benchmarks.finding [waits] [queue]

Both run the real searches, pairing and tables on a database file, with no Discord.
"""

import asyncio
import heapq
import itertools
import random
import statistics
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from bot.finding.search import Outcome
from bot.players.people import Person
from bot.runtime.durations import DAY, HOUR, MINUTE
from bot.runtime.errors import Refused
from bot.services import Services
from bot.tables import seating
from bot.tables.notices import TableChanged
from bot.tables.setup import Pace
from db import blocks
from db.finding import searches

# Players a day, and how many days of them are counted.
SIZES = {10: 120, 100: 20, 5000: 1}
# Each member looks for a game about once in this many days.
DAYS_BETWEEN_VISITS = 7
# Hours from UTC, and each zone's share of the players.
ZONES = {-8: 15, -6: 20, -5: 25, 0: 25, 1: 5, 10: 10}
# How likely each hour of someone's own day is: none in the small hours, most in the evening.
HOURS = [1, 0, 0, 0, 0, 0, 1, 2, 2, 2, 2, 2, 3, 3, 2, 2, 3, 4, 5, 7, 8, 7, 4, 2]
# Of those who are asked to press Play.
ANSWERING = 0.7
GAME_SECONDS = {Pace.LIVE: 20 * MINUTE, Pace.RELAXED: 21 * DAY}
WAITING, NEWCOMERS = 10_000, 200


class Simulation:
    def __init__(self, services: Services, clock: list[float]) -> None:
        self.services, self.finding, self.clock = services, services.finding, clock
        self.chance = random.Random(1)
        self.ids = itertools.count(1)
        self.agenda = []
        self.asked = set()
        # No card is played here, so the tables need not be dealt.
        services.tables.service.drive = lambda table: None
        services.notices.subscribe(TableChanged, self.table_changed)

    def at(self, when, work):
        heapq.heappush(self.agenda, (when, next(self.ids), work))

    def table_changed(self, change):
        if change.before is None:
            finish = partial(
                self.services.tables.service.change, change.table.id, partial(seating.close, note="")
            )
            self.at(self.clock[0] + GAME_SECONDS[change.table.setup.pace], finish)

    async def visit(self, person, pace):
        if not await self.services.open_club.has(person.id):
            await self.finding.membership.join(person)
        try:
            await self.finding.searching.require_free(person.id, pace)
        except Refused:
            return
        await self.finding.searching.begin(person, pace, next(self.ids), (0, 0))

    async def ask(self):
        for search in await self.finding.searching.everyone():
            if search.asked and (question := (search.id, search.held_until)) not in self.asked:
                self.asked.add(question)
                if self.chance.random() < ANSWERING:
                    answer = partial(
                        self.finding.searching.answer, search.user_id, search.id, int(search.held_until), 0
                    )
                    self.at(self.clock[0] + self.chance.uniform(5, 90), answer)

    async def run(self, a_day, days):
        """One more day is run, so that the last searches have their whole day in which to be filled."""
        chance, start = self.chance, self.clock[0]
        zones = chance.choices([*ZONES], [*ZONES.values()], k=a_day * DAYS_BETWEEN_VISITS)
        for _ in range(a_day * days + min(a_day, 100)):
            member = chance.randrange(len(zones))
            hour = (chance.choices(range(24), HOURS)[0] - zones[member]) % 24 + chance.random()
            day = min(len(self.agenda) // a_day, days)
            person = Person(member + 1, f"Player {member}")
            self.at(start + day * DAY + hour * HOUR, partial(self.visit, person, chance.choice([*Pace])))
        while self.clock[0] < start + (days + 1) * DAY:
            look_at = self.clock[0] + await self.finding.pairing.run_due()
            await self.ask()
            if self.agenda and self.agenda[0][0] <= look_at:
                self.clock[0], _, work = heapq.heappop(self.agenda)
                await work()
            else:
                self.clock[0] = look_at
        return await self.services.db.fetch(
            "SELECT * FROM searches WHERE began_at < ?", (start + days * DAY,)
        )


async def waits(folder):
    print("players a day, pace, searches, filled within a day, median wait, and of those who came first")
    for a_day, days in SIZES.items():
        clock = [20_000.0 * DAY]
        services = await Services.open(folder / f"{a_day}.db", lambda clock=clock: clock[0], 0)
        rows = await Simulation(services, clock).run(a_day, days)
        await services.close()
        for pace in Pace:
            own = [row for row in rows if row["pace"] == pace]
            filled = [
                row
                for row in own
                if row["outcome"] == Outcome.PAIRED and row["ended_at"] - row["began_at"] <= DAY
            ]
            medians = (
                statistics.median((row["ended_at"] - row["began_at"]) / MINUTE for row in which)
                for which in (filled, [row for row in filled if row["waited"]])
            )
            shown = " ".join(f"{minutes:7.1f} min" for minutes in medians)
            print(f"{a_day:5} {pace:8} {len(own):5} {len(filled) / len(own):6.1%} {shown}", flush=True)


async def queue(folder):
    """Those who fit are paired at once, so this queue is made by hand. Ten newcomers fit nobody in it."""
    services = await Services.open(folder / "queue.db", time.time, 0)
    finding, now = services.finding, time.time()
    services.tables.service.drive = lambda table: None
    newcomers = [Person(WAITING + number, "Newcomer") for number in range(1, NEWCOMERS + 1)]
    async with services.db.transaction() as tx:
        for user_id in range(1, WAITING + 1):
            search = {
                "id": user_id,
                "user": user_id,
                "hash": await blocks.hash_of(tx, user_id),
                "rating": 1500,
            }
            times = {"now": now, "ends_at": now + DAY, "channel_id": 0, "note_id": 0}
            await searches.add(tx, search | times | {"pace": Pace.RELAXED})
        await tx.execute("UPDATE searches SET look_at = ends_at")
        for person in newcomers[:10]:
            await tx.execute(
                "INSERT INTO blocks (user_id, blocked, game_id, seat) SELECT id, ?, 0, 0 FROM searches",
                (await blocks.hash_of(tx, person.id),),
            )
    for name, people in (("blocked by all", newcomers[:10]), ("paired", newcomers[10:])):
        times = []
        for person in people:
            await finding.membership.join(person)
            began = time.perf_counter()
            await finding.searching.require_free(person.id, Pace.RELAXED)
            await finding.searching.begin(person, Pace.RELAXED, person.id, (0, 0))
            for pace in Pace:
                await finding.searching.queue(person.id, pace)
            times.append(1000 * (time.perf_counter() - began))
            await finding.searching.stop_all(person.id)
        print(f"a new search, {name}: median {statistics.median(times):.1f} ms, worst {max(times):.1f} ms")
    print(f"with {len(await finding.searching.everyone()):,} waiting, pairing sleeps for", end=" ")
    print(f"{await finding.pairing.run_due() / HOUR:.0f} hours")
    await services.close()


async def main():
    with tempfile.TemporaryDirectory() as folder:
        for part in (waits, queue):
            if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
                await part(Path(folder))


if __name__ == "__main__":
    asyncio.run(main())
