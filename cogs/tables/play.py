"""Laying a card in the play."""

from discord import app_commands

from bot.app import CribbageBot, Interaction
from bot.delivery import rights
from bot.delivery.ids import ButtonId
from bot.rules import Phase
from bot.tables import moves
from cogs.tables._tables import at_table
from cogs.tables._turns import suggest, tapped, typed


@app_commands.command(description="Play a card")
@app_commands.describe(card="Like 10h. A rank alone will do if you hold just one")
async def play(interaction: Interaction, card: str) -> None:
    await typed(interaction, lambda table, seat: moves.play_typed(table, seat, card))


@play.autocomplete("card")
async def legal_cards(interaction: Interaction, text: str) -> list[app_commands.Choice[str]]:
    return await suggest(interaction, Phase.PLAY, text)


async def play_button(interaction: Interaction, button: ButtonId) -> None:
    await tapped(interaction, button, lambda table, seat: moves.play_slot(table, seat, button.arg))


async def setup(bot: CribbageBot) -> None:
    bot.cribbage.add(rights.anyone, play)
    bot.router.add(at_table, {"play": play_button})
