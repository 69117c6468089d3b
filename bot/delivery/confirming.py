"""The second tap that a change needs when it cannot be undone."""

from typing import Any

import discord

from bot.delivery.reply import reply
from bot.runtime.errors import Refused

_SECONDS = 15 * 60


def require_confirmation(interaction: discord.Interaction[Any], command: str) -> None:
    """The button must be on the presser's own question, and not one that they scrolled past long after."""
    question = interaction.message
    if (
        question is None
        or not reply(interaction).from_private_message
        or (interaction.created_at - question.created_at).total_seconds() > _SECONDS
    ):
        raise Refused(f"That question has expired, so nothing has changed. Use `{command}` again.")
