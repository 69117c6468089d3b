"""The show: counting your own hand, calling muggins, and having the last show explained."""

from contextlib import suppress

from discord import app_commands

from bot.app import CribbageBot, Interaction
from bot.delivery import rights
from bot.delivery.ids import ButtonId
from bot.delivery.reply import reply
from bot.delivery.router import form_answer
from bot.rules import Call, Counting, Move, Phase, Show
from bot.rules.cards import spell
from bot.rules.decide import check_turn
from bot.rules.events import Claimed
from bot.rules.scoring import BEST_HAND
from bot.runtime.errors import Refused
from bot.tables import moves
from bot.tables.model import Table
from bot.tables.ui.counted import last_show_screen
from cogs.tables._tables import at_table, channel_of, guild_of, watched_table
from cogs.tables._turns import tapped, typed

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
        await typed(interaction, lambda current, seat: moves.call(current, seat, missed))
        return
    seated = await interaction.client.services.tables.finder.seated(
        interaction.user.id, channel_of(interaction)
    )
    to_count = (one for one in seated if one.game.phase in COUNTING and one.awaits(interaction.user.id))
    table = min(to_count, key=lambda one: one.game.phase is Phase.MUGGINS, default=None)
    table = table or await _table_to_show(interaction)
    by_hand = table.rules.counting is not Counting.AUTO and table.seat_of(interaction.user.id) is not None
    if not by_hand or (count is None and table.game.phase not in COUNTING):
        await reply(interaction).private(last_show_screen(table))
    elif table.game.phase is Phase.MUGGINS:
        raise Refused("A count is open to muggins. Opponents call with `missed`, where 0 is a pass.")
    else:
        await typed(interaction, lambda current, seat: moves.show(current, seat, count))


async def _table_to_show(interaction: Interaction) -> Table:
    """A game under way here, or else the person's own last one."""
    with suppress(Refused):
        if (table := await watched_table(interaction)).game.deal and not table.sealed:
            return table
    return await interaction.client.services.tables.finder.finished(
        interaction.user.id, guild_of(interaction)
    )


async def ask_count(interaction: Interaction, button: ButtonId) -> None:
    table = await _on_turn(interaction, button, Show)
    view, muggins = table.view(), table.rules.counting is Counting.MUGGINS
    await reply(interaction).ask(
        _form_id("count", table),
        "Count your crib" if view.phase is Phase.CRIB else "Count your hand",
        f"{spell(view.face_up)}, with {view.starter}",
        "Your count" if muggins else "Your count, or blank for mine",
        required=muggins,
    )


async def ask_call(interaction: Interaction, button: ButtonId) -> None:
    table = await _on_turn(interaction, button, Call)
    view = table.view()
    claimed = next(event for event in reversed(view.log) if isinstance(event, Claimed))
    await reply(interaction).ask(
        _form_id("call", table),
        f"Muggins: what did {claimed.points} miss?",
        f"{spell(view.face_up)}, with {view.starter}",
        "The points missed, not the total",
        required=True,
    )


async def answer(interaction: Interaction, button: ButtonId) -> None:
    """A form's number, or the Pass button."""
    text = form_answer(interaction)
    if text and not (text.isdecimal() and len(text) <= 2):
        raise Refused(f"Type just a number, from 0 to {BEST_HAND}. Press the button to try again.")
    number = int(text) if text else None

    def move(table: Table, seat: int) -> Table:
        if button.arg != moves.hands_shown(table):
            raise Refused("That hand has been counted already.")
        if button.action == "count":
            return moves.show(table, seat, number)
        return moves.call(table, seat, number or 0)

    await tapped(interaction, button, move)


async def _on_turn(interaction: Interaction, button: ButtonId, kind: type[Move]) -> Table:
    """The table, if it is this person's turn for this kind of move."""

    def check(table: Table, seat: int) -> Table:
        check_turn(table.game, kind, seat)
        return table

    return await interaction.client.services.tables.service.move(
        button.game, interaction.user.id, check, button.deal
    )


def _form_id(action: str, table: Table) -> ButtonId:
    return ButtonId(action, table.id, table.game.deal, moves.hands_shown(table))


async def setup(bot: CribbageBot) -> None:
    bot.cribbage.add(rights.anyone, show)
    handlers = {"show": ask_count, "muggins": ask_call, "count": answer, "call": answer, "pass": answer}
    bot.router.add(at_table, handlers)
