"""A server whose games are played straight through the services, with no Discord."""

import random
from dataclasses import replace
from itertools import count
from unittest import mock

import pytest

from bot.rules import Discard, Game, Phase, Play, Show, apply
from bot.rules.decide import playable
from bot.services.services import Services
from bot.services.standings.entries import Board
from bot.services.tables import seating
from bot.services.tables.model import Seat, Table
from bot.services.tables.setup import Options

GUILD = 1


class League:
    def __init__(self):
        self.now = 1_800_000_000.0
        self.chance = random.Random(7)
        self._games = count(1)

    async def open(self, path):
        self.services = await Services.open(path, mock.Mock(), lambda: self.now, 0)
        # Every step is taken here, so that a whole game is one save.
        self.services.tables.drive = lambda table: None

    async def game(self, *players, then=None, stop=None, **options):
        """Seat user ids or computer levels, play until `stop` or the end, and apply `then` before saving."""
        setup, number = Options(players=len(players), **options).resolve(), next(self._games)
        seats = tuple(Seat(f"P{p}", p) if isinstance(p, int) else Seat("Bot", level=p) for p in players)
        table = Table(0, GUILD, number, setup, seats, Game(setup.rules), f"seed{number}", "next", self.now)
        table = await self.services.tables.add(seating.start_if_full(table, number))
        self.now += 600

        def play(table):
            while table.game.result is None and not (stop and stop(table.game)):
                table = replace(table, game=apply(table.game, self._move(table)))
            return then(table) if then else table

        return await self.services.tables.change(table.id, play)

    async def resigned(self, winner, loser, at=0):
        """A game that the loser resigns once the winner has this many points."""
        return await self.game(
            winner, loser, stop=lambda game: game.scores[0] >= at, then=lambda t: seating.resign(t, loser)
        )

    async def lines(self, board):
        """Every row of a board, read page by page."""
        first = (await self.services.records.leaderboard(GUILD, board, 0)).page
        pages = [await self.services.records.leaderboard(GUILD, board, 0, n) for n in range(first.pages)]
        return [line for found in pages for line in found.page.lines]

    async def entries(self, board=Board.WINS):
        return {line.user_ids[0]: line.entry for line in await self.lines(board)}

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
async def league(tmp_path):
    league = League()
    await league.open(tmp_path / "cribbage.db")
    yield league
    await league.services.close()
