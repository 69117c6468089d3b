"""The one policy for errors: a refusal is explained in private, and a fault gets a reference."""

import logging
import secrets
from typing import Any

import discord
from discord import app_commands

from bot.delivery.reply import reply
from bot.delivery.rows import button_rows
from bot.delivery.screen import GREY, Button, Screen
from bot.delivery.way_out import RefusedWithWayOut
from bot.rules import RuleError
from bot.runtime.errors import Refused, StorageError

log = logging.getLogger(__name__)

REFUSALS = (Refused, RuleError)


def explain(error: BaseException, game_id: int = 0) -> str:
    """What to tell the person whose request raised this. Anything but a refusal is also logged."""
    if isinstance(error, app_commands.CommandInvokeError):
        error = error.original
    if isinstance(error, REFUSALS):
        return str(error)
    if isinstance(error, app_commands.TransformerError):
        return "One of those options is not valid. Pick it from the list that Discord offers."
    if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
        return "That command has changed. Restart Discord and try it again."
    reference = secrets.token_hex(3)
    where = f"game {game_id}, reference {reference}" if game_id else f"reference {reference}"
    if isinstance(error, StorageError):
        log.warning("a request was refused (%s): %s", where, error)
        return (
            "I could not save that, so nothing has changed. Try again in a moment, "
            f"and if it goes on, tell whoever runs this bot (reference `{reference}`)."
        )
    log.error("a request failed (%s)", where, exc_info=error)
    return (
        "Something went wrong on my side. Your game is saved. Try again, "
        f"and if it goes on, tell whoever runs this bot (reference `{reference}`)."
    )


async def report(interaction: discord.Interaction[Any], error: BaseException, game_id: int = 0) -> None:
    said = explain(error, game_id)
    if isinstance(error, RefusedWithWayOut):
        rows = button_rows(Button(label, button) for label, button in error.buttons.items())
        await reply(interaction).private(Screen(said, *rows, accent=GREY))
    else:
        await reply(interaction).private(said)
