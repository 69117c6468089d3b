"""For the subcommands that use the database beside the running bot."""

import asyncio
import re
from argparse import ArgumentTypeError
from collections.abc import Awaitable, Callable

from bot.ops.instance import storage_failures
from bot.runtime.config import load_settings
from bot.tables.restoring import is_backup
from db import Database, operator_bans


def run_on_database(work: Callable[[Database], Awaitable[str]]) -> int:
    """Run `work` on the bot's database, and print what it returns."""
    path = load_settings().database

    async def run() -> str:
        db = await Database.join(path)
        try:
            return await work(db)
        finally:
            await db.close()

    with storage_failures():
        print(asyncio.run(run()))
    return 0


async def take_up_bans(db: Database) -> None:
    """Before a ban is changed in a backup that was just restored, whose bans would overwrite the copy."""
    if await is_backup(db):
        async with db.transaction() as tx:
            await operator_bans.take_up_copy(db, tx)


def discord_id(text: str) -> int:
    """An id as Copy ID gives it, or a mention.

    >>> discord_id("<@123456789012345678>")
    123456789012345678
    """
    found = re.fullmatch(r"(?:<@!?)?([1-9]\d{16,18})>?", text.strip(), re.ASCII)
    if not found or int(found[1]) >= 2**63:
        raise ArgumentTypeError(
            "that is not a Discord id, which has 17 to 19 digits. Take it from `cribbage-bot reports`, "
            "or turn on Developer Mode in Discord and use Copy User ID or Copy Server ID"
        )
    return int(found[1])
