"""A move from a button or a command: make it, then answer with the result. Shared by the cogs."""

from collections.abc import Callable
from itertools import combinations

from discord import app_commands

from bot.client import Interaction
from bot.rules import Phase, RuleError, pick_cards
from bot.rules.cards import spell
from bot.services.errors import Refused
from bot.services.tables.model import Table
from bot.ui.delivery.errors import REFUSALS
from bot.ui.delivery.ids import ButtonId
from bot.ui.delivery.reply import reply

Move = Callable[[Table, int], Table]


def channel_of(interaction: Interaction) -> int | None:
    """Where to look for a person's seat. A DM stands for every channel."""
    return interaction.channel_id if interaction.guild_id else None


async def own_table(interaction: Interaction) -> Table:
    return await interaction.client.services.finder.own(interaction.user.id, channel_of(interaction))


async def watched_table(interaction: Interaction) -> Table:
    """A person's own table here, or else the channel's newest."""
    try:
        return await own_table(interaction)
    except Refused:
        finder = interaction.client.services.finder
        if interaction.guild_id and (
            tables := await finder.open_in(interaction.guild_id, interaction.channel_id)
        ):
            return tables[0]
        raise


async def typed(interaction: Interaction, move: Move) -> None:
    await _move(interaction, (await own_table(interaction)).id, move, None)


async def tapped(interaction: Interaction, button: ButtonId, move: Move) -> None:
    """A refused tap on a private panel means that the panel was out of date, so it is redrawn too."""
    try:
        await _move(interaction, button.game, move, button.deal)
    except REFUSALS as refusal:
        if not reply(interaction).from_private_message:
            raise
        table = await interaction.client.services.tables.get(button.game)
        await interaction.client.presenter.show_hand(interaction, table, f"⚠️ {refusal}")


async def suggest(interaction: Interaction, phase: Phase, text: str) -> list[app_commands.Choice[str]]:
    """Autocomplete: the legal choices that fit what has been typed so far."""
    try:
        table = await own_table(interaction)
    except Refused:
        return []
    view = table.view(table.seat_of(interaction.user.id))
    if view.phase is not phase:
        return []
    choices = list(combinations(view.legal, view.rules.discarded if phase is Phase.DISCARD else 1))
    # The last word may be half typed, so it is dropped if it does not read.
    for attempt in (text, text.rpartition(" ")[0]):
        try:
            named = set(pick_cards(attempt, view.hand))
        except RuleError:
            continue
        choices = [cards for cards in choices if named <= set(cards)]
        break
    return [app_commands.Choice(name=spell(cards), value=spell(cards)) for cards in choices]


async def _move(interaction: Interaction, game_id: int, move: Move, deal: int | None) -> None:
    bot = interaction.client
    table = await bot.services.tables.move(game_id, interaction.user.id, move, deal)
    bot.router.played(interaction.user.id)
    await bot.presenter.answer(interaction, table)
