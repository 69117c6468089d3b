"""A server whose games are played straight through the services, with no Discord."""

import random
from dataclasses import replace
from functools import partial
from itertools import count

import pytest

from bot.players.people import Person, Player
from bot.rules import Discard, Game, Phase, Play, Rules, Show, apply
from bot.rules.decide import playable
from bot.services import Services
from bot.standings.entries import Board
from bot.tables import seating
from bot.tables.model import Seat, Table
from bot.tables.policy import SERVER
from bot.tables.setup import Options

GUILD = 1
ADMIN = Person(999, "Steward")


def people(*user_ids):
    return [Person(user_id, f"P{user_id}") for user_id in user_ids]


class League:
    def __init__(self):
        self.now = 1_800_000_000.0
        self.chance = random.Random(7)
        self._games = count(1)

    async def open(self, path):
        self.services = await Services.open(path, lambda: self.now, 0)
        # Every step is taken here, so that a whole game is one save.
        self.services.tables.service.drive = lambda table: None

    async def game(self, *players, then=None, stop=None, place=(SERVER, GUILD), **options):
        """Seat user ids or computer levels, play until `stop` or the end, and apply `then` before saving."""
        setup, number = Options(players=len(players), **options).resolve(), next(self._games)
        seats = tuple(Seat(f"P{p}", p) if isinstance(p, int) else Seat("Bot", level=p) for p in players)
        table = Table(0, GUILD, number, setup, seats, Game(setup.rules), f"seed{number}", "next", self.now)
        table = replace(table, policy=place[0], guild_id=place[1])
        table = await self.services.tables.service.add(seating.start_if_full(table, number))
        self.now += 600

        def play(table):
            while table.game.result is None and not (stop and stop(table.game)):
                table = replace(table, game=apply(table.game, self._move(table)))
            return then(table) if then else table

        return await self.services.tables.service.change(table.id, play)

    async def resigned(self, winner, loser, at=0):
        """A game that the loser resigns once the winner has this many points."""
        return await self.game(
            winner, loser, stop=lambda game: game.scores[0] >= at, then=lambda t: seating.resign(t, loser)
        )

    async def reported(self, *user_ids, scores=(121, 100), guild=GUILD, **options):
        """A game on a real board between these people, by seat."""
        self.now += 1000
        rules = Rules(len(user_ids), len(user_ids) == 4, max(scores))
        async with self.services.db.transaction() as tx:
            return await self.services.standings.results.report(
                tx, guild, rules, [*map(Player.of, people(*user_ids))], scores, **options
            )

    async def void(self, game_id):
        await self.services.events.corrections.void_game(GUILD, game_id, ADMIN)
        await self.services.standings.recounts.run_due(GUILD)

    async def lines(self, board, **options):
        """Every row of a board, read page by page."""
        read = partial(self.services.standings.boards.leaderboard, GUILD, board, 0, **options)
        pages = [await read(number) for number in range((await read()).page.pages)]
        return [line for found in pages for line in found.page.lines]

    async def entries(self, board=Board.WINS, **options):
        return {line.user_ids[0]: line.entry for line in await self.lines(board, **options)}

    def _move(self, table):
        game, seat = table.game, table.game.waiting[0]
        if game.phase is Phase.DEAL:
            return table.shoe.deal(table.rules, game.deal + 1, seat)
        if game.phase is Phase.DISCARD:
            return Discard(seat, tuple(self.chance.sample(game.held[seat], table.rules.discarded)))
        if game.phase is Phase.PLAY:
            return Play(seat, self.chance.choice(playable(game.held[seat], game.pile)))
        return Show(seat)


@pytest.fixture
async def league(tmp_path, shared_worker):
    league = League()
    await league.open(tmp_path / "cribbage.db")
    yield league
    await league.services.close()
