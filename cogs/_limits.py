"""Costly requests wait for their turn, and past a limit are refused."""

from contextlib import AbstractAsyncContextManager

from bot.app import Interaction


def coach_turn(interaction: Interaction) -> AbstractAsyncContextManager[None]:
    return interaction.client.services.limits.questions.turn(interaction.user.id, interaction.guild_id)


def download_turn(interaction: Interaction) -> AbstractAsyncContextManager[None]:
    return interaction.client.services.limits.downloads.turn(interaction.user.id, interaction.guild_id)
