"""Killing the bot at chosen and random moments while people play, and checking what each kill left."""

import asyncio
import random
import signal
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from enum import StrEnum
from functools import partial

from tests.process.audit import audit, audit_dailies, query
from tests.process.bot_process import BotProcess
from tests.process.loopback import Failure, Fault, Kind, LoopbackDiscord
from tests.process.people import Party, Solver
from tests.process.waiting import until

# How many people, and what they start.
FORMATS: tuple[tuple[int, dict[str, str | int]], ...] = (
    (1, {"computer": "medium"}),
    (2, {}),
    (1, {"players": 3, "computer": "easy"}),
    (4, {"players": 4, "teams": True}),
)


class Point(StrEnum):
    RANDOM = "a random instant"
    BEFORE_A_CALL = "a call that Discord has not yet acted on"
    AFTER_A_CALL = "a call that Discord has acted on but not answered"
    POST = "a new message whose id the bot never learns"
    COMPUTER = "a computer's turn"
    WIN = "a winning move, saved but not yet shown"
    DAILY_END = "a daily's last card, saved but not yet shown"


class _Except:
    def __init__(self, ids: set[int]) -> None:
        self._ids = ids

    def __contains__(self, one: object) -> bool:
        return one not in self._ids


class Killings:
    def __init__(self, discord: LoopbackDiscord, bot: BotProcess, think: Callable[[], float]) -> None:
        self._discord, self._bot, self._think = discord, bot, think
        self.parties: list[Party] = []
        self.solvers: list[Solver] = []
        self.points: Counter[Point] = Counter()
        self._audited: set[Party] = set()
        self._closing = False

    @asynccontextmanager
    async def playing(self, formats: tuple[tuple[int, dict[str, str | int]], ...]) -> AsyncIterator[None]:
        """Keep a table of each format and the daily going. On the way out, play them all to the end."""
        async with asyncio.TaskGroup() as group:
            for people, options in formats:
                group.create_task(self._keep_a_table(people, options))
            group.create_task(self._keep_the_daily())
            yield
            self._closing = True
        assert all(party.finished for party in self.parties)

    async def kill_at(self, point: Point) -> None:
        """Kill the bot, audit the file as it was left, and start the bot again."""
        if point is Point.RANDOM:
            await asyncio.sleep(random.uniform(0, 3))
        else:
            self._discord.rest.faults.append(trap := self._trap(point))
            await until(lambda: trap.struck, point)
            self._discord.rest.faults.remove(trap)
        await self._bot.kill()
        self.points[point] += 1
        self.audit()
        await self._bot.start()

    def audit(self, *, everything: bool = False) -> int:
        """Games that an earlier audit saw finished are left out, unless `everything` is asked for."""
        parties = [party for party in self.parties if everything or party not in self._audited]
        self._audited.update(party for party in parties if party.finished)
        return audit(self._bot.database, parties) + audit_dailies(self._bot.database, self.solvers)

    def _trap(self, point: Point) -> Fault:
        kind, failure, saying, most_passed = {
            Point.BEFORE_A_CALL: (None, Failure.DROPPED, "", 60),
            Point.AFTER_A_CALL: (None, Failure.ANSWER_DROPPED, "", 60),
            Point.POST: (Kind.SEND, Failure.ANSWER_DROPPED, "", 3),
            Point.COMPUTER: (Kind.CALLBACK, Failure.ANSWER_DROPPED, " Bot's turn", 3),
            Point.WIN: (None, Failure.DROPPED, "🏆", 0),
            Point.DAILY_END: (Kind.CALLBACK, Failure.DROPPED, "The starter is", 0),
        }[point]
        return Fault(
            kind,
            failure,
            _Except(self._done_with()),
            after=random.randint(0, most_passed),
            saying=saying,
            then=self._kill,
        )

    def _done_with(self) -> set[int]:
        """A game that is already over is drawn again after a restart, and that is not its winning move."""
        over = {
            row[0]
            for row in query(self._bot.database, "SELECT guild_id FROM games WHERE status = 'finished'")
        }
        return {one for party in self.parties if party.guild.id in over for one in party.ids}

    def _kill(self) -> None:
        self._bot.send_signal(signal.SIGKILL)

    async def _keep_a_table(self, people: int, options: dict[str, str | int]) -> None:
        while not self._closing:
            self.parties.append(party := Party(self._discord, people))
            await party.start(target=61, **options)
            await party.play(think=partial(self._talk_and_think, party))

    def _talk_and_think(self, party: Party) -> float:
        """About one hand in three then moves its table."""
        if random.random() < 0.04:
            party.talk()
        return self._think()

    async def _keep_the_daily(self) -> None:
        channel = self._discord.add_guild().channels[0]
        while not self._closing:
            self.solvers.append(solver := Solver(self._discord, channel))
            await solver.play(self._think)
