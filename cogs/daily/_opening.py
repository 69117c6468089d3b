"""Opening a daily: a server's, in that server or from outside it, or the open club's."""

import asyncio
from contextlib import suppress

from bot.app import CribbageBot, Interaction
from bot.daily.day import DailyKind, Day
from bot.daily.ui.buttons import play_id, servers_button
from bot.daily.ui.discard import discard_panel
from bot.daily.ui.panel import panel
from bot.daily.ui.poster import is_unconfirmed_post
from bot.daily.ui.servers import MOST_SERVERS, servers_screen
from bot.delivery.access import place_kind
from bot.delivery.ids import ButtonId
from bot.delivery.members import member_of
from bot.delivery.reply import person, public_person, reply
from bot.delivery.screen import Buttons, Screen
from bot.delivery.way_out import RefusedWithWayOut
from bot.players.people import Person
from bot.runtime.errors import Refused
from bot.runtime.places import OPEN_CLUB, PlaceKind


def home_server(interaction: Interaction) -> int | None:
    """The server that an interaction comes from, if the bot is in it."""
    return interaction.guild_id if place_kind(interaction) is PlaceKind.SERVER else None


def is_away(interaction: Interaction, day: Day | None) -> bool:
    """Whether this is outside the day's server. A day of the open club is refused once that is off."""
    if day and day.in_open_club:
        _require_open_club(interaction)
    return day is not None and interaction.guild_id != day.guild_id


def _require_open_club(interaction: Interaction) -> None:
    if not interaction.client.settings.open_club:
        raise Refused("That daily is no longer offered. `/cribbage daily` has those that are.")


async def player_in(interaction: Interaction, guild_id: int) -> Person:
    if guild_id == OPEN_CLUB:
        _require_open_club(interaction)
        return public_person(interaction.user)
    if interaction.client.services.bans.has(guild_id):
        raise RefusedWithWayOut(
            "Whoever runs this bot has closed it to that server.", {"Other dailies": servers_button(None).id}
        )
    if guild_id == home_server(interaction):
        return person(interaction.user)
    if member := await member_of(interaction.client, guild_id, interaction.user.id):
        return member
    raise RefusedWithWayOut(
        "You and I are no longer both in that server.", {"Other dailies": servers_button(None).id}
    )


async def servers_of(bot: CribbageBot, user_id: int) -> dict[int, str]:
    """A person's servers by name: among all the bot's if it has few, or else where they have played."""
    known = await bot.services.daily.days.servers_of(user_id)
    guilds = list(bot.guilds if len(bot.guilds) <= MOST_SERVERS else filter(None, map(bot.get_guild, known)))
    guilds = [guild for guild in guilds if not bot.services.bans.has(guild.id)]
    guilds = sorted(guilds, key=lambda guild: guild.name.casefold())[: 2 * MOST_SERVERS]
    members = await asyncio.gather(*(member_of(bot, guild.id, user_id) for guild in guilds))
    theirs = [guild for guild, member in zip(guilds, members, strict=True) if member]
    return {guild.id: guild.name for guild in theirs[:MOST_SERVERS]}


async def note_post(interaction: Interaction, button: ButtonId, day: Day, kind: DailyKind) -> None:
    """Record the day's post from a tap on it, in case a crash kept its id from being saved."""
    message = interaction.message
    if message and button == play_id(day, kind) and is_unconfirmed_post(message, day):
        await interaction.client.services.daily.posts.arrived(day, message.id, 0)


async def open_today(interaction: Interaction, kind: DailyKind | None, guild_id: int | None = None) -> None:
    """Answer with a running challenge, by default the first on offer here."""
    if guild_id := guild_id or home_server(interaction):
        await reply(interaction).private(await _begin(interaction, kind, guild_id))
        return
    bot, user_id = interaction.client, interaction.user.id
    last = await bot.services.daily.todays.last_finished(user_id)
    # Someone who last played a server's daily may mean that one, and opening another would use its one try.
    if not bot.settings.open_club or (last and not last.in_open_club):
        await offer_servers(interaction, kind)
        return
    screen = await _begin(interaction, kind, OPEN_CLUB)
    with suppress(Refused):
        if await servers_of(bot, user_id):
            screen = screen.but(blocks=(*screen.blocks, Buttons(servers_button(kind))))
    await reply(interaction).private(screen)


async def offer_servers(interaction: Interaction, kind: DailyKind | None) -> None:
    bot = interaction.client
    servers = await servers_of(bot, interaction.user.id)
    await reply(interaction).private(servers_screen(servers, kind, open_club=bot.settings.open_club))


async def _begin(interaction: Interaction, kind: DailyKind | None, guild_id: int) -> Screen:
    daily, player = interaction.client.services.daily, await player_in(interaction, guild_id)
    kind = kind or next(iter((await daily.days.plan(guild_id)).offered), None)
    if kind is DailyKind.DISCARD:
        discard = await daily.discards.daily(guild_id, player)
        return await discard_panel(discard, away=is_away(interaction, discard.answer.day))
    square = await daily.squares.daily(guild_id, player)
    return await panel(square, away=is_away(interaction, square.day))
