"""Many two-player tables played by DM at a steady pace, and what their players experience."""

import asyncio
import math
import random
import re
import time
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager
from functools import partial
from typing import NamedTuple

from tests.process.bot_process import BotProcess
from tests.process.loopback import LoopbackDiscord, Message
from tests.process.people import Party, Player, Tap, action, offered
from tests.process.waiting import until

# Four for the crib and six in the play: each player's last card plays itself.
TAPS_A_HAND = 10
QUICKEST_SECONDS = 0.3
SEATED_AT_ONCE = 20
QUIET_SECONDS = 2
# The crib's count, which only a finished hand has.
_SHOW = "crib** "
# Where a message begins to tell of a hand. It may tell of two.
_HAND = re.compile(r"### Hand (\d+) |\*\*Hand (\d+)'s show")
_GAME = re.compile(r"Game (\d+)")


class Sighting(NamedTuple):
    # When something happened, and the seconds until it was seen: infinity if it never was.
    at: float
    lag: float


class Table(Party):
    """A party that notes when each card and each finished hand is seen."""

    def __init__(self, discord: LoopbackDiscord) -> None:
        super().__init__(discord)
        self.cards_seen: list[Sighting] = []
        self.turns_seen: list[Sighting] = []
        self._unseen: list[Tap] = []
        self._last_tap: Tap | None = None
        # For each hand, when its show first appeared anywhere, and when in the channel.
        self._finished: dict[tuple[int, int], float] = {}
        self._recorded: dict[tuple[int, int], float] = {}
        self.channel.watchers.append(self._look)
        for player in self.players:
            player.on_tap = self._note
            player.dm.watchers.append(partial(self._look_at_hand, player))

    @property
    def hands_seen(self) -> list[Sighting]:
        return [Sighting(at, self._recorded.get(hand, math.inf) - at) for hand, at in self._finished.items()]

    @property
    def taps(self) -> list[Tap]:
        return [tap for player in self.players for tap in player.taps]

    @property
    def behind(self) -> bool:
        owed = self._finished and max(self._finished) not in self._recorded
        return bool(owed) or any(tap.accepted for tap in self._unseen)

    def _note(self, tap: Tap) -> None:
        self._last_tap = tap
        if action(tap.button) == "play":
            self._unseen.append(tap)

    def _look(self, message: Message) -> None:
        if message.only_for or not (told := _hands_in(message.text)):
            return
        for tap in list(self._unseen):
            if tap.button.label in told.get(tap.hand, ""):
                self._unseen.remove(tap)
                self.cards_seen.append(self._since_tap(tap))
            elif tap.hand < min(told) and tap.accepted:
                self._unseen.remove(tap)
                self.cards_seen.append(Sighting(tap.interaction.sent_at, math.inf))
        for hand in (hand for hand, text in told.items() if _SHOW in text):
            self._finished.setdefault(hand, self._recorded.setdefault(hand, self.discord.world.now()))

    def _look_at_hand(self, player: Player, message: Message) -> None:
        """A turn counts where the tapping player was told that it is the other's, who has a choice to make.

        A card that plays itself is left out, because the bot pauses before it on purpose.
        """
        if _SHOW in message.text:
            for hand in (hand for hand, text in _hands_in(message.text).items() if _SHOW in text):
                self._finished.setdefault(hand, self.discord.world.now())
        tap = self._last_tap
        if tap and tap.interaction.user is not player.user and offered(message, "play"):
            self._last_tap = None
            handed_over = "'s turn" in tap.interaction.text or not tap.interaction.text
            if handed_over and "plays itself" not in message.text:
                self.turns_seen.append(self._since_tap(tap))

    def _since_tap(self, tap: Tap) -> Sighting:
        return Sighting(tap.interaction.sent_at, self.discord.world.now() - tap.interaction.sent_at)


def _hands_in(text: str) -> dict[tuple[int, int], str]:
    """What a message says of each hand, by game and deal."""
    game, (_, *parts) = _GAME.search(text), _HAND.split(text)
    sections = zip(parts[::3], parts[1::3], parts[2::3], strict=True)
    return {(int(game[1]), int(deal or earlier)): said for deal, earlier, said in sections} if game else {}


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


async def quiet(discord: LoopbackDiscord) -> None:
    """Until the bot has stopped making calls."""
    calls = None
    while calls != (calls := discord.rest.calls.total()):  # noqa: ASYNC110
        await asyncio.sleep(QUIET_SECONDS)


@asynccontextmanager
async def playing(tables: Iterable[Table], seconds_a_tap: float) -> AsyncIterator[None]:
    async def play(table: Table) -> None:
        think = metronome(seconds_a_tap)
        await asyncio.gather(*(player.play(think) for player in table.players))

    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(play(table)) for table in tables]
        yield
        for task in tasks:
            task.cancel()


class Stretch:
    """A measured stretch of play. Its figures are whole once `settle` has returned."""

    def __init__(self, bot: BotProcess, tables: list[Table]) -> None:
        self._bot, self._tables, self._discord = bot, tables, tables[0].discord
        self.megabytes: list[float] = []

    async def last(self, seconds: float, until_then: Callable[[], object] = lambda: True) -> None:
        now, rest, uploads = self._discord.world.now, self._discord.rest, list[bool]()
        calls = rest.bot_token_calls
        rest.watchers.append(note := lambda call: uploads.append(bool(call.body.files)))
        self._from, cpu = now(), self._bot.cpu_seconds()
        while now() < self._from + seconds or not until_then():
            await asyncio.sleep(1)
            self.megabytes.append(self._bot.megabytes())
        self._to = now()
        self.seconds = self._to - self._from
        self.cpu = self._bot.cpu_seconds() - cpu
        rest.watchers.remove(note)
        self.calls, self._uploads = rest.bot_token_calls - calls, uploads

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
        return [tap for table in self._tables for tap in table.taps if self._within(tap.interaction.sent_at)]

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
        return self._lags(seen for table in self._tables for seen in table.cards_seen)

    @property
    def turn_lags(self) -> list[float]:
        return self._lags(seen for table in self._tables for seen in table.turns_seen)

    @property
    def hand_lags(self) -> list[float]:
        return self._lags(seen for table in self._tables for seen in table.hands_seen)

    @property
    def cpu_a_tap(self) -> float:
        return self.cpu / len(self.taps)

    @property
    def cost(self) -> str:
        calls, uploads = (count / len(self.taps) for count in (len(self._uploads), sum(self._uploads)))
        return f"{self.cpu_a_tap * 1000:.2f} ms of CPU, {calls:.2f} calls and {uploads:.2f} uploads"

    @property
    def pace(self) -> str:
        taps, accepted = len(self.taps), sum(tap.accepted for tap in self.taps)
        return (
            f"{taps / self.seconds:.0f} taps ({accepted / self.seconds:.0f} accepted) "
            f"and {self.calls / self.seconds:.0f} bot-token calls a second "
            f"for {self.seconds:.0f} s, on {self.cpu / self.seconds:.0%} of a core"
        )

    def _lags(self, sightings: Iterable[Sighting]) -> list[float]:
        return [seen.lag for seen in sightings if self._within(seen.at)]

    def _within(self, moment: float) -> bool:
        return self._from <= moment < self._to
