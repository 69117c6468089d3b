"""Opening a server's daily, in that server or from outside it."""

import asyncio

from bot.app import CribbageBot, Interaction
from bot.daily.day import DailyKind, Day
from bot.daily.ui.buttons import play_id
from bot.daily.ui.discard import discard_panel
from bot.daily.ui.panel import panel
from bot.daily.ui.poster import is_unconfirmed_post
from bot.daily.ui.servers import MOST_SERVERS, servers_screen
from bot.delivery.access import place_kind
from bot.delivery.ids import ButtonId
from bot.delivery.members import member_of
from bot.delivery.reply import person, reply
from bot.players.people import Person
from bot.runtime.errors import Refused
from bot.runtime.places import PlaceKind


def home_server(interaction: Interaction) -> int | None:
    """The server that an interaction comes from, if the bot is in it."""
    return interaction.guild_id if place_kind(interaction) is PlaceKind.SERVER else None


def is_away(interaction: Interaction, day: Day | None) -> bool:
    return day is not None and interaction.guild_id != day.guild_id


async def player_in(interaction: Interaction, guild_id: int) -> Person:
    if guild_id == home_server(interaction):
        return person(interaction.user)
    if member := await member_of(interaction.client, guild_id, interaction.user.id):
        return member
    raise Refused("You and I are no longer both in that server. `/cribbage daily` offers your others.")


async def servers_of(bot: CribbageBot, user_id: int) -> dict[int, str]:
    """A person's servers by name: among all the bot's if it has few, or else where they have played."""
    known = await bot.services.daily.days.servers_of(user_id)
    guilds = list(bot.guilds if len(bot.guilds) <= MOST_SERVERS else filter(None, map(bot.get_guild, known)))
    guilds = sorted(guilds, key=lambda guild: guild.name.casefold())[: 2 * MOST_SERVERS]
    members = await asyncio.gather(*(member_of(bot, guild.id, user_id) for guild in guilds))
    theirs = [guild for guild, member in zip(guilds, members, strict=True) if member]
    return {guild.id: guild.name for guild in theirs[:MOST_SERVERS]}


async def note_post(interaction: Interaction, button: ButtonId, day: Day, kind: DailyKind) -> None:
    """A tap on the day's post shows that it arrived, although a crash kept that from being saved."""
    message = interaction.message
    if message and button == play_id(day, kind) and is_unconfirmed_post(message, day):
        await interaction.client.services.daily.posts.arrived(day, message.id, 0)


async def open_today(interaction: Interaction, kind: DailyKind | None, guild_id: int | None = None) -> None:
    """Answer with a running challenge, by default the first that the server offers."""
    bot, user_id = interaction.client, interaction.user.id
    if (guild_id := guild_id or home_server(interaction)) is None:
        await reply(interaction).private(servers_screen(await servers_of(bot, user_id), kind))
        return
    player, away = await player_in(interaction, guild_id), guild_id != interaction.guild_id
    if (
        kind or next(iter((await bot.services.daily.days.plan(guild_id)).offered), None)
    ) is DailyKind.DISCARD:
        screen = await discard_panel(await bot.services.daily.discards.daily(guild_id, player), away=away)
    else:
        screen = await panel(await bot.services.daily.squares.daily(guild_id, player), away=away)
    await reply(interaction).private(screen)
