"""The real process, in a DM between people, where only an ephemeral message is private."""

import pytest

from tests.process.conftest import bot
from tests.process.loopback import LoopbackDiscord
from tests.process.people import Party, offered
from tests.process.waiting import until

__all__ = ["bot"]


@pytest.fixture
async def discord():
    async with LoopbackDiscord() as discord:
        yield discord


async def test_between_people_all_is_private_and_a_kill_gives_no_second_try(discord, bot):
    party = Party(discord, 1)
    await party.start(computer="easy", target=61)
    await party.play()
    ann = party.players[0].user
    chat = discord.world.add_conversation(ann, discord.world.add_user("Ben"))

    async def shown(interaction):
        await until(lambda: interaction.text, "an answer")
        message, _ = interaction.written[0]
        assert message.only_for is ann
        return message

    async def press(message, action, which=0):
        return await shown(discord.press(ann, message, offered(message, action)[which].custom_id))

    review = await shown(discord.command(ann, chat, "cribbage review"))
    assert "was better" in (await press(review, "review-why")).text
    menu = await shown(discord.command(ann, chat, "cribbage practice"))
    page = await press(menu, "progress-own")
    assert "Discards" in page.text
    assert not offered(page, "progress-share")

    panel = await press(menu, "drill-next", 1)
    call, done = offered(panel, "drill-tap")[0], offered(panel, "drill-done")[0]
    await press(panel, "drill-tap")
    verdict = (await shown(discord.press(ann, panel, done.custom_id))).text
    await bot.kill()
    await bot.start()
    assert (await shown(discord.press(ann, panel, call.custom_id))).text == verdict
    assert chat.public == []
