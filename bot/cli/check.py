"""`cribbage-bot check`: would the bot start? It connects to nothing and changes nothing."""

import asyncio
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from bot.ops.instance import storage_failures
from bot.runtime.config import Settings, load_settings
from bot.runtime.errors import Failure
from db import schema
from db.migrate import require_writable

# Discord's limits on one top-level command.
MAX_DESCRIPTION = 100
MAX_ENTRIES = 25
MAX_CHARACTERS = 8000


def configure(parser: ArgumentParser) -> None:
    parser.epilog = "It reads the whole database, changes nothing, and is safe while the bot runs."


def main(args: Namespace) -> int:
    settings = load_settings()
    token = "only Discord can confirm the token" if settings.token else "but `run` also needs DISCORD_TOKEN"
    print(f"Settings: ok, {token}")
    with storage_failures():
        print(f"Database: ok, {_database(settings.database)}")
        commands = asyncio.run(_definitions(settings))
    for command in commands:
        if faults := list(over_limits(command)):
            raise Failure(f"Discord would refuse /{command['name']}: {faults[0]}.")
    print("Commands: ok,", " and ".join(f"{len(each['options'])} in /{each['name']}" for each in commands))
    return 0


def over_limits(command: dict[str, Any]) -> Iterator[str]:
    """The limits that discord.py leaves for Discord to enforce."""
    characters = 0
    for part in _parts(command):
        characters += sum(len(str(part.get(key, ""))) for key in ("name", "description", "value"))
        if max(len(part["name"]), len(part.get("description", ""))) > MAX_DESCRIPTION:
            yield f"the text of {part['name']} is over {MAX_DESCRIPTION} characters"
        if len(part.get("options") or part.get("choices") or ()) > MAX_ENTRIES:
            yield f"{part['name']} has over {MAX_ENTRIES} entries"
    if characters > MAX_CHARACTERS:
        yield f"its text is over {MAX_CHARACTERS} characters"


def _parts(part: dict[str, Any]) -> Iterator[dict[str, Any]]:
    yield part
    for child in part.get("options") or part.get("choices") or ():
        yield from _parts(child)


def _database(path: Path) -> str:
    version, newest = schema.examine(path, thorough=True), len(schema.migrations())
    with schema.explained(path):
        require_writable(path)
    if version == 0:
        return f"{path} will be created"
    if version < newest:
        return f"{path} will be backed up and upgraded from version {version} to {newest}"
    return f"{path} is sound, at version {version}"


async def _definitions(settings: Settings) -> list[dict[str, Any]]:
    """Load every cog, on a database of its own."""
    from bot.app import CribbageBot
    from bot.ops.logs import start_logging

    start_logging("WARNING", settings.token)
    with TemporaryDirectory() as folder:
        async with CribbageBot(replace(settings, database=Path(folder) / "check.db")) as bot:
            await bot.load_commands()
            return [command.to_dict(bot.tree) for command in bot.tree.get_commands()]
