"""Counting any hand."""

from discord import app_commands

from bot.app import CribbageBot, Interaction
from bot.coaching.assumptions import read_shown
from bot.coaching.ui.score import counted_screen
from bot.delivery import rights
from bot.delivery.reply import reply
from bot.rules import Counting, Phase
from bot.runtime.errors import Refused


@app_commands.command(description="Count any hand")
@app_commands.describe(
    cards="Four cards and then the starter, like 5-5-J-Q cut 5 or 5c 5d 5s jh 5h",
    crib="Count it as a crib, where a flush needs all five",
    five_card="A hand of the five-card game: three cards and the starter",
)
async def score(interaction: Interaction, cards: str, crib: bool = False, five_card: bool = False) -> None:
    counted = read_shown(cards, crib=crib, five_card=five_card)
    for table in await interaction.client.services.tables.finder.seated(interaction.user.id):
        uncounted = table.game.phase in (Phase.PLAY, Phase.SHOW, Phase.CRIB, Phase.MUGGINS)
        if uncounted and table.rules.counting is Counting.MUGGINS:
            raise Refused("Not in your muggins game! Ask again when this hand has been counted.")
    await reply(interaction).private(counted_screen(counted))


async def setup(bot: CribbageBot) -> None:
    bot.cribbage.add(rights.anyone, score)
