"""A move from a button or a command: make it, then answer with the result. Shared by the cogs."""

from collections.abc import Callable
from contextlib import suppress
from itertools import combinations

from discord import app_commands

from bot.app import Interaction
from bot.delivery.errors import REFUSALS
from bot.delivery.ids import ButtonId
from bot.delivery.reply import reply
from bot.rules import Phase, RuleError, View, pick_cards
from bot.rules.cards import Cards, spell
from bot.tables.model import Table
from bot.tables.setup import Pace
from bot.tables.steps import has_step
from bot.tables.ui.games import next_game_screen, which_game_screen
from cogs.tables._tables import channel_of

Move = Callable[[Table, int], Table]

MOST_CHOICES = 25


async def typed(interaction: Interaction, move: Move) -> None:
    """Make the move in the one game here where it fits, or ask which."""
    user_id = interaction.user.id
    fits = await interaction.client.services.tables.finder.fitting(user_id, channel_of(interaction), move)
    if len(fits) > 1:
        await reply(interaction).private(which_game_screen(fits, user_id))
    else:
        await _move(interaction, fits[0][0].id, move, None)


async def tapped(interaction: Interaction, button: ButtonId, move: Move) -> None:
    """A refused tap on a private panel means that the panel was out of date, so it is redrawn too."""
    try:
        await _move(interaction, button.game, move, button.deal)
    except REFUSALS as refusal:
        if not reply(interaction).from_private_message:
            raise
        table = await interaction.client.services.tables.service.get(button.game)
        await interaction.client.services.tables.presenter.show_hand(interaction, table, f"⚠️ {refusal}")


async def suggest(interaction: Interaction, phase: Phase, text: str) -> list[app_commands.Choice[str]]:
    """Autocomplete: the legal choices that fit what has been typed so far, in any game that waits."""
    user_id = interaction.user.id
    tables = await interaction.client.services.tables.finder.seated(user_id, channel_of(interaction))
    views = {table.id: table.view(table.seat_of(user_id)) for table in tables if table.game.phase is phase}
    return [
        app_commands.Choice(name=spell(cards) + f" · game {game_id}" * (len(views) > 1), value=spell(cards))
        for game_id, view in views.items()
        for cards in _choices(view, text)
    ][:MOST_CHOICES]


def _choices(view: View, text: str) -> list[Cards]:
    choices = list(combinations(view.legal, view.rules.discarded if view.phase is Phase.DISCARD else 1))
    # The last word may be half typed, so it is dropped if it does not read.
    for attempt in (text, text.rpartition(" ")[0]):
        with suppress(RuleError):
            named = set(pick_cards(attempt, view.hand))
            return [cards for cards in choices if named <= set(cards)]
    return choices


async def _move(interaction: Interaction, game_id: int, move: Move, deal: int | None) -> None:
    bot, user_id = interaction.client, interaction.user.id
    table = await bot.services.tables.service.move(game_id, user_id, move, deal)
    bot.router.played(user_id)
    await bot.services.tables.presenter.answer(interaction, table)
    if table.setup.pace is Pace.RELAXED or not table.open:
        await _offer_next_game(interaction, table)


async def _offer_next_game(interaction: Interaction, table: Table) -> None:
    services, user_id = interaction.client.services, interaction.user.id
    if has_step(table) and table.setup.pace is Pace.RELAXED:
        # The steps that need no tap may hand the turn straight back.
        table = await services.tables.service.at_rest(table.id)
    if not table.awaits(user_id) and (waiting := await services.tables.finder.awaiting(user_id)):
        await reply(interaction).private(next_game_screen(waiting, user_id))
