"""A move from a button or a command: make it, then answer with the result. Shared by the cogs."""

from contextlib import suppress
from itertools import combinations, zip_longest

from discord import app_commands

from bot.app import Interaction
from bot.delivery.errors import REFUSALS
from bot.delivery.ids import ButtonId
from bot.delivery.reply import reply
from bot.rules import Phase, RuleError, View, pick_cards
from bot.rules.cards import Cards, spell
from bot.runtime.errors import Refused
from bot.tables import meaning
from bot.tables.model import Table
from bot.tables.moves import Move
from bot.tables.setup import Pace
from bot.tables.steps import has_step
from bot.tables.ui.games import next_game_screen, which_move_screen
from cogs.tables._tables import channel_of, close_question, note_opened

MOST_CHOICES = 25


async def typed(
    interaction: Interaction, move: Move, *, game_id: int | None = None, points: int | None = None
) -> None:
    """Make the move in the game that is named or meant, or ask which. `points` is a count that was typed."""
    finder, user_id = interaction.client.services.tables.finder, interaction.user.id
    if game_id is None:
        tables = await finder.require_at_hand(user_id, channel_of(interaction))
    elif not (tables := [table for table in await finder.seated(user_id) if table.id == game_id]):
        raise Refused(f"You are not playing in game {game_id}. `/cribbage games` lists yours.")
    attempts = meaning.candidates(tables, finder.last_opened(user_id, tables), user_id, move)
    unnamed = game_id is None and isinstance(attempts[0].outcome, Table)
    if len(attempts) > 1 or (unnamed and not await finder.is_on_screen(user_id, attempts[0].table)):
        await reply(interaction).private(which_move_screen(attempts, user_id, points))
        return
    table = attempts[0].table
    try:
        moved = await _move(interaction, table.id, move, table.game.deal)
    except REFUSALS as refusal:
        raise Refused(f"Game {table.id}: {refusal}") from None
    await answer_move(interaction, moved)


async def tapped(interaction: Interaction, button: ButtonId, move: Move) -> None:
    if table := await try_tap(interaction, button, move, button.deal):
        await answer_move(interaction, table)


async def try_tap(interaction: Interaction, button: ButtonId, move: Move, deal: int | None) -> Table | None:
    """Make a move and return the table, or None if it was refused and the panel now says why."""
    tables = interaction.client.services.tables
    try:
        table = await _move(interaction, button.game, move, deal)
    except REFUSALS as refusal:
        if not reply(interaction).from_private_message:
            raise Refused(f"Game {button.game}: {refusal}") from None
        note_opened(interaction, table := await tables.service.get(button.game))
        # A finished game's screen says so itself.
        await tables.presenter.show_hand(interaction, table, f"⚠️ {refusal}" if table.open else "")
        return None
    await close_question(interaction, button, table)
    return table


async def suggest(interaction: Interaction, phase: Phase, text: str) -> list[app_commands.Choice[str]]:
    """Autocomplete: the legal choices that fit what is typed so far. Of several games, each is named."""
    user_id = interaction.user.id
    tables = await interaction.client.services.tables.finder.at_hand(user_id, channel_of(interaction))
    text, game_id = meaning.named_game(text)
    by_game = [
        [
            f"{spell(cards)} in game {table.id}" if len(tables) > 1 else spell(cards)
            for cards in _choices(table.view(table.seat_of(user_id)), text)
        ]
        for table in tables
        if table.game.phase is phase and game_id in (None, table.id)
    ]
    # Each game gets its share of the list, and its choices stay together.
    kept = [cards for row in zip_longest(*by_game) for cards in row if cards][:MOST_CHOICES]
    return [
        app_commands.Choice(name=cards, value=cards) for some in by_game for cards in some if cards in kept
    ]


def _choices(view: View, text: str) -> list[Cards]:
    choices = list(combinations(view.legal, view.rules.discarded if view.phase is Phase.DISCARD else 1))
    # The last word may be half typed, so it is dropped if it does not read.
    for attempt in (text, text.rpartition(" ")[0]):
        with suppress(RuleError):
            named = set(pick_cards(attempt, view.hand))
            return [cards for cards in choices if named <= set(cards)]
    return choices


async def _move(interaction: Interaction, game_id: int, move: Move, deal: int | None) -> Table:
    table = await interaction.client.services.tables.service.move(game_id, interaction.user.id, move, deal)
    interaction.client.router.refund_tap(interaction.user.id)
    note_opened(interaction, table)
    return table


async def answer_move(interaction: Interaction, table: Table) -> None:
    tables, user_id = interaction.client.services.tables, interaction.user.id
    await tables.presenter.answer(interaction, table)
    if table.open and table.setup.pace is Pace.LIVE:
        return
    if has_step(table):
        # The steps that need no tap may hand the turn straight back.
        table = await tables.service.at_rest(table.id)
    if not table.awaits(user_id) and (waiting := await tables.finder.awaiting(user_id)):
        await reply(interaction).private(next_game_screen(waiting, user_id))
