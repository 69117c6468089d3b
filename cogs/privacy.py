"""Erasing a person's data at their wish, and a server's after the bot has left it."""

from functools import partial

import discord
from discord import app_commands

from bot.app import CribbageBot, Interaction
from bot.delivery import rights
from bot.delivery.confirming import cancel, confirmed, question
from bot.delivery.faults import Fault, Undelivered
from bot.delivery.ids import ButtonId
from bot.delivery.reply import reply
from bot.delivery.screen import Button, Screen
from bot.players.people import FORGOTTEN
from bot.privacy import GRACE_DAYS
from bot.runtime.durations import DAY, MINUTE
from bot.runtime.erasure import PersonErased, ServerErased
from bot.runtime.text import lines


@app_commands.command(name="forget-me", description="See what the bot stores about you, and erase it")
async def forget_me(interaction: Interaction) -> None:
    await reply(interaction).private(
        question(
            lines(
                "### Erase your data?",
                "I keep your Discord id and display name, your games, ratings, dailies and settings, until "
                f"you erase them or until {GRACE_DAYS} days after I leave a server. I read no chat.",
            ),
            lines(
                "This erases them **in every server**, and cannot be undone.",
                "- You resign any game that you are in.",
                f"- Other players keep their games and wins, with you as “{FORGOTTEN}”.",
                "- A daily that you have begun cannot be played again.",
                "- Messages already in Discord stay there.",
            ),
            yes=Button("Erase my data", ButtonId("forget")),
        )
    )


async def _forget(interaction: Interaction, button: ButtonId) -> None:
    services = interaction.client.services
    await services.privacy.forget(interaction.user.id)
    await reply(interaction).update(
        Screen("Your data is erased. If you play again, you start as a new player.")
    )


async def _check_servers(bot: CribbageBot) -> float:
    """Catch up with removals and returns that came while the bot was down, and erase what is due."""
    privacy, wait = bot.services.privacy, float(DAY)
    # A server in an outage is still listed, as unavailable.
    for guild_id in await privacy.known_servers():
        if bot.get_guild(guild_id) is None and await _removed(bot, guild_id):
            await privacy.leave(guild_id)
    for guild_id, erase_at in (await privacy.left_servers()).items():
        if bot.get_guild(guild_id):
            await _come_back(bot, guild_id)
        elif erase_at <= bot.services.now():
            await privacy.erase(guild_id)
        else:
            wait = min(wait, erase_at - bot.services.now())
    return wait


async def _removed(bot: CribbageBot, guild_id: int) -> bool:
    """Whether Discord says that the bot is out of a server. The cache is not enough: a shard may be slow."""
    try:
        await bot.sender.call(lambda: bot.http.get_guild(guild_id, with_counts=False), background=True)
    except Undelivered as failure:
        return failure.fault in (Fault.CHANNEL_GONE, Fault.FORBIDDEN)
    return False


async def _come_back(bot: CribbageBot, guild_id: int) -> None:
    await bot.services.privacy.come_back(guild_id)
    bot.services.daily.days.wake_in(0)
    await bot.services.events.redraw_called_off(guild_id)


async def setup(bot: CribbageBot) -> None:
    async def on_guild_remove(guild: discord.Guild) -> None:
        await bot.services.privacy.leave(guild.id)

    async def on_guild_join(guild: discord.Guild) -> None:
        await _come_back(bot, guild.id)

    bot.add_listener(on_guild_remove)
    bot.add_listener(on_guild_join)
    bot.delivery.add_job("departed servers", partial(_check_servers, bot))
    rewriting = bot.delivery.add_job("clearing erased rows", bot.services.privacy.rewrite_if_owed)
    for notice in (PersonErased, ServerErased):
        bot.services.notices.subscribe(notice, lambda _: rewriting.wake_in(MINUTE))
    bot.cribbage.add(rights.anyone, forget_me)
    bot.router.add(confirmed("/cribbage forget-me"), {"forget": _forget})
    bot.router.add(rights.anyone, {"forget-not": cancel})
