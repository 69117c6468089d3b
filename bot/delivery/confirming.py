"""The second tap that a change needs when it cannot be undone."""

from typing import Any

import discord
from discord import ButtonStyle

from bot.delivery.ids import ButtonId
from bot.delivery.reply import reply
from bot.delivery.rights import Right
from bot.delivery.screen import GREY, Block, Button, Buttons, Screen
from bot.runtime.errors import Refused

CANCEL = "cancel"
_SECONDS = 15 * 60


def question(*blocks: Block | None, yes: Button, no: str = "Cancel") -> Screen:
    """Say all that will follow in `blocks`, and send it in private. Declare `yes` as `confirmed`."""
    return Screen(*blocks, Buttons(yes._replace(style=ButtonStyle.danger), Button(no, ButtonId(CANCEL))))


def confirmed(command: str) -> Right:
    """The right for a Confirm button: it must be on the presser's own private question, and recent."""

    async def check(interaction: discord.Interaction[Any], button: ButtonId) -> None:
        asked = interaction.message
        if (
            asked is None
            or not reply(interaction).from_private_message
            or (interaction.created_at - (asked.edited_at or asked.created_at)).total_seconds() > _SECONDS
        ):
            raise Refused(f"That question has expired, so nothing has changed. Use `{command}` again.")

    return check


async def cancel(interaction: discord.Interaction[Any], button: ButtonId) -> None:
    await reply(interaction).update(Screen("Cancelled. Nothing was changed.", accent=GREY))
