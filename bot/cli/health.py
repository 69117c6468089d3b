"""`cribbage-bot health`: status 0 if the bot on this database is connected and can save moves."""

from argparse import ArgumentParser, Namespace

from bot.ops.health import WELL, Pulse
from bot.runtime.config import load_settings
from bot.runtime.errors import Failure


def configure(parser: ArgumentParser) -> None:
    parser.epilog = "Exits with status 0 if the bot is connected and can save moves, and otherwise with 1."


def main(args: Namespace) -> int:
    database = load_settings().database
    if (state := Pulse(database).read()) != WELL:
        raise Failure(f"The bot on {database} is {state}.")
    print("The bot is connected and can save moves.")
    return 0
