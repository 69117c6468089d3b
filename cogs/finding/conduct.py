"""Block and Report player."""

from bot.app import CribbageBot, Interaction
from bot.delivery import rights
from bot.delivery.ids import ButtonId
from bot.delivery.reply import reply
from bot.delivery.screen import GREY, Screen
from bot.finding.membership import Reason, opponent_id, opponent_seat
from bot.finding.ui.membership import (
    block_screen,
    blocks_screen,
    opponent_screen,
    reasons_screen,
    reported_screen,
)
from bot.tables.model import Table
from cogs.tables._rights import player


async def _game(interaction: Interaction, button: ButtonId) -> tuple[Table, str]:
    """The button's game, and the name of the presser's opponent in it."""
    table = await interaction.client.services.tables.service.get(button.game)
    return table, table.seat(opponent_seat(table, interaction.user.id)).name


async def _past_game(interaction: Interaction, button: ButtonId) -> None:
    table, _ = await _game(interaction, button)
    club_on = interaction.client.services.open_club.on
    await reply(interaction).update(opponent_screen(table, interaction.user.id, club_on=club_on))


async def _block(interaction: Interaction, button: ButtonId) -> None:
    table, _ = await _game(interaction, button)
    blocked = await interaction.client.services.finding.membership.block(interaction.user.id, table)
    await reply(interaction).private(block_screen(blocked))


async def _list_blocks(interaction: Interaction, button: ButtonId, news: str = "") -> None:
    blocked = await interaction.client.services.finding.membership.blocked(interaction.user.id)
    await reply(interaction).update(blocks_screen(blocked, button.arg, news))


async def _unblock(interaction: Interaction, button: ButtonId) -> None:
    membership = interaction.client.services.finding.membership
    lifted = await membership.unblock(interaction.user.id, button.get("block") or 0)
    await _list_blocks(interaction, button, "Unblocked." if lifted else "That block was lifted earlier.")


async def _ask_reason(interaction: Interaction, button: ButtonId) -> None:
    table, name = await _game(interaction, button)
    # Refuse now if they have been erased, and not after a reason is picked.
    opponent_id(table, interaction.user.id)
    await reply(interaction).private(reasons_screen(table, name))


async def _report(interaction: Interaction, button: ButtonId) -> None:
    (table, name), reason = await _game(interaction, button), [*Reason][button.arg % len(Reason)]
    await interaction.client.services.finding.membership.report(interaction.user.id, table, reason)
    await reply(interaction).update(reported_screen(table, name, reason))


async def _withdraw(interaction: Interaction, button: ButtonId) -> None:
    table, _ = await _game(interaction, button)
    await interaction.client.services.finding.membership.withdraw_report(interaction.user.id, table)
    await reply(interaction).update(Screen("Your report is withdrawn.", accent=GREY, secret=True))


async def setup(bot: CribbageBot) -> None:
    bot.router.add(
        player,
        {
            "open-game": _past_game,
            "block": _block,
            "report-player": _ask_reason,
            "report-reason": _report,
            "report-withdraw": _withdraw,
        },
    )
    bot.router.add(rights.anyone, {"blocked": _list_blocks, "unblock": _unblock})
