"""The one post that the bot makes on joining a server."""

import discord

from bot.app import CribbageBot
from bot.delivery.access import missing
from bot.home.ui.home import welcome_screen


def _where(guild: discord.Guild) -> discord.TextChannel | None:
    """Where Discord greets newcomers, or else the first channel in which they can chat."""

    def suits(channel: discord.TextChannel) -> bool:
        everyone = channel.permissions_for(guild.default_role)
        open_to_all = channel == guild.system_channel or (everyone.view_channel and everyone.send_messages)
        return open_to_all and not missing(channel.permissions_for(guild.me), thread=False)

    return next(filter(suits, filter(None, [guild.system_channel, *guild.text_channels])), None)


async def setup(bot: CribbageBot) -> None:
    async def on_guild_join(guild: discord.Guild) -> None:
        if channel := _where(guild):
            bot.delivery.errands.start(
                f"the welcome in server {guild.id}",
                lambda: bot.sender.send(channel.id, welcome_screen().but(silent=True), "welcome"),
            )

    bot.add_listener(on_guild_join)
