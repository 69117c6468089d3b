"""`/cribbage start`: opening a table, or taking a seat at one that waits."""

from dataclasses import replace
from typing import Literal

import discord
from discord import app_commands

from bot.ai import Level
from bot.app import CribbageBot, Interaction
from bot.delivery import rights
from bot.delivery.access import answers_are_hidden, place_kind, require_posting
from bot.delivery.ids import ButtonId
from bot.delivery.members import can_see
from bot.delivery.reply import person, reply
from bot.delivery.screen import GREY, Screen
from bot.players.people import Person
from bot.runtime.errors import Refused
from bot.runtime.places import PlaceKind
from bot.tables.model import Status, Table
from bot.tables.setup import Options
from bot.tables.ui import terms
from bot.tables.ui.games import which_game_screen
from bot.tables.ui.lobby import offer_screen
from bot.tables.ui.words import link
from cogs.tables import _choices as choices
from cogs.tables._seats import note_seated, offering_a_way_out, take_seat, unseat_departed
from cogs.tables._tables import guild_of, note_opened


@app_commands.command(description="Start a game, or accept a challenge")
@app_commands.describe(
    opponent="Challenge someone, or join the table that they opened",
    computer="Fill the other seats with computers of this level, and start. New? Pick beginner",
    hints="A friendly, unrated game with a Hint button",
    partner="Ask someone to be your partner in a game of pairs",
    head_start="Points for your side to start on, or if negative for the others. The game is unrated",
    first_crib="Who deals first, in place of the cut",
    skunks=choices.SKUNKS,
    **choices.DESCRIPTIONS,
)
async def start(
    interaction: Interaction,
    players: choices.Players | None = None,
    teams: bool | None = None,
    opponent: discord.User | None = None,
    computer: Literal["beginner", "easy", "medium", "expert"] | None = None,
    target: choices.Target | None = None,
    pace: choices.Pace | None = None,
    counting: choices.Counting | None = None,
    variant: choices.Variant | None = None,
    best_of: choices.BestOf | None = None,
    hints: bool | None = None,
    partner: discord.User | None = None,
    head_start: app_commands.Range[int, -120, 120] | None = None,
    skunks: bool | None = None,
    first_crib: Literal["cut", "mine", "theirs"] | None = None,
) -> None:
    bot, level = interaction.client, Level(computer) if computer else None
    if any(user and user.bot and user != bot.user for user in (opponent, partner)):
        raise Refused("Other bots do not play cribbage. Use the `computer` option to play me.")
    if partner and players is None and teams is None:
        teams = True
    if bot.user in (opponent, partner):
        level = level or Level.MEDIUM
        opponent, partner = (None if user == bot.user else user for user in (opponent, partner))
    options = Options(
        players,
        teams,
        target,
        pace,
        counting,
        variant,
        best_of,
        hints,
        skunks=skunks,
        head_start=head_start,
        first_crib=first_crib,
    )
    if place_kind(interaction) is PlaceKind.BOT_DM:
        await _start_alone(interaction, options, level, asked_for=opponent or partner)
    elif options.chosen() or partner or not await _take_part(interaction, opponent, level):
        await _open(interaction, options, level, opponent, partner)
        if not (opponent or partner or level) and (lobby := await _lobby_elsewhere(interaction)):
            await reply(interaction).private(f"Someone else is waiting for a game too: {link(lobby)}.")


async def _start_alone(
    interaction: Interaction, options: Options, level: Level | None, asked_for: discord.User | None
) -> None:
    if asked_for:
        raise Refused(
            "Only you and I can see this conversation. Challenge them in a server that you share, "
            "or use `/cribbage start` here to play the computer."
        )
    finder = interaction.client.services.tables.finder
    await _open(interaction, options, level or await finder.last_level(interaction.user.id))


async def _take_part(interaction: Interaction, host: discord.User | None, level: Level | None) -> bool:
    """Treat `start` as accepting, joining or filling a lobby that is here. False if there is none."""
    bot, user = interaction.client, person(interaction.user)
    lobbies, here = bot.services.tables.lobbies, (guild_of(interaction), interaction.channel_id or 0)
    table = None
    if level is None:
        answering = await lobbies.answering(*here, user.id, host.id if host else None)
        if len(answering) > 1 and host is None:
            await reply(interaction).private(
                which_game_screen("Which challenge?", answering, user.id, "challenge")
            )
            return True
        if answering and terms.of_table(answering[0]):
            await reply(interaction).private(offer_screen(answering[0], user.id))
            return True
        if answering:
            table = await take_seat(interaction, answering[0])
        elif host is None and (waiting := await lobbies.with_room(*here, user.id)):
            await reply(interaction).private(offer_screen(waiting[0], user.id))
            return True
        elif host is None and (lobby := await _lobby_elsewhere(interaction)):
            await reply(interaction).private(offer_screen(lobby, user.id, here=False))
            return True
    elif host is None:
        seated = await bot.services.tables.finder.seated(user.id, interaction.channel_id)
        if own := next((lobby for lobby in seated if None in lobby.seats), None):
            await unseat_departed(interaction, own)
            table = await lobbies.add_computers(own.id, user.id, level, len(own.seats), interaction.id)
            note_opened(interaction, table)
    if table:
        await bot.services.tables.presenter.show_hand(interaction, table)
    return table is not None


async def _lobby_elsewhere(interaction: Interaction) -> Table | None:
    """A lobby with room in another of the server's channels, which this person can see."""
    bot, member, guild_id = interaction.client, interaction.user, guild_of(interaction)
    if guild_id and isinstance(member, discord.Member):
        for lobby in await bot.services.tables.lobbies.with_room(guild_id, None, member.id):
            if lobby.place != interaction.channel_id and await can_see(bot, member, lobby.channel_id):
                return lobby
    return None


async def _open(
    interaction: Interaction,
    options: Options,
    level: Level | None = None,
    opponent: discord.User | None = None,
    partner: discord.User | None = None,
) -> None:
    bot, guild_id = interaction.client, guild_of(interaction)
    require_posting(interaction)
    defaults = await bot.services.tables.defaults.of(guild_id)
    setup = replace(
        options.over(defaults).resolve(), private=isinstance(interaction.channel, discord.DMChannel)
    )
    with offering_a_way_out():
        table = await bot.services.tables.lobbies.open(
            guild_id,
            interaction.channel_id or 0,
            person(interaction.user),
            setup,
            interaction.id,
            _invited(interaction, opponent),
            level,
            _invited(interaction, partner),
            place_kind(interaction),
        )
    note_seated(interaction, table)
    ping = None in table.seats and defaults.ping_role and bot.services.tables.defaults.may_ping(guild_id)
    await bot.services.tables.presenter.show_table(interaction, table, defaults.ping_role if ping else None)
    if table.status is Status.LOBBY and answers_are_hidden(interaction):
        await reply(interaction).private(
            "Only you can see this table, because you lack **Use External Apps** here. "
            "Ask an admin for that, or play in a DM."
        )


def _invited(interaction: Interaction, user: discord.User | discord.Member | None) -> Person | None:
    """The person, once it is known that they can see this table."""
    if user is None:
        return None
    channel = interaction.channel
    if isinstance(channel, discord.DMChannel | discord.GroupChannel):
        present = not channel.recipients or user in (*channel.recipients, interaction.user)
    elif channel and place_kind(interaction) is PlaceKind.SERVER:
        # Discord describes anyone who is not in the server as a mere user.
        home = channel.parent if isinstance(channel, discord.Thread) else channel
        present = isinstance(user, discord.Member) and (
            home is None or home.permissions_for(user).view_channel
        )
    else:
        present = True
    if not present:
        raise Refused(
            f"{user.mention} cannot see this channel, so I have not asked them. Try one that you share."
        )
    return person(user)


async def open_another(interaction: Interaction, button: ButtonId) -> None:
    await reply(interaction).update(Screen("-# You chose a table of your own.", accent=GREY, secret=True))
    await _open(interaction, Options())


async def setup(bot: CribbageBot) -> None:
    bot.cribbage.add(rights.anyone, start)
    bot.router.add(rights.anyone, {"open": open_another})
