"""Who may use a command, its suggestions, a form or a button. The router asks before it runs any handler."""

from collections.abc import Awaitable, Callable
from typing import Any

import discord

from bot.delivery.access import server_of
from bot.delivery.ids import ButtonId
from bot.runtime.errors import Refused

# Raises `Refused` for someone without the right. A command comes with an id that names nothing.
Right = Callable[[discord.Interaction[Any], ButtonId], Awaitable[None]]


async def anyone(interaction: discord.Interaction[Any], button: ButtonId) -> None:
    """The right that everyone has, for actions that affect nobody else."""


async def member(interaction: discord.Interaction[Any], button: ButtonId) -> None:
    """Someone in a channel of a server that the bot is in."""
    server_of(interaction)


async def organiser(interaction: discord.Interaction[Any], button: ButtonId) -> None:
    """Require Manage Events. It is checked here because a server can open any command to anyone."""
    server_of(interaction)
    if not is_organiser(interaction.permissions):
        raise Refused("That needs the Manage Events permission. Ask an admin for it.")


async def admin(interaction: discord.Interaction[Any], button: ButtonId) -> None:
    server_of(interaction)
    if not is_admin(interaction.permissions):
        raise Refused("That needs the Manage Server permission. Ask an admin to do it.")


def is_admin(allowed: discord.Permissions) -> bool:
    return allowed.manage_guild or allowed.administrator


def is_organiser(allowed: discord.Permissions) -> bool:
    return allowed.manage_events or is_admin(allowed)


def all_of(*rights: Right) -> Right:
    async def check(interaction: discord.Interaction[Any], button: ButtonId) -> None:
        for right in rights:
            await right(interaction, button)

    return check
