"""The guided game on the real process, where the bot has nothing but each tap's token."""

from tests.learn.learners import LAST_BUTTON, Newcomer
from tests.process.conftest import bot, discord  # noqa: F401
from tests.process.waiting import until


async def test_a_lesson_in_a_dm_between_friends_stays_private_and_outlasts_its_tokens(discord, bot):  # noqa: F811
    ann, ben = (discord.world.add_user(name) for name in ("Ann", "Ben"))
    channel, seen = discord.world.add_conversation(ann, ben), []
    channel.watchers.append(seen.append)
    discord.command(ann, channel, "cribbage learn")
    await until(lambda: seen, "the lesson")
    panel, newcomer = seen[0], Newcomer()

    def offered():
        return {one.label.replace("\ufe0e", ""): one.custom_id for one in panel.buttons if one.enabled}

    while LAST_BUTTON not in offered():
        for label in newcomer.choose(panel.text.replace("\ufe0e", ""), list(offered())):
            discord.expire_tokens(channel)
            tap = discord.press(ann, panel, offered()[label])
            await until(lambda tap=tap: tap.written, f"the answer to {label}")
    assert "You won" in panel.text
    assert {(message.id, message.only_for.id) for message in seen} == {(panel.id, ann.id)}
