"""Who may use the open club's buttons."""

from bot.app import Interaction
from bot.delivery.ids import ButtonId
from bot.delivery.way_out import RefusedWithWayOut


async def club_is_open(interaction: Interaction, button: ButtonId) -> None:
    interaction.client.services.open_club.require_on()


async def has_joined(interaction: Interaction, button: ButtonId) -> None:
    await club_is_open(interaction, button)
    if not await interaction.client.services.open_club.has(interaction.user.id):
        raise RefusedWithWayOut("You are not in the open club.", {"Open club": ButtonId("open-club")})
