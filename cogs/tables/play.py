"""Laying a card in the play."""

from discord import app_commands

from bot.app import CribbageBot, Interaction
from bot.delivery import rights
from bot.delivery.ids import ButtonId
from bot.rules import Phase
from bot.tables import moves
from bot.tables.meaning import named_game
from cogs.tables._rights import player
from cogs.tables._turns import suggest, tapped, typed


@app_commands.command(description="Play a card")
@app_commands.describe(card="Like 10h. A rank alone will do if you hold just one")
async def play(interaction: Interaction, card: str) -> None:
    card, game_id = named_game(card)
    await typed(interaction, lambda table, seat: moves.play_typed(table, seat, card), game_id=game_id)


@play.autocomplete("card")
async def legal_cards(interaction: Interaction, text: str) -> list[app_commands.Choice[str]]:
    return await suggest(interaction, Phase.PLAY, text)


async def play_button(interaction: Interaction, button: ButtonId) -> None:
    # A button from before turns were numbered works only for the player's first card of a hand.
    turn = button.get("turn") or 0
    await tapped(interaction, button, lambda table, seat: moves.play_slot(table, seat, button.arg, turn))


async def setup(bot: CribbageBot) -> None:
    bot.cribbage.add(rights.anyone, play)
    bot.router.add(player, {"play": play_button})
