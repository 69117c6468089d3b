import discord
import pytest

from bot.delivery.sender import PacedSender
from tests.process.loopback import TOKEN, LoopbackDiscord


@pytest.fixture
async def server(monkeypatch):
    async with LoopbackDiscord() as server:
        monkeypatch.setattr(discord.http.Route, "BASE", server.api_base)
        yield server
    assert not server.rest.mistakes


@pytest.fixture
async def client(server):
    async with discord.Client(intents=discord.Intents.none(), max_ratelimit_timeout=30) as client:
        await client.login(TOKEN)
        yield client


@pytest.fixture
def sender(client):
    return PacedSender(client, 500)


@pytest.fixture
def channel(server):
    return server.add_guild().channels[0]
