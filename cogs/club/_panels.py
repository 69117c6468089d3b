"""What the club's cogs share."""

import asyncio

from bot.app import Interaction
from bot.club.drafts import Draft
from bot.club.ui.preview import preview_screen
from bot.club.wiring import Club
from bot.delivery import rights
from bot.delivery.access import server_of
from bot.delivery.ids import ButtonId
from bot.delivery.reply import reply
from bot.delivery.screen import Screen


def club_of(interaction: Interaction) -> Club:
    return interaction.client.services.club


def pressed_draft(interaction: Interaction, button: ButtonId) -> Draft:
    draft_id = button.get("draft") or 0
    return club_of(interaction).drafts.get(draft_id, server_of(interaction), interaction.user.id)


async def show(interaction: Interaction, screen: Screen) -> None:
    """Show a screen in private: in place of the pressed panel, but never over a public message."""
    answer = reply(interaction)
    await (answer.update if answer.from_private_message else answer.private)(screen)


async def reseed(interaction: Interaction) -> None:
    """Call after a season's cards change: a playoff that has yet to start takes its players from them."""
    await interaction.client.services.events.scheduler.wake_for_qualifiers(server_of(interaction))


async def show_preview(interaction: Interaction, draft: Draft, page: int = 0) -> None:
    plan = await club_of(interaction).imports.plan(draft)
    admin = rights.is_admin(interaction.permissions)
    # In a thread, because laying out a large import would hold up the tables.
    await show(interaction, await asyncio.to_thread(preview_screen, plan, page, admin=admin))
