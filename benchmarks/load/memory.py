"""The memory of the bot and its workers over many finished games, and then at rest.

    python -m benchmarks.load.memory --against ../another-checkout

Half the tables are two people, and half are one person against the expert in each format in turn. One game
in ten is reviewed by hand. Near the end, an organiser imports a workbook of three seasons.

Memory is the sum of the resident sizes of all the bot's processes. The cap is not enforced by the system: the
sum is read every 20 ms. Exits with status 1 on a missed target.
"""

import argparse
import asyncio
import itertools
import sys
import tempfile
import threading
import time
from collections.abc import AsyncIterator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

from benchmarks.club import FIRST, LAST, rows
from benchmarks.load.figures import Figure, report
from tests.club.saving import workbook
from tests.process.audit import query
from tests.process.bot_process import BotProcess
from tests.process.loopback import File, LoopbackDiscord
from tests.process.people import Party, offered
from tests.process.waiting import until

Options = dict[str, str | int]

TABLES = 40
REVIEW_EVERY = 10
STRETCHES = 5
WORKER_ENDS_MINUTES = 2.5
LOOK_SECONDS = 0.02
IMPORTED_NIGHTS = 108
AFTER_ONE, IN_PLAY, WITH_IMPORT = (
    "after one game and its review",
    "the most in play",
    "the most with an import",
)
MOST_MEGABYTES = {AFTER_ONE: 150, IN_PLAY: 200, WITH_IMPORT: 256}
FORMATS: tuple[Options, ...] = (
    {},
    {"players": 3},
    {"players": 4, "teams": True},
    {"players": 4, "teams": False},
    {"variant": "five-card", "target": 61},
    {"variant": "lowball"},
    {"variant": "captains", "target": 121},
)
HERE = Path(__file__).parents[2]


class Club:
    """Parties that play one game after another, until enough have been finished."""

    def __init__(self, discord: LoopbackDiscord, games: int, target: int) -> None:
        self.finished = 0
        self._numbers, self._target = iter(range(games)), target
        self._formats = itertools.cycle(FORMATS)
        self._parties = [Party(discord, 1 + number % 2) for number in range(TABLES)]

    async def play(self) -> None:
        await asyncio.gather(*(self._play(party, self._numbers) for party in self._parties))

    async def _play(self, party: Party, numbers: Iterator[int]) -> None:
        for number in numbers:
            options: Options = {"target": self._target}
            if len(party.players) == 1:
                options |= {"computer": "expert", **next(self._formats)}
            await party.start(**options)
            await party.play()
            if number % REVIEW_EVERY == 0:
                await party.ask("cribbage review")
            self.finished += 1


class Peaks:
    """The most memory that was seen in each stretch of the games, and apart from those, during the import."""

    def __init__(self, bot: BotProcess, club: Club, games: int) -> None:
        self.by_stretch, self.with_import = [0.0] * STRETCHES, 0.0
        self.importing = False
        self._bot, self._club, self._games = bot, club, games

    @contextmanager
    def watching(self) -> Iterator[None]:
        """In a thread, because the simulated people keep the event loop busy."""
        stop = threading.Event()
        with ThreadPoolExecutor(1) as thread:
            watch = thread.submit(self._watch, stop)
            try:
                yield
            finally:
                stop.set()
                watch.result()

    def _watch(self, stop: threading.Event) -> None:
        while not stop.wait(LOOK_SECONDS):
            megabytes = self._bot.megabytes()
            if self.importing:
                self.with_import = max(self.with_import, megabytes)
            else:
                stretch = min(self._club.finished * STRETCHES // self._games, STRETCHES - 1)
                self.by_stretch[stretch] = max(self.by_stretch[stretch], megabytes)


async def import_cards(organiser: Party, file: File) -> None:
    """Send the file, and confirm its preview."""
    person = organiser.players[0]
    sent = organiser.discord.command(person.user, organiser.channel, "cribbage-club cards", file=file)
    (confirm,) = await until(lambda: offered(sent.original, "club-store"), lambda: f"a preview: {sent.text}")
    assert sent.original
    stored = person.press(sent.original, confirm).interaction
    await until(lambda: any("Cards stored" in text for _, text in stored.written), "the cards to be stored")


async def measure(
    checkout: Path, folder: Path, args: argparse.Namespace, megabytes: dict[str, float]
) -> AsyncIterator[Figure]:
    """It puts in `megabytes` the figures that two checkouts are compared by."""
    cards = rows([f"{first} {last}" for first, last in itertools.product(FIRST, LAST)], IMPORTED_NIGHTS, 10)
    file, began = File("cards.xlsx", workbook({"Cards": cards})), time.monotonic()
    async with LoopbackDiscord() as discord:
        club, organiser = Club(discord, args.games, args.target), Party(discord, 1)
        async with BotProcess(discord, folder, checkout=checkout) as bot:
            await bot.ready()
            yield Figure("at the start", _shares(bot))
            first = Party(discord, 1)
            await first.start(computer="expert")
            await first.play()
            await first.ask("cribbage review")
            megabytes[AFTER_ONE] = bot.megabytes()
            peaks, playing = Peaks(bot, club, args.games), asyncio.create_task(club.play())
            with peaks.watching():
                while club.finished < 0.9 * args.games and not playing.done():
                    await asyncio.wait([playing], timeout=0.5)
                peaks.importing = True
                await import_cards(organiser, file)
                peaks.importing = False
                await playing
            took = (
                f"{time.monotonic() - began:.0f} s, and {bot.cpu_seconds():.0f} s of the bot's processor time"
            )
            yield Figure("load", f"{club.finished} games to {args.target} in {took}")
            yield Figure("after the last game", _shares(bot))
            yield Figure("import", f"{len(cards) - 1:,} cards in a workbook of {len(file.data) // 1000} kB")
            most = peaks.by_stretch
            megabytes[IN_PLAY], megabytes[WITH_IMPORT] = max(most), peaks.with_import
            by_stretch = f"{', '.join(f'{peak:.0f}' for peak in most)} MB"
            yield Figure("most in each fifth", by_stretch, "level", most[-1] < 1.03 * most[-3])
            if args.rest:
                async for figure in _at_rest(bot, args.rest):
                    yield figure
    stand_ins = sum("medium moves for it" in line for line in bot.log)
    yield Figure("moves that medium made for the expert", str(stand_ins))
    yield Figure("errors logged", str(len(bot.errors)), "none", not bot.errors)


async def _at_rest(bot: BotProcess, minutes: float) -> AsyncIterator[Figure]:
    """Games end here far faster than people finish them, so the reviews may outlast the rest."""
    await asyncio.sleep(60 * (minutes - WORKER_ENDS_MINUTES))
    behind = _unreviewed(bot)
    await asyncio.sleep(60 * WORKER_ENDS_MINUTES)
    yield Figure(f"{minutes:g} minutes after the last game", _shares(bot), "100 MB", bot.megabytes() <= 100)
    if behind:
        yield Figure("games still to review", str(_unreviewed(bot)))
        while _unreviewed(bot):  # noqa: ASYNC110
            await asyncio.sleep(5)
        await asyncio.sleep(60 * WORKER_ENDS_MINUTES)
        yield Figure("once they are reviewed", _shares(bot), "100 MB", bot.megabytes() <= 100)


def _unreviewed(bot: BotProcess) -> int:
    has_reviews = query(bot.database, "SELECT 1 FROM sqlite_master WHERE name = 'reviews_due'")
    return len(query(bot.database, "SELECT 1 FROM reviews_due")) if has_reviews else 0


def _shares(bot: BotProcess) -> str:
    own, total = bot.system.memory_info().rss / 1e6, bot.megabytes()
    return f"{total:.0f} MB, of which the bot has {own:.0f}"


async def compare(args: argparse.Namespace) -> AsyncIterator[Figure]:
    ours, theirs = dict[str, float](), dict[str, float]()
    with tempfile.TemporaryDirectory(prefix="cribbage-memory-") as folder:
        async for figure in measure(HERE, Path(folder, "ours"), args, ours):
            yield figure
        if args.against:
            async for figure in measure(args.against.resolve(), Path(folder, "theirs"), args, theirs):
                yield Figure(f"{args.against.name}, {figure.measure}", figure.value)
    for name, own in ours.items():
        against = f", against {theirs[name]:.0f}" if theirs else ""
        yield Figure(
            name, f"{own:.1f} MB{against}", f"{MOST_MEGABYTES[name]} MB", own <= MOST_MEGABYTES[name]
        )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--against", type=Path, metavar="CHECKOUT", help="measure this one too, afterwards")
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--target", type=int, choices=(121, 61), default=121)
    parser.add_argument("--rest", type=float, default=10, metavar="MINUTES", help="3 or more, or 0 for none")
    args = parser.parse_args()
    if args.against and not (args.against / "bot").is_dir():
        parser.error(f"{args.against} is not a checkout of cribbage-bot")
    return 0 if asyncio.run(report(compare(args))) else 1


if __name__ == "__main__":
    sys.exit(main())
