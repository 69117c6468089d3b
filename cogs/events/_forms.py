"""Reading what an organiser types, and giving it back to them when it cannot be used."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from discord import ui

from bot.app import Interaction
from bot.events.model import LONGEST_NAME
from bot.runtime.errors import Refused
from bot.runtime.text import printable
from cogs.events._questions import ask


@asynccontextmanager
async def retrying(interaction: Interaction, filled_in: ui.Modal) -> AsyncIterator[None]:
    """Turn a refusal into an answer with a button that opens the form again, filled in as it was sent."""
    try:
        yield
    except Refused as refusal:
        await ask(interaction, str(refusal), {"Back to the form": filled_in})


def read_name(text: str | None) -> str | None:
    return printable(text, LONGEST_NAME) if text and text.strip() else None


def read_games(text: str) -> int | None:
    if text and not text.isdecimal():
        raise Refused("Give the games as a number, like `9`.")
    return int(text) if text else None
