"""Killing the bot at a pairing, a result and a round's end, while people play a night and its knockout."""

import asyncio
import random
import signal
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from enum import StrEnum

from tests.process.audit import query
from tests.process.bot_process import BotProcess
from tests.process.loopback import Failure, Fault, LoopbackDiscord
from tests.process.people import Player, offered
from tests.process.waiting import until


class Moment(StrEnum):
    """Each is what the call says that the bot is killed in."""

    PAIRING = ", against "
    RESULT = "🏆"
    ROUND_END = "Final, against "
    PODIUM = ": the result"


class Members:
    """People in one channel, who join what the first of them posts."""

    def __init__(self, discord: LoopbackDiscord, count: int) -> None:
        self.discord = discord
        self.channel = discord.add_guild().channels[0]
        users = [discord.world.add_user(f"Player {number}", admin=not number) for number in range(count)]
        self.organiser = users[0]
        self.players = [Player(discord, user, self.channel) for user in users]

    @property
    def podiums(self) -> int:
        return sum(Moment.PODIUM in post.text for post in self.channel.public)

    async def command(self, name: str, **options: str | int) -> None:
        asked = self.discord.command(self.organiser, self.channel, f"cribbage-event {name}", **options)
        assert await asked.answered()

    async def enter(self, **options: str | int) -> None:
        await self.command("create", **options)
        post = self.channel.public[-1]
        (join,) = offered(post, "event-join")
        for player in self.players:
            assert await self.discord.press(player.user, post, join.custom_id).answered()

    @asynccontextmanager
    async def playing(self, think: Callable[[], float]) -> AsyncIterator[None]:
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(player.play(think)) for player in self.players]
            yield
            for task in tasks:
                task.cancel()


def audit_events(bot: BotProcess) -> int:
    """Every table is one game of its event, and every finished one is counted once. Returns how many are."""
    fixtures = {
        (event_id, number): {"first": first, "second": second, "state": state}
        for event_id, number, first, second, state in query(
            bot.database, "SELECT event_id, number, first_side, second_side, state FROM event_fixtures"
        )
    }
    tables = query(bot.database, "SELECT event_id, event_game, id, status FROM games")
    assert len({table[:2] for table in tables}) == len(tables), "a game was opened twice"
    for event_id, number, game_id, status in tables:
        fixture = fixtures[event_id, number]
        assert (status == "finished") == (fixture["state"] == "done"), f"game {game_id} and its event differ"
        scores = query(bot.database, "SELECT score FROM results WHERE game_id = ? ORDER BY seat", game_id)
        assert len(scores) == (2 if fixture["state"] == "done" else 0)
    assert not any(fixture["state"] == "void" for fixture in fixtures.values()), "a game was lost"
    playing = Counter(
        (event_id, one[side])
        for (event_id, _), one in fixtures.items()
        for side in ("first", "second")
        if one["state"] != "done"
    )
    assert max(playing.values(), default=1) == 1, "someone is in two games"
    return sum(fixture["state"] == "done" for fixture in fixtures.values())


async def play_with_kills(discord: LoopbackDiscord, bot: BotProcess) -> tuple[Counter[Moment], int]:
    """A night of four, then a knockout of four. Returns the kills and the number of games."""
    members, kills = Members(discord, 4), Counter[Moment]()

    def trap(moment: Moment) -> Fault:
        failure = random.choice((Failure.DROPPED, Failure.ANSWER_DROPPED))
        fault = Fault(None, failure, saying=moment.value, then=lambda: bot.send_signal(signal.SIGKILL))
        discord.rest.faults.append(fault)
        return fault

    async def run(moments: list[Moment], **options: str | int) -> None:
        podiums = members.podiums
        await members.enter(target=61, **options)
        await members.command("start")
        for moment in moments:
            fault = trap(moment)
            await until(lambda fault=fault: fault.struck, moment.name, 300)
            await bot.kill()
            discord.rest.faults.remove(fault)
            kills[moment] += 1
            audit_events(bot)
            await bot.start()
        await until(lambda: members.podiums > podiums, "the podium", 300)
        await bot.ready()

    async with members.playing(lambda: random.uniform(0, 0.1)):
        await run([Moment.RESULT, Moment.PAIRING, Moment.RESULT, Moment.PODIUM], games=3)
        await run([Moment.ROUND_END, Moment.PODIUM], format="knockout")
    games = audit_events(bot)
    assert (games, members.podiums) == (6 + 3, 2)
    return kills, games
