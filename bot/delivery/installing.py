"""What Discord holds about the application: its commands, and what its Add App button installs."""

import hashlib
import json
import logging
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.delivery import links
from bot.delivery.access import NEEDED
from bot.players.preferences import Preferences

log = logging.getLogger(__name__)

# The Launch command, which Discord makes when Activities are turned on, and refuses to let a sync remove.
_ENTRY_POINT = 4
_ENTRY_POINT_FIELDS = ("id", "type", "name", "description", "handler", "integration_types", "contexts")


async def sync_commands(bot: commands.AutoShardedBot, notes: Preferences, *, always: bool = False) -> None:
    """Send the commands if they have changed since the last time, here or on Discord's side."""
    assert bot.application_id
    wanted = [command.to_dict(bot.tree) for command in bot.tree.get_commands()]
    held: list[Any] = await bot.http.get_global_commands(bot.application_id)
    if always or await notes.recall("commands") != _digest(wanted, held):
        kept = [
            {field: command[field] for field in _ENTRY_POINT_FIELDS if field in command}
            for command in held
            if command.get("type") == _ENTRY_POINT
        ]
        held = await bot.http.bulk_upsert_global_commands(bot.application_id, wanted + kept)
        await notes.remember("commands", _digest(wanted, held))
        log.info("commands synced")
    links.remember(bot, (app_commands.AppCommand(data=command, state=bot._connection) for command in held))


def _digest(wanted: list[dict[str, Any]], held: list[Any]) -> str:
    """A hash that changes if our commands do, or if anyone changes those that Discord holds."""
    versions = sorted((command["id"], command.get("version")) for command in held)
    return hashlib.sha256(json.dumps([wanted, versions], sort_keys=True).encode()).hexdigest()


async def offer_the_bot(application: discord.AppInfo) -> None:
    """Add the bot to the Add App button. By default it installs only the commands, so nothing could post."""
    for_servers = application.guild_integration_config
    offered = for_servers.oauth2_install_params if for_servers else None
    if offered is None or "bot" in offered.scopes:
        return
    # An edit that left User Install out would turn it off.
    by_users = (
        {"user_install_scopes": ["applications.commands"]} if application.user_integration_config else {}
    )
    try:
        await application.edit(
            guild_install_scopes=["applications.commands", "bot"],
            guild_install_permissions=NEEDED,
            **by_users,  # type: ignore[arg-type]
        )
    except discord.HTTPException as error:
        log.warning(
            "Add App gives a server no bot, and Discord refused to change that (code %d). Use the invite "
            "link, or add the bot scope under Installation, Guild Install in the Developer Portal",
            error.code,
        )
    else:
        log.info("Add App now gives a server the bot as well as its commands")
