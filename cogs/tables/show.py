"""The show: counting your own hand, calling muggins, and looking back at earlier ones."""

from contextlib import suppress

from discord import app_commands

from bot.app import CribbageBot, Interaction
from bot.delivery import forms, rights
from bot.delivery.ids import ButtonId
from bot.delivery.reply import reply
from bot.rules import Counting, Phase
from bot.rules.scoring import BEST_HAND
from bot.runtime.errors import Refused
from bot.tables import moves, seating
from bot.tables.model import Table
from bot.tables.ui.counted import explanation_screen
from bot.tables.ui.counting import ANSWER, counting_form
from bot.tables.ui.games import which_game_screen
from bot.tables.ui.hands import hands_screen
from cogs.tables._rights import at_table, player
from cogs.tables._tables import channel_of, guild_of, note_opened, public_table
from cogs.tables._turns import answer_move, try_tap, typed

COUNTING = (Phase.SHOW, Phase.CRIB, Phase.MUGGINS)
Points = app_commands.Range[int, 0, BEST_HAND]


@app_commands.command(description="Count your hand, call muggins, or have the last show explained")
@app_commands.describe(
    count="What your hand or crib is worth",
    missed="To call muggins: the points that your opponent missed, or 0 to pass",
)
async def show(interaction: Interaction, count: Points | None = None, missed: Points | None = None) -> None:
    # Two options, so that a call which comes too late is never taken for the caller's own count.
    if missed is not None:
        if count is not None:
            raise Refused("Give `count` for your own hand or `missed` for an opponent's, but not both.")
        await typed(interaction, lambda table, seat: moves.call_muggins(table, seat, missed), points=missed)
        return
    finder, user_id = interaction.client.services.tables.finder, interaction.user.id
    tables = [table for table in await finder.at_hand(user_id, channel_of(interaction)) if table.game.deal]
    if count is not None and any(map(_counted_by_hand, tables)):
        await typed(interaction, lambda table, seat: moves.show(table, seat, count), points=count)
        return
    last = finder.last_opened(user_id, [*tables, *await _just_finished(interaction)])
    if last is None and len(tables) > 1:
        await reply(interaction).private(which_game_screen("Show which game?", tables, user_id, "explain"))
        return
    chosen = last or (tables[0] if tables else await _other_game(interaction))
    if chosen in tables and _counted_by_hand(chosen) and chosen.game.phase in COUNTING:
        await typed(interaction, lambda table, seat: moves.show(table, seat, None), game_id=chosen.id)
    else:
        await reply(interaction).private(explanation_screen(chosen, chosen.game.deal))


def _counted_by_hand(table: Table) -> bool:
    return table.rules.counting is not Counting.AUTO


async def _just_finished(interaction: Interaction) -> list[Table]:
    """The person's last finished game, if it was played here."""
    with suppress(Refused):
        finder = interaction.client.services.tables.finder
        table = await finder.finished(interaction.user.id, guild_of(interaction))
        if channel_of(interaction) in (None, table.channel_id, table.place):
            return [table]
    return []


async def _other_game(interaction: Interaction) -> Table:
    """For someone with no game under way here: the channel's newest, or else their own last one."""
    if (table := await public_table(interaction)) and table.game.deal and not table.sealed:
        return table
    finder = interaction.client.services.tables.finder
    return await finder.finished(interaction.user.id, guild_of(interaction))


async def _explain(interaction: Interaction, button: ButtonId) -> None:
    table = await interaction.client.services.tables.service.get(button.game)
    if table.sealed:
        seating.require_seat(table, interaction.user.id)
    page = button.get("page")
    screen = explanation_screen(table, button.deal or table.game.deal, page or 0)
    if button.get("asked"):
        note_opened(interaction, table)
    # Otherwise answer in a new message, so that the table or the hand is not drawn over.
    in_place = page is not None or button.get("asked")
    await (reply(interaction).update if in_place else reply(interaction).private)(screen)


async def _hands(interaction: Interaction, button: ButtonId) -> None:
    tables = interaction.client.services.tables
    table = await tables.service.get(button.game)
    if table.sealed:
        seating.require_seat(table, interaction.user.id)
    screen = hands_screen(table, button.deal, None if table.open else await tables.finder.sequel(table.id))
    await (reply(interaction).update if button.get("page") else reply(interaction).private)(screen)


async def _ask(interaction: Interaction, button: ButtonId) -> None:
    """Open the form behind the Show or Muggins! button."""
    require = moves.require_call if button.action == "muggins" else moves.require_count

    def check(table: Table, seat: int) -> Table:
        require(table, seat, (button.deal, button.arg))
        return table

    if table := await try_tap(interaction, button, check, None):
        services = interaction.client.services
        deadline = services.tables.service.deadline(table)
        await reply(interaction).open(counting_form(table, deadline and deadline - services.now()))


async def _answer(interaction: Interaction, button: ButtonId) -> None:
    """Take a count or a call: from the form, from a button that carries a typed one, or from Pass."""
    text = forms.Answers(interaction).text(ANSWER)
    if text and not (text.isdecimal() and len(text) <= 2):
        raise Refused(
            f"Game {button.game}: type just a number, from 0 to {BEST_HAND}. Press the button to try again."
        )
    number, turn = int(text) if text else button.get("points"), (button.deal, button.arg)

    def move(table: Table, seat: int) -> Table:
        if button.action == "count":
            return moves.show(table, seat, number, turn)
        return moves.call_muggins(table, seat, number or 0, turn)

    # The move checks the deal itself, so that a late call is told that it is late.
    if table := await try_tap(interaction, button, move, None):
        await answer_move(interaction, table)


async def setup(bot: CribbageBot) -> None:
    bot.cribbage.add(rights.anyone, show)
    bot.router.add(
        player, {"show": _ask, "muggins": _ask, "count": _answer, "call": _answer, "pass": _answer}
    )
    bot.router.add(at_table, {"explain": _explain, "hands": _hands})
