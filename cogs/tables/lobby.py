"""A lobby's buttons, and rematches."""

from functools import partial

from bot.ai import Level
from bot.app import CribbageBot, Interaction
from bot.delivery import rights
from bot.delivery.access import place_kind
from bot.delivery.ids import ButtonId
from bot.delivery.reply import reply
from bot.runtime.places import PlaceKind
from bot.tables import seating
from bot.tables.model import Status, Table
from bot.tables.ui.lobby import answered_screen, offer_screen
from bot.tables.ui.words import link
from cogs.tables._rights import at_table, may_sit, player
from cogs.tables._seats import play_again, take_seat, unseat_departed
from cogs.tables._tables import note_opened


async def _read_challenge(interaction: Interaction, button: ButtonId) -> None:
    table = await interaction.client.services.tables.service.get(button.game)
    seating.require_invited(table, interaction.user.id)
    await reply(interaction).update(offer_screen(table, interaction.user.id))


async def _join(interaction: Interaction, button: ButtonId) -> None:
    lobby = await interaction.client.services.tables.service.get(button.game)
    if button.action == "accept" and lobby.status is Status.LOBBY:
        seating.require_invited(lobby, interaction.user.id)
    side = button.arg % 2 if button.action == "join-side" else None
    await _answer(interaction, button, await take_seat(interaction, lobby, side))


async def _add_computer(interaction: Interaction, button: ButtonId) -> None:
    tables = interaction.client.services.tables
    await unseat_departed(interaction, await tables.service.get(button.game))
    table = await tables.lobbies.add_computers(
        button.game, interaction.user.id, Level.MEDIUM, 1, interaction.id
    )
    note_opened(interaction, table)
    await tables.presenter.answer(interaction, table)


async def _leave(interaction: Interaction, button: ButtonId) -> None:
    leave = partial(
        seating.decline if button.action == "decline" else seating.leave_lobby, user_id=interaction.user.id
    )
    await _answer(
        interaction, button, await interaction.client.services.tables.service.change(button.game, leave)
    )


async def _answer(interaction: Interaction, button: ButtonId, table: Table) -> None:
    """Answer a lobby's button. A private offer closes, or becomes the hand if the game has begun."""
    if button.get("asked") and table.status is not Status.PLAYING:
        await reply(interaction).update(answered_screen(table, interaction.user.id))
    else:
        await interaction.client.services.tables.presenter.answer(interaction, table)


async def _rematch(interaction: Interaction, button: ButtonId) -> None:
    tables = interaction.client.services.tables
    table = await play_again(interaction, await tables.service.get(button.game))
    if table.takes_over:
        await tables.presenter.answer(interaction, table)
    elif (
        table.opened_after == interaction.id
        and interaction.channel_id == table.place
        and not table.continues_match
    ):
        await tables.presenter.show_table(interaction, table)
    elif table.status is Status.LOBBY:
        await reply(interaction).private(f"You are in. {link(table)} starts when the others have accepted.")
    elif place_kind(interaction) is not PlaceKind.BOT_DM:
        await tables.presenter.show_hand(interaction, table)


async def setup(bot: CribbageBot) -> None:
    bot.router.add(may_sit, {"join": _join, "join-side": _join, "accept": _join})
    bot.router.add(at_table, {"challenge": _read_challenge, "leave": _leave, "decline": _leave})
    bot.router.add(rights.all_of(player, may_sit), {"computer": _add_computer, "rematch": _rematch})
