from contextlib import asynccontextmanager
from types import SimpleNamespace

import pytest

from bot.app import CribbageBot
from bot.demo.club import found_club
from bot.demo.drawing import Drawing
from bot.demo.regulars import Regulars
from bot.demo.simulation import LiveEnv
from bot.demo.visit import Visit
from bot.runtime.config import Settings


@pytest.fixture
def live(tmp_path):
    """Opens the demo's club in this process, with Ann at the page."""

    @asynccontextmanager
    async def opened():
        bot = CribbageBot(Settings(tmp_path / "demo.db", pause=0, rate_limit=100_000))
        env = LiveEnv(bot)
        club = found_club(env)
        async with env.running():
            regulars = Regulars(
                env, club.regulars, bot.services.tables.finder, bot.services.finding.searching, 0
            )
            visit = Visit(env, club.channel, club.people[0], Drawing(env.backend, str), regulars)

            def ask(do, **request):
                return visit.act({"do": do, "place": str(club.channel.id), **request})

            try:
                yield SimpleNamespace(env=env, bot=bot, club=club, regulars=regulars, visit=visit, ask=ask)
            finally:
                await bot.close()
        env.raise_errors()

    return opened
