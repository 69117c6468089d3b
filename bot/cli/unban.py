"""`cribbage-bot unban`: let a banned person or server back in."""

from argparse import ArgumentParser, Namespace
from functools import partial

from bot.cli._database import discord_id, run_on_database, take_up_bans
from db import Database, operator_bans


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("id", type=discord_id, metavar="ID", help="the Discord id of a person or a server")


def main(args: Namespace) -> int:
    return run_on_database(partial(_unban, args.id))


async def _unban(banned_id: int, db: Database) -> str:
    await take_up_bans(db)
    async with db.transaction() as tx:
        if not await operator_bans.remove(tx, banned_id):
            return f"{banned_id} is not banned, so nothing has changed."
        await operator_bans.save_copy(tx, db.path)
    return (
        f"Lifted the ban on {banned_id}. That takes hold within 10 seconds, or when the bot next starts.\n"
        "Nobody is told. Games and events that it ended stay ended. A person has their open club rating "
        "back when they next use `/cribbage find`."
    )
