import pytest

from tests.process.bot_process import INSTALLED, BotProcess
from tests.process.loopback import TOKEN, LoopbackDiscord


@pytest.fixture
async def discord():
    async with LoopbackDiscord() as discord:
        yield discord


@pytest.fixture
async def bot(discord, tmp_path, request):
    """The running bot. A test that expects it to log an error takes that error out of its log."""
    async with BotProcess(discord, tmp_path, getattr(request, "param", INSTALLED)) as bot:
        yield bot
    log = "\n".join(bot.log)
    print(log)
    assert not discord.rest.mistakes
    assert not bot.errors
    assert not any(token in log for token in (TOKEN, *discord.interactions.by_token))
