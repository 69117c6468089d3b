"""The memory of the bot and its workers over many finished games, and then at rest.

    python -m benchmarks.load.memory --against ../another-checkout

Half the tables are two people, and half are one person against the expert in each format in turn. One game
in ten is reviewed by the coach. Memory is the sum of resident sizes. Exits with status 1 on a missed target.
"""

import argparse
import asyncio
import itertools
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Iterator
from pathlib import Path

from benchmarks.load.figures import Figure, report
from tests.process.audit import query
from tests.process.bot_process import BotProcess
from tests.process.loopback import LoopbackDiscord
from tests.process.people import Party

Options = dict[str, str | int]

TABLES = 40
REVIEW_EVERY = 10
STRETCHES = 5
WORKER_ENDS_MINUTES = 2.5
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


async def measure(
    checkout: Path, folder: Path, args: argparse.Namespace, megabytes: dict[str, float]
) -> AsyncIterator[Figure]:
    """It puts in `megabytes` the figures that two checkouts are compared by."""
    # The most that was seen in each stretch of the games.
    peaks, began = [0.0] * STRETCHES, time.monotonic()
    async with LoopbackDiscord() as discord:
        club = Club(discord, args.games, args.target)
        async with BotProcess(discord, folder, checkout=checkout) as bot:
            await bot.ready()
            yield Figure("at the start", _shares(bot))
            first = Party(discord, 1)
            await first.start(computer="expert")
            await first.play()
            await first.ask("cribbage review")
            megabytes["after one game and its review"] = bot.megabytes()
            playing = asyncio.create_task(club.play())
            while not playing.done():
                await asyncio.wait([playing], timeout=0.5)
                stretch = min(club.finished * STRETCHES // args.games, STRETCHES - 1)
                peaks[stretch] = max(peaks[stretch], bot.megabytes())
            await playing
            took = (
                f"{time.monotonic() - began:.0f} s, and {bot.cpu_seconds():.0f} s of the bot's processor time"
            )
            yield Figure("load", f"{club.finished} games to {args.target} in {took}")
            yield Figure("after the last game", _shares(bot))
            megabytes["the most"] = max(peaks)
            by_stretch = f"{', '.join(f'{peak:.0f}' for peak in peaks)} MB"
            yield Figure("most in each fifth", by_stretch, "level", peaks[-1] < 1.03 * peaks[-3])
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
        if other := theirs.get(name):
            yield Figure(name, f"{own:.0f} MB, against {other:.0f}", "no more", own <= other)
        else:
            yield Figure(name, f"{own:.0f} MB")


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
