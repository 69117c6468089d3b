"""Many live tables of any age: their lobbies' tokens are dead, so the channel needs the bot's own."""

from collections.abc import AsyncIterator
from pathlib import Path

from benchmarks.load.crowd import TAPS_A_HAND, Stretch, Table, playing, quiet, seat
from benchmarks.load.figures import CPU_SHARE, Figure, percentile, spread
from tests.process.audit import audit
from tests.process.bot_process import BotProcess
from tests.process.loopback import LoopbackDiscord

SECONDS_A_TAP = 5
USUAL_PAUSE = "1.5"
# After a restart no player has a token either, and that is reported apart.
RESTART_SECONDS = 30
SECONDS = 45


async def tables(folder: Path, scale: float, against: Path | None) -> AsyncIterator[Figure]:
    """1,000 tables, a tap every 5 s each, with Discord's limits on"""
    async for figure in _compare(folder, round(1000 * scale), against, limits=True, card_seconds=30):
        yield figure


async def followed(folder: Path, scale: float, against: Path | None) -> AsyncIterator[Figure]:
    """200 tables with the limits on, which is about as many as the channel can follow card by card"""
    async for figure in _compare(folder, round(200 * scale), against, limits=True, card_seconds=1):
        yield figure


async def unlimited(folder: Path, scale: float, against: Path | None) -> AsyncIterator[Figure]:
    """750 tables with the limits off, as for new games, so that only the processor holds them back"""
    async for figure in _compare(folder, round(750 * scale), against, limits=False, card_seconds=30):
        yield figure


async def overloaded(folder: Path, scale: float, against: Path | None) -> AsyncIterator[Figure]:
    """1,500 tables with the limits on. Play slows, but every tap is answered and none is lost"""
    async for figure in _compare(folder, round(1500 * scale), against, limits=True, card_seconds=None):
        yield figure


async def seated(
    discord: LoopbackDiscord, folder: Path, count: int, most_taps: int, checkout: Path | None = None
) -> list[Table]:
    """Games under way, left by an earlier bot. The measured one starts cold, with no live token."""
    crowd = [Table(discord) for _ in range(count)]
    async with BotProcess(discord, folder, checkout=checkout) as bot:
        await seat(crowd, most_taps)
        await quiet(discord)
        await bot.stop()
    return crowd


async def _compare(
    folder: Path, count: int, against: Path | None, *, limits: bool, card_seconds: float | None
) -> AsyncIterator[Figure]:
    """The other checkout plays first, and this one then upgrades its database and plays the games on.

    `card_seconds` is how soon a card must be in the channel. Without it, speed is not judged.
    """
    async with LoopbackDiscord() as discord:
        crowd, theirs = await seated(discord, folder, count, TAPS_A_HAND, against), None
        discord.limits.enforced = limits
        if against:
            theirs = Run(
                discord, crowd, BotProcess(discord, folder, checkout=against, CRIBBAGE_PAUSE=USUAL_PAUSE)
            )
            await theirs.play()
            for figure in (*theirs.speeds(), *theirs.promises()):
                yield Figure(f"{against.name}, {figure.measure}", figure.value)
        ours = Run(discord, crowd, bot := BotProcess(discord, folder, CRIBBAGE_PAUSE=USUAL_PAUSE))
        await ours.play()
        for figure in ours.speeds(card_seconds or 0):
            yield figure if card_seconds else figure._replace(met=None)
        for figure in ours.promises():
            yield figure
        if theirs:
            ratio = ours.steady.cpu_a_tap / theirs.steady.cpu_a_tap
            yield Figure(
                f"CPU a move over {against.name}'s",
                f"{ratio:.2f}",
                f"{CPU_SHARE} at most",
                ratio <= CPU_SHARE,
            )
        yield Figure("accepted taps found in the database", f"all {audit(bot.database, crowd)}")


class Run:
    def __init__(self, discord: LoopbackDiscord, crowd: list[Table], bot: BotProcess) -> None:
        self._discord, self._crowd, self._bot = discord, crowd, bot
        self.restart, self.steady = Stretch(bot, crowd), Stretch(bot, crowd)

    async def play(self) -> None:
        """Ends once every card is in its channel."""
        refusals = self._discord.rest.refusals
        refusals.clear()
        async with self._bot:
            async with playing(self._crowd, SECONDS_A_TAP):
                await self.restart.last(RESTART_SECONDS)
                await self.steady.last(SECONDS)
            await self.steady.settle(patience=300)
            await quiet(self._discord)
            await self._bot.stop()
        self._refused = refusals["global"], refusals["bucket"]

    def promises(self) -> list[Figure]:
        """What holds under any load."""
        late, errors = self.restart.unanswered + self.steady.unanswered, len(self._bot.errors)
        return [
            Figure("load", self.steady.pace),
            Figure("a move", self.steady.cost),
            Figure("memory", f"{max(self.steady.megabytes):.0f} MB"),
            Figure("429s", "{} global, {} other".format(*self._refused), "none", not any(self._refused)),
            Figure("answers past 3 s", str(late), "none", not late),
            Figure("errors logged", str(errors), "none", not errors),
        ]

    def speeds(self, card_seconds: float = 0) -> list[Figure]:
        steady, restart = self.steady, self.restart

        def within(measure: str, lags: list[float], seconds: float) -> Figure:
            return Figure(measure, spread(lags), f"p99 within {seconds} s", percentile(lags, 0.99) <= seconds)

        return [
            within("from a tap to the next player's screen", steady.turn_lags, 1),
            within("any card in the channel", steady.lags, card_seconds),
            within("a finished hand in the channel", steady.hand_lags, 10),
            within("a tap on its own player's screen", steady.shown, 0.3),
            Figure(
                f"the next player's screen, in a restart's first {RESTART_SECONDS} s",
                spread(restart.turn_lags),
            ),
            Figure("a finished hand, in the same", spread(restart.hand_lags)),
        ]
