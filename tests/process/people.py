"""People who play as people do: they see only their own screens, and tap again when a tap fails."""

import asyncio
import random
import re
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from bot.delivery.ids import parse_id
from tests.process.loopback import Button, Channel, Interaction, LoopbackDiscord, Message, User
from tests.process.waiting import until

NAMES = ("Ann", "Ben", "Cat", "Dev")
# How long someone looks at an unchanged screen before trying again.
SHRUG_SECONDS = 1
# And after a tap that Discord took, but that has changed nothing yet.
PUZZLED_SECONDS = 5
_HAND = re.compile(r"### Hand (\d+) .*?Game (\d+)", re.DOTALL)
_NEXT_HAND = re.compile(r"\*\*Hand (\d+) is next")
_REFUSAL = re.compile("⚠️ (?!I cannot show the table)|already placed")


def action(button: Button) -> str:
    return parse_id(button.custom_id).action


def offered(message: Message | None, *actions: str) -> list[Button]:
    """The buttons of these kinds that can be pressed."""
    return [one for one in message.buttons if one.enabled and action(one) in actions] if message else []


def _hand_named(button: Button) -> tuple[int, int]:
    known = parse_id(button.custom_id)
    return known.game, known.deal


@lru_cache(maxsize=20_000)
def hand_of(text: str) -> tuple[int, int] | None:
    """The game and the deal that a table or a hand is on. A table keeps the last show for a while."""
    match, coming = _HAND.search(text), _NEXT_HAND.search(text)
    return (int(match[2]), int((coming or match)[1])) if match else None


class Tap(NamedTuple):
    interaction: Interaction
    button: Button

    @property
    def hand(self) -> tuple[int, int]:
        """The game and the deal."""
        return _hand_named(self.button)

    @property
    def accepted(self) -> bool:
        """Whether the answer was the hand or the square itself, with no refusal on it."""
        text = self.interaction.text
        return text.startswith(("### Hand", "-# ")) and not _REFUSAL.search(text)


class Person:
    def __init__(self, discord: LoopbackDiscord, user: User) -> None:
        self.discord = discord
        self.user = user
        self.taps: list[Tap] = []
        self.on_tap: Callable[[Tap], None] = lambda tap: None
        self._changed = asyncio.Event()

    def press(self, message: Message, button: Button) -> Tap:
        self.taps.append(tap := Tap(self.discord.press(self.user, message, button.custom_id), button))
        self.on_tap(tap)
        return tap

    async def settle(self, tap: Tap) -> None:
        """Wait for a tap's outcome, and a little longer if it seems to have done nothing."""
        pressed = tap.interaction.pressed
        if (
            await tap.interaction.answered()
            and not tap.accepted
            and pressed
            and tap.button in pressed.buttons
        ):
            self._changed.clear()
            with suppress(TimeoutError):
                async with asyncio.timeout(SHRUG_SECONDS if tap.interaction.text else PUZZLED_SECONDS):
                    await self._changed.wait()


class Player(Person):
    """Plays from whichever hand, by DM or in the channel, was drawn last."""

    def __init__(self, discord: LoopbackDiscord, user: User, channel: Channel) -> None:
        super().__init__(discord, user)
        self.hand: Message | None = None
        # The game and the deal of that hand.
        self.at = (0, 0)
        self.waits_to_play = False
        self.dm = discord.world.dm(user)
        for place in (self.dm, channel):
            place.watchers.append(self._see)

    @property
    def cards(self) -> list[Button]:
        if self.waits_to_play or (self.hand and "plays itself" in self.hand.text):
            return offered(self.hand, "pick")
        return offered(self.hand, "pick", "play")

    async def play(self, think: Callable[[], float]) -> None:
        """Until cancelled."""
        while True:
            self._changed.clear()
            if not self.cards:
                await self._changed.wait()
                continue
            await asyncio.sleep(think())
            await until(lambda: self.discord.gateway.connected, "the bot to come online")
            if self.hand and (cards := self.cards):
                await self.settle(self.press(self.hand, random.choice(cards)))

    def _see(self, message: Message) -> None:
        mine = (message.only_for or message.channel.recipient) is self.user
        # An event's hand is captioned with its round, so only its buttons have the game's number.
        cards = offered(message, "pick", "play") if mine else []
        if mine and (at := _hand_named(cards[0]) if cards else hand_of(message.text)) and at >= self.at:
            self.hand, self.at = message, at
            self._changed.set()


class Solver(Person):
    """Plays the daily challenge."""

    def __init__(self, discord: LoopbackDiscord, channel: Channel) -> None:
        super().__init__(discord, discord.world.add_user("Sol"))
        self.channel = channel
        self.panel: Message | None = None
        channel.watchers.append(self._see)

    @property
    def score(self) -> int | None:
        shown = self.panel and re.search(r"## (\d+)", self.panel.text)
        return int(shown[1]) if shown else None

    async def play(self, think: Callable[[], float]) -> None:
        """To the end."""
        for _ in range(200):
            if self.score is not None:
                return
            await asyncio.sleep(think())
            await until(lambda: self.discord.gateway.connected, "the bot to come online")
            if self.panel and (cells := offered(self.panel, "square")):
                await self.settle(self.press(self.panel, random.choice(cells)))
            elif (
                not await self.discord.command(self.user, self.channel, "cribbage daily").answered()
                or not self.panel
            ):
                await asyncio.sleep(SHRUG_SECONDS)
        raise AssertionError(f"the daily goes no further than {self.panel and self.panel.text}")

    def _see(self, message: Message) -> None:
        if message.only_for is self.user and message.text.startswith("-# "):
            self.panel = message
            self._changed.set()


class Party:
    """A few people who play together in one channel."""

    def __init__(self, discord: LoopbackDiscord, people: int = 2, channel: Channel | None = None) -> None:
        self.discord = discord
        self.channel = channel or discord.add_guild().channels[0]
        self.guild = self.channel.guild
        # What its games are stored under.
        self.server_id = self.guild.id if self.guild and self.guild.has_bot else 0
        # A DM has its own people.
        users = self.channel.between or [*filter(None, [self.channel.recipient])]
        users = users or [discord.world.add_user(name, admin=name == NAMES[0]) for name in NAMES[:people]]
        self.players = [Player(discord, user, self.channel) for user in users]
        # Messages up to this id belong to earlier games.
        self._since = 0

    @property
    def ids(self) -> set[int]:
        """For aiming a fault at this party's calls."""
        return {self.channel.owner_id, *(player.user.id for player in self.players)}

    @property
    def thread(self) -> Channel | None:
        threads = (self.discord.world.channels.get(one) for one in self.channel.messages if one > self._since)
        return next(filter(None, threads), None)

    @property
    def posts(self) -> list[Message]:
        """What everyone sees of the latest game, oldest first."""
        posts = self.channel.public + (thread.public if (thread := self.thread) else [])
        return sorted((post for post in posts if post.id > self._since), key=lambda post: post.id)

    @property
    def table(self) -> Message | None:
        """The newest post that is not an alert."""
        alerts = ("⏰", "<@", "-# Game")
        return next((post for post in reversed(self.posts) if not post.text.startswith(alerts)), None)

    @property
    def deal(self) -> int:
        """The hand that the channel is on."""
        return max((at[1] for post in self.posts if (at := hand_of(post.text))), default=0)

    @property
    def finished(self) -> bool:
        return bool(offered(self.table, "rematch"))

    def command(self, line: str, **options: str | int | User | Channel) -> Interaction:
        return self.discord.command(self.players[0].user, self.channel, line, **options)

    def talk(self) -> None:
        """Say something, so that the table moves down at the next hand."""
        self.discord.channels.say(self.players[0].user, self.channel)

    async def ask(self, line: str, by: Player | None = None, **options: str | int) -> str:
        """What a command is told. It is typed again only if Discord says that it failed."""
        for _ in range(30):
            interaction = self.discord.command((by or self.players[0]).user, self.channel, line, **options)
            if await interaction.answered():
                return await until(lambda interaction=interaction: interaction.text, f"an answer to {line}")
        raise AssertionError(f"{line} keeps failing")

    async def open(self, **options: str | int) -> Message:
        """The first of them starts a game, or a lobby."""
        self._since = self.discord.world.new_id()
        await self._keep_trying(lambda: self.command("cribbage start", **options), lambda: self.posts)
        return self.posts[0]

    async def start(self, **options: str | int) -> None:
        await self.open(**options)
        for player in self.players[1:]:
            await self._join(player)

    async def reach_the_play(self) -> Player:
        """Discard, and return whoever is to lead."""

        def leader() -> Player | None:
            return next((player for player in self.players if offered(player.hand, "play")), None)

        for player in self.players:
            player.waits_to_play = True
        await self.play(leader)
        for player in self.players:
            player.waits_to_play = False
        return await until(leader, self.describe)

    async def play(
        self, done: Callable[[], object] | None = None, think: Callable[[], float] = lambda: 0
    ) -> None:
        """Play to the end of the game, or until `done`."""
        playing = [asyncio.create_task(player.play(think)) for player in self.players]
        done = done or (lambda: self.finished)
        try:
            # Patience is for each move. A whole hand can outlast it while the bot is killed again and again.
            while not done():
                shown = self._table_text()
                await until(lambda shown=shown: done() or self._table_text() != shown, self.describe)
        finally:
            for task in playing:
                task.cancel()
            await asyncio.wait(playing)
        assert all(task.cancelled() for task in playing), [task.exception() for task in playing]

    def describe(self) -> str:
        screens = [self.table, *(player.hand for player in self.players)]
        return "play to go on from\n" + "\n--\n".join(
            screen.text if screen else "nothing" for screen in screens
        )

    def _table_text(self) -> str:
        return table.text if (table := self.table) else ""

    async def _join(self, player: Player) -> None:
        def seats() -> list[Button]:
            lobby = self.table
            return offered(lobby, "join", "join-side") if lobby and player.user.name not in lobby.text else []

        def press() -> Interaction:
            assert self.table
            side = self.players.index(player) % len(seats())
            return self.discord.press(player.user, self.table, seats()[side].custom_id)

        await self._keep_trying(press, lambda: not seats())

    async def _keep_trying(self, attempt: Callable[[], Interaction], worked: Callable[[], object]) -> None:
        for _ in range(30):
            await until(lambda: self.discord.gateway.connected, "the bot to come online")
            if worked() or (await attempt().answered() and worked()):
                return
            with suppress(AssertionError):
                await until(worked, "", SHRUG_SECONDS)
        raise AssertionError(f"gave up waiting for {self.describe()}")
