"""`cribbage-bot ban`: shut a person or a server out of the bot."""

from argparse import ArgumentParser, Namespace
from functools import partial

from bot.cli._database import discord_id, run_on_database, take_up_bans
from bot.runtime.text import printable
from db import Database, operator_bans


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("id", type=discord_id, metavar="ID", help="the Discord id of a person or a server")
    parser.epilog = (
        "A person resigns their games and leaves their events. A server's games and events end with no "
        "result, and its daily post stops. `unban` brings back no game or event."
    )


def main(args: Namespace) -> int:
    return run_on_database(partial(_ban, args.id))


async def _ban(banned_id: int, db: Database) -> str:
    await take_up_bans(db)
    async with db.transaction() as tx:
        if not await operator_bans.add(tx, banned_id):
            return f"{banned_id} is already banned."
        await operator_bans.save_copy(tx, db.path)
    when = "It takes hold within 10 seconds, or when the bot next starts."
    if await operator_bans.is_server(db, banned_id):
        return f"Banned the server {banned_id}. {when}"
    if await operator_bans.is_person(db, banned_id):
        name = await operator_bans.name_of(db, banned_id)
        called = f', who last played as "{printable(name)}"' if name else ""
        return f"Banned the person {banned_id}{called}. {when}"
    return f"Banned {banned_id}. {when} The bot knows no person or server with that id, so check it."
