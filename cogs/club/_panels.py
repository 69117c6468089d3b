"""What the club's cogs share."""

from bot.app import Interaction
from bot.club.drafts import Draft
from bot.club.ui.preview import preview_screen
from bot.club.wiring import Club
from bot.delivery import rights
from bot.delivery.access import server_of
from bot.delivery.reply import reply
from bot.delivery.screen import Screen


def club_of(interaction: Interaction) -> Club:
    return interaction.client.services.club


async def show(interaction: Interaction, screen: Screen) -> None:
    """In private: in place of the panel that was pressed, but never over a public message."""
    answer = reply(interaction)
    await (answer.update if answer.from_private_message else answer.private)(screen)


async def reseed(interaction: Interaction) -> None:
    """Call after a season's cards change: a playoff that has yet to start takes its players from them."""
    await interaction.client.services.events.scheduler.wake_for_qualifiers(server_of(interaction))


async def show_preview(interaction: Interaction, draft: Draft, page: int = 0) -> None:
    plan = await club_of(interaction).imports.plan(draft)
    await show(interaction, preview_screen(plan, page, admin=rights.is_admin(interaction.permissions)))
