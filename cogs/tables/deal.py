"""`/cribbage deal`: start a lobby early, deal a hand, or go on to a match's next game."""

from contextlib import suppress

from discord import app_commands

from bot.app import CribbageBot, Interaction
from bot.delivery import rights
from bot.delivery.ids import ButtonId
from bot.delivery.reply import person, reply
from bot.rules import Counting, Phase
from bot.runtime.errors import Refused
from bot.tables import moves, seating
from bot.tables.model import Status, Table
from bot.tables.policy import Rematch
from bot.tables.ui.games import which_game_screen
from bot.tables.ui.lobby import early_start_question
from cogs.tables._rights import may_sit, player, require_present
from cogs.tables._seats import play_again, unseat_departed
from cogs.tables._tables import channel_of, guild_of, note_opened
from cogs.tables._turns import tapped, typed


@app_commands.command(description="Deal the next hand, or start a lobby with those who are there")
async def deal(interaction: Interaction) -> None:
    bot, user = interaction.client, person(interaction.user)
    seated = await bot.services.tables.finder.at_hand(user.id, channel_of(interaction))
    lobbies = [table for table in seated if table.status is Status.LOBBY]
    if any(table.game.phase is Phase.DEAL and table.awaits(user.id) for table in seated):
        await typed(interaction, moves.deal)
    elif len(lobbies) > 1:
        await reply(interaction).private(which_game_screen("Start which game?", lobbies, user.id, "start"))
    elif lobbies:
        await start_early(interaction, ButtonId("start", lobbies[0].id))
    elif (last := await _match_in_progress(interaction)) and all(
        table.follows != last.id for table in seated
    ):
        await require_present(interaction, last)
        await bot.services.tables.presenter.show_hand(interaction, await play_again(interaction, last))
    elif seated and all(table.rules.counting is Counting.AUTO for table in seated):
        raise Refused("This game deals itself. See your cards with `/cribbage hand`.")
    else:
        await typed(interaction, moves.deal)


async def _match_in_progress(interaction: Interaction) -> Table | None:
    """The person's last game, if it was here and left a match undecided."""
    with suppress(Refused):
        last = await interaction.client.services.tables.finder.finished(
            interaction.user.id, guild_of(interaction)
        )
        here = channel_of(interaction) in (None, last.channel_id, last.place)
        if last.match_goes_on and here and last.policy.rematch is Rematch.BY_PLAYERS:
            return last
    return None


async def start_early(interaction: Interaction, button: ButtonId) -> None:
    """Start a lobby short-handed. If that would break up a game of pairs, ask first."""
    bot, user_id = interaction.client, interaction.user.id
    await unseat_departed(interaction, await bot.services.tables.service.get(button.game))
    lobby = await bot.services.tables.service.get(button.game)
    if lobby.rules.partners and not button.arg:
        seating.require_lobby(lobby)
        seating.require_seat(lobby, user_id)
        await reply(interaction).private(early_start_question(lobby, seating.shrink(lobby)))
        return
    table = await bot.services.tables.lobbies.start_early(
        lobby.id, user_id, interaction.id, button.arg or lobby.version
    )
    note_opened(interaction, table)
    await bot.services.tables.presenter.answer(interaction, table)


async def deal_button(interaction: Interaction, button: ButtonId) -> None:
    await tapped(interaction, button, moves.deal)


async def setup(bot: CribbageBot) -> None:
    bot.cribbage.add(rights.anyone, deal)
    bot.router.add(rights.all_of(player, may_sit), {"start": start_early})
    bot.router.add(player, {"deal": deal_button})
