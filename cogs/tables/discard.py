"""Giving cards to the crib."""

from discord import app_commands

from bot.app import CribbageBot, Interaction
from bot.delivery import rights
from bot.delivery.ids import ButtonId
from bot.rules import Phase
from bot.tables import moves
from bot.tables.meaning import named_game
from cogs.tables._rights import player
from cogs.tables._turns import suggest, tapped, typed


@app_commands.command(description="Give cards to the crib")
@app_commands.describe(cards="Like 5h jd. A rank alone will do if you hold just one")
async def discard(interaction: Interaction, cards: str) -> None:
    cards, game_id = named_game(cards)
    await typed(interaction, lambda table, seat: moves.discard_typed(table, seat, cards), game_id=game_id)


@discard.autocomplete("cards")
async def legal_discards(interaction: Interaction, text: str) -> list[app_commands.Choice[str]]:
    return await suggest(interaction, Phase.DISCARD, text)


async def pick(interaction: Interaction, button: ButtonId) -> None:
    await tapped(interaction, button, lambda table, seat: moves.pick(table, seat, button.arg))


async def unpick(interaction: Interaction, button: ButtonId) -> None:
    await tapped(interaction, button, moves.unpick)


async def _throw(interaction: Interaction, button: ButtonId) -> None:
    await tapped(interaction, button, lambda table, seat: moves.throw(table, seat, button.arg))


async def setup(bot: CribbageBot) -> None:
    bot.cribbage.add(rights.anyone, discard)
    bot.router.add(player, {"pick": pick, "unpick": unpick, "throw": _throw})
