"""Many two-player tables played by DM at a steady pace, and what their players experience."""

import asyncio
import random
import time
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager
from typing import NamedTuple

from tests.process.bot_process import BotProcess
from tests.process.loopback import LoopbackDiscord, Message
from tests.process.people import Party, Tap, action, hand_of
from tests.process.waiting import until

# Four for the crib and six in the play: each player's last card plays itself.
TAPS_A_HAND = 10
QUICKEST_SECONDS = 0.3
SEATED_AT_ONCE = 20


class Sighting(NamedTuple):
    tap: Tap
    # Seconds from the tap until the channel showed its card.
    lag: float


class Table(Party):
    """A party that notes when the channel shows each card."""

    def __init__(self, discord: LoopbackDiscord) -> None:
        super().__init__(discord)
        self.sightings: list[Sighting] = []
        self._unseen: list[Tap] = []
        self.channel.watchers.append(self._look)
        for player in self.players:
            player.on_tap = self._note

    @property
    def taps(self) -> list[Tap]:
        return [tap for player in self.players for tap in player.taps]

    @property
    def behind(self) -> bool:
        return any(tap.accepted for tap in self._unseen)

    def _note(self, tap: Tap) -> None:
        if action(tap.button) == "play":
            self._unseen.append(tap)

    def _look(self, message: Message) -> None:
        if self._unseen and (at := hand_of(text := message.text)):
            for tap in [tap for tap in self._unseen if tap.hand == at and tap.button.label in text]:
                self._unseen.remove(tap)
                self.sightings.append(Sighting(tap, self.discord.world.now() - tap.interaction.sent_at))


def metronome(seconds: float) -> Callable[[], float]:
    """Thinking times for one table that average a tap every so many seconds, whatever the bot's pauses."""
    due = time.monotonic() - random.uniform(0, seconds)

    def think() -> float:
        nonlocal due
        due += seconds
        return max(due - time.monotonic(), QUICKEST_SECONDS)

    return think


async def seat(tables: Iterable[Table], most_taps: int) -> None:
    """Start each game and hurry it some way in, so that the tables are not all at the same point."""
    room = asyncio.Semaphore(SEATED_AT_ONCE)

    async def begin(table: Table) -> None:
        taps = random.randrange(most_taps)
        async with room:
            await table.start()
            await table.play(lambda: len(table.taps) >= taps and all(player.hand for player in table.players))

    await asyncio.gather(*map(begin, tables))


@asynccontextmanager
async def playing(
    tables: Iterable[Table], seconds_a_tap: float, *, arrive_over: float = 0
) -> AsyncIterator[None]:
    """With `arrive_over`, the games are started too, evenly over that many seconds."""

    async def play(table: Table, wait: float) -> None:
        if arrive_over:
            await asyncio.sleep(wait)
            await table.start()
        think = metronome(seconds_a_tap)
        await asyncio.gather(*(player.play(think) for player in table.players))

    tables = list(tables)
    async with asyncio.TaskGroup() as group:
        tasks = [
            group.create_task(play(table, arrive_over * n / len(tables))) for n, table in enumerate(tables)
        ]
        yield
        for task in tasks:
            task.cancel()


class Stretch:
    """A measured stretch of play. Its figures are whole once `settle` has returned."""

    def __init__(self, bot: BotProcess, tables: list[Table]) -> None:
        self._bot, self._tables, self._discord = bot, tables, tables[0].discord
        self.megabytes: list[float] = []

    async def last(self, seconds: float, until_then: Callable[[], object] = lambda: True) -> None:
        now, calls = self._discord.world.now, self._discord.rest.bot_token_calls
        self._from, cpu = now(), self._bot.cpu_seconds()
        while now() < self._from + seconds or not until_then():
            await asyncio.sleep(1)
            self.megabytes.append(self._bot.megabytes())
        self._to = now()
        self.seconds = self._to - self._from
        self.cpu = self._bot.cpu_seconds() - cpu
        self.calls = self._discord.rest.bot_token_calls - calls

    async def answered(self) -> None:
        await asyncio.gather(
            *(tap.interaction.answered() for tap in self.taps if not tap.interaction.attempted)
        )

    async def settle(self, patience: float = 90) -> None:
        await self.answered()
        for table in self._tables:
            await until(lambda table=table: not table.behind, "the channels to catch up", patience)

    @property
    def taps(self) -> list[Tap]:
        return [tap for table in self._tables for tap in table.taps if self._within(tap)]

    @property
    def answers(self) -> list[float]:
        return [tap.interaction.took for tap in self.taps if tap.interaction.took is not None]

    @property
    def shown(self) -> list[float]:
        """Seconds until each tap's result was on the player's screen. A deferral shows nothing."""
        return [tap.interaction.shown for tap in self.taps if tap.interaction.shown is not None]

    @property
    def unanswered(self) -> int:
        return len(self.taps) - len(self.answers)

    @property
    def lags(self) -> list[float]:
        return [seen.lag for table in self._tables for seen in table.sightings if self._within(seen.tap)]

    @property
    def pace(self) -> str:
        taps, accepted = len(self.taps), sum(tap.accepted for tap in self.taps)
        return (
            f"{taps / self.seconds:.0f} taps ({accepted / self.seconds:.0f} accepted) "
            f"and {self.calls / self.seconds:.0f} bot-token calls a second "
            f"for {self.seconds:.0f} s, on {self.cpu / self.seconds:.0%} of a core"
        )

    def _within(self, tap: Tap) -> bool:
        return self._from <= tap.interaction.sent_at < self._to
