"""Running a command from a button or a form, so that the two ways to do a job cannot differ."""

import inspect
from typing import Any

import discord

from bot.delivery.ids import ButtonId


async def run_command(interaction: discord.Interaction[Any], name: str, /, **options: object) -> None:
    """Run a command as if the person had typed `/cribbage name`, checking the same right."""
    command = interaction.client.cribbage.get_command(name)
    await command.extras["right"](interaction, ButtonId(name))
    # The group wraps each callback to answer its refusals, and a button's handler needs to hear of them.
    await inspect.unwrap(command.callback)(interaction, **options)
