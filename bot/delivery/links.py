"""Commands that a message names in backticks, made into links that can be tapped."""

import re
from collections.abc import Iterable
from typing import TypeVar
from weakref import WeakKeyDictionary

import discord
from discord import app_commands

from bot.delivery.screen import Screen

_Shown = TypeVar("_Shown", Screen, str)

# A link cannot fill in options, so those stay as text after it.
_NAMED = re.compile(r"(?<![\\`])`(/[a-z-]+ [a-z-]+)(?: ([^`\n]+))?`")
_links: WeakKeyDictionary[discord.Client, dict[str, str]] = WeakKeyDictionary()


def remember(client: discord.Client, commands: Iterable[app_commands.AppCommand]) -> None:
    """Note the commands' ids, which links need. Until this is called, commands stay as plain text."""
    _links[client] = {
        f"/{option.qualified_name}": option.mention
        for command in commands
        for option in command.options
        if isinstance(option, app_commands.AppCommandGroup)
    }


def linked(client: discord.Client, shown: _Shown) -> _Shown:
    """Turn commands in backticks into links. An `alert` is left alone, as notifications show no markup."""
    links = _links.get(client, {})

    def link(named: re.Match[str]) -> str:
        if named[1] not in links:
            return named[0]
        return f"{links[named[1]]} `{named[2]}`" if named[2] else links[named[1]]

    if isinstance(shown, str):
        return _NAMED.sub(link, shown)
    if not any(isinstance(block, str) and "`/" in block for block in shown.blocks):
        return shown
    return shown.but(
        blocks=[_NAMED.sub(link, part) if isinstance(part, str) else part for part in shown.blocks]
    )
