"""Every command in every kind of place, and each kind of button that they lead to.

`python -m tests.process.tour CAPTURE.json` saves the bot's requests, to be held to Discord's OpenAPI file.
"""

import asyncio
import json
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path

from tests.process.bot_process import BotProcess
from tests.process.event_kills import Members
from tests.process.loopback import Channel, Interaction, LoopbackDiscord, Message, User
from tests.process.loopback.world import Json
from tests.process.people import Party, action
from tests.process.waiting import until

_TEXT, _NUMBER, _FLAG, _PERSON, _CHANNEL = range(3, 8)
_TEXTS = {"cards": "5c 5d 5s jh 5h", "card": "5h", "time": "9:00", "timezone": "Europe/London"}
# Commands that do more when they are given more than they must have. A class stands for one of its kind.
_EXTRAS: dict[str, list[Json]] = {
    "cribbage start": [{"computer": "easy", "counting": "muggins"}, {"opponent": User}],
    "cribbage daily": [{"puzzle": "discard"}],
    "cribbage practice": [{"kind": "discard"}, {"kind": "count"}],
    "cribbage-admin daily": [{"channel": Channel}],
    "cribbage-event create": [
        {"format": "night", "starts": "in 2 hours"},
        {"format": "knockout"},
        {"format": "duplicate"},
    ],
}


def _server(discord: LoopbackDiscord, people: list[User]) -> Channel:
    return discord.add_guild().channels[0]


def _server_without_the_bot(discord: LoopbackDiscord, people: list[User]) -> Channel:
    (guild,) = discord.world.add_guilds(1)
    guild.has_bot = False
    return guild.channels[0]


PLACES: dict[str, Callable[[LoopbackDiscord, list[User]], Channel]] = {
    "a server": _server,
    "a thread": lambda discord, people: discord.world.add_thread(_server(discord, people)),
    "the bot's DM": lambda discord, people: discord.world.dm(people[0]),
    "a DM between friends": lambda discord, people: discord.world.add_conversation(*people[:2]),
    "a group DM": lambda discord, people: discord.world.add_conversation(*people),
    "a server without the bot": _server_without_the_bot,
}


class Tour:
    def __init__(self, discord: LoopbackDiscord) -> None:
        self._discord = discord
        self.interactions: list[Interaction] = []
        # How many commands were typed in each kind of place.
        self.typed: Counter[str] = Counter()
        self._pressed: set[tuple[str, str]] = set()

    async def visit(self, place: str) -> None:
        """Each command is typed by new people, in a new place of this kind."""
        for line, options in self._commands():
            people = [self._discord.world.add_user(name, admin=True) for name in ("Ann", "Ben", "Cat")]
            channel = PLACES[place](self._discord, people)
            if self._discord.offers(channel, line.split()[0]):
                self.typed[place] += 1
                values = {
                    name: {User: people[1], Channel: channel}.get(one, one) for name, one in options.items()
                }
                await self._follow(place, self._discord.command(people[0], channel, line, **values))

    async def play(self, place: str) -> None:
        """A hand, then its resignation, and whatever can be done afterwards."""
        people = [self._discord.world.add_user(name) for name in ("Ann", "Ben", "Cat")]
        party = Party(self._discord, channel=PLACES[place](self._discord, people))
        del party.players[2:]
        await party.start(**({} if len(party.players) > 1 else {"computer": "easy"}))
        await party.play(lambda: party.deal >= 2)
        await self._answered(
            self._discord.suggest(party.players[0].user, party.channel, "cribbage play", "card", "")
        )
        for line in ("board", "hand", "games", "resign", "review", "export", "stats"):
            await self._follow(f"{place}, in a game", party.command(f"cribbage {line}"))

    async def organise(self) -> None:
        """A night in the calendar that is moved, and then started in its thread."""
        club = Members(self._discord, 4)
        await club.enter(format="night", games=1, starts="in 2 hours")
        calendar = club.channel.guild.calendar
        (entry,) = await until(lambda: list(calendar.values()), "a calendar entry")
        await club.command("edit", starts="in 3 hours")
        await until(lambda: entry not in calendar.values(), "the entry to move")
        await start_early(club)
        await until(lambda: club.players[0].cards and not calendar, "the night to start", 30)

    def _commands(self) -> Iterator[tuple[str, Json]]:
        for group in self._discord.rest.commands:
            for command in group["options"]:
                line, options = f"{group['name']} {command['name']}", command.get("options", [])
                needed = {option["name"]: _sample(option) for option in options if option.get("required")}
                yield from ((line, needed | extra) for extra in ({}, *_EXTRAS.get(line, ())))

    async def _follow(self, place: str, interaction: Interaction) -> None:
        await self._answered(interaction)
        if interaction.form:
            await self._follow(place, self._discord.submit(interaction, "4"))
        for message in {message for message, _ in interaction.written}:
            await self._press_all(place, interaction.user, message)

    async def _press_all(self, place: str, user: User, message: Message) -> None:
        for button in message.buttons:
            if button.enabled and (place, action(button)) not in self._pressed:
                self._pressed.add((place, action(button)))
                if message.id in message.channel.messages:
                    await self._follow(place, self._discord.press(user, message, button.custom_id))

    async def _answered(self, interaction: Interaction) -> None:
        self.interactions.append(interaction)
        if await interaction.answered() and interaction.deferred and not interaction.pressed:
            await until(lambda: interaction.written, f"an answer to {interaction.data}")


def _sample(option: Json) -> object:
    if option.get("choices"):
        return option["choices"][0]["value"]
    text, number = _TEXTS.get(option["name"], "Ben"), option.get("max_value", 1)
    return {_TEXT: text, _NUMBER: number, _FLAG: True, _PERSON: User, _CHANNEL: Channel}[option["type"]]


async def start_early(club: Members, **options: int) -> None:
    organiser = club.players[0].user
    asked = club.discord.command(organiser, club.channel, "cribbage-event start", **options)
    ((question, _),) = await until(lambda: asked.written, "a question")
    (yes,) = (button for button in question.buttons if button.label == "Start now")
    assert await club.discord.press(organiser, question, yes.custom_id).answered()


async def take_tour(discord: LoopbackDiscord) -> Tour:
    tour = Tour(discord)
    for place in PLACES:
        await tour.visit(place)
        await tour.play(place)
    discord.invite_bot(*discord.world.add_guilds(1))
    return tour


async def _capture(path: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        async with LoopbackDiscord() as discord:
            discord.rest.capture = []
            discord.application.turn_on_activities()
            async with BotProcess(discord, Path(folder)) as bot:
                await bot.ready()
                tour = await take_tour(discord)
                await tour.organise()
    await asyncio.to_thread(path.write_text, json.dumps(discord.rest.capture))
    print(f"{len(tour.interactions)} interactions, {len(discord.rest.capture)} requests")
    print(*discord.rest.mistakes, *(bot.log if bot.errors else ()), sep="\n")


if __name__ == "__main__":
    asyncio.run(_capture(Path(sys.argv[1])))
