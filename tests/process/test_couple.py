"""Two people who play in their own DM, and in a group with an onlooker."""

import pytest

from tests.process.waiting import until


class Couple:
    def __init__(self, discord):
        self.discord = discord
        self.ann, self.ben, self.cat = map(discord.world.add_user, ("Ann", "Ben", "Cat"))

    async def said(self, interaction):
        await interaction.answered()
        return await until(lambda: interaction.text, "an answer")

    async def do(self, user, channel, command, **options):
        return await self.said(self.discord.command(user, channel, f"cribbage {command}", **options))

    async def press(self, user, channel, label):
        def newest():
            seen = [one for one in channel.messages.values() if one.only_for in (None, user)]
            return [
                (one, button.custom_id) for one in seen for button in one.buttons if button.label == label
            ]

        return await self.said(self.discord.press(user, *(await until(newest, label))[-1]))


@pytest.fixture
def couple(discord, bot):
    return Couple(discord)


async def test_a_report_that_both_typed_stops_asking_at_the_next_tap(discord, couple):
    dm = discord.world.add_conversation(couple.ann, couple.ben)
    await couple.do(couple.ann, dm, "report", opponent=couple.ben, my_score=121, their_score=90)
    said = await couple.do(couple.ben, dm, "report", opponent=couple.ann, my_score=90, their_score=121)
    assert "Ann leads 1–0" in said
    await couple.press(couple.ben, dm, "Confirm")
    assert [message.buttons for message in dm.public if message.buttons] == []


async def test_an_onlooker_steps_through_a_review_only_once_it_is_shared(discord, couple):
    group = discord.world.add_conversation(couple.ann, couple.ben, couple.cat)
    await couple.do(couple.ann, group, "start", opponent=couple.ben)
    await couple.press(couple.ben, group, "Accept")
    await couple.do(couple.ben, group, "resign")
    await couple.press(couple.ben, group, "Resign")
    assert "neither yours" in await couple.do(couple.cat, group, "review", game=1)
    await couple.do(couple.ann, group, "review")
    await couple.press(couple.ann, group, "Share")
    assert "“You” is Ann" in await couple.press(couple.cat, group, "Step through")
