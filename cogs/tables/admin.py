"""A server's default rules, and ending a table."""

import discord
from discord import app_commands

from bot.app import CribbageBot, Interaction
from bot.delivery import rights
from bot.delivery.access import server_of
from bot.delivery.confirming import confirmed
from bot.delivery.ids import ButtonId
from bot.delivery.reply import person, reply
from bot.delivery.screen import Screen
from bot.runtime.errors import Refused
from bot.runtime.text import escape, lines, listed
from bot.tables.computer_games import contest
from bot.tables.defaults import PING_MINUTES
from bot.tables.model import Table
from bot.tables.setup import Options
from bot.tables.ui.resigning import ended_screen, ending_question, resign_question
from bot.tables.ui.words import describe
from cogs.tables import _choices as choices

LISTED_TABLES = 8


@app_commands.command(description="See or set what a plain /cribbage start does here")
@app_commands.describe(
    posts="Make each play its own post",
    threads="Give each game its own thread",
    clear="Go back to the bot's own defaults first",
    skunks=choices.SKUNKS,
    ping_role=f"A role that people opt into. An open lobby pings it, at most every {PING_MINUTES} minutes",
    ping="False stops pinging that role",
    **choices.DESCRIPTIONS,
)
async def settings(
    interaction: Interaction,
    posts: bool | None = None,
    threads: bool | None = None,
    players: choices.Players | None = None,
    teams: bool | None = None,
    target: choices.Target | None = None,
    pace: choices.Pace | None = None,
    counting: choices.Counting | None = None,
    variant: choices.Variant | None = None,
    best_of: choices.BestOf | None = None,
    clear: bool = False,
    skunks: bool | None = None,
    ping_role: discord.Role | None = None,
    ping: bool | None = None,
) -> None:
    guild_id, tables = server_of(interaction), interaction.client.services.tables
    if ping_role and ping is not False:
        _require_pingable(interaction, ping_role)
    role_id = 0 if ping is False else ping_role.id if ping_role else None
    changes = Options(
        players,
        teams,
        target,
        pace,
        counting,
        variant,
        best_of,
        posts=posts,
        threads=threads,
        skunks=skunks,
        ping_role=role_id,
    )
    defaults = changes.over(Options() if clear else await tables.defaults.of(guild_id))
    if clear or changes.chosen():
        await tables.defaults.set(guild_id, defaults)
    allowed = interaction.app_permissions.create_public_threads or interaction.app_permissions.administrator
    await reply(interaction).private(_settings_screen(defaults, threads_allowed=allowed))


def _require_pingable(interaction: Interaction, role: discord.Role) -> None:
    if role.id == interaction.guild_id:
        raise Refused("That would ping everyone. Make a role that people can choose, and name that.")
    if not (role.mentionable or interaction.app_permissions.mention_everyone):
        raise Refused(
            f"I cannot ping {role.mention}. In its settings, allow anyone to mention it, and try again."
        )


def _settings_screen(defaults: Options, *, threads_allowed: bool) -> Screen:
    setup = defaults.resolve()
    return Screen(
        f"### A plain `/cribbage start` here\n{describe(setup)}",
        lines(
            f"Each play its own post: **{'yes' if setup.posts else 'no'}**",
            f"Each game its own thread: **{'yes' if setup.threads else 'no'}**",
            f"An open lobby pings: {f'<@&{defaults.ping_role}>' if defaults.ping_role else '**nobody**'}",
            "⚠️ I need **Create Public Threads** here. Until then, games stay in the channel."
            if setup.threads and not threads_allowed
            else "",
        ),
        "-# Players can still choose other rules for a game. Games under way do not change.",
    )


@app_commands.command(description="End a game or a lobby, with no winner and no change to ratings")
@app_commands.describe(game="The number on the table message. Not needed if this channel has just one table")
async def end(interaction: Interaction, game: app_commands.Range[int, 1] | None = None) -> None:
    guild_id, services = server_of(interaction), interaction.client.services
    if game is None:
        game = _only(await services.tables.finder.open_in(guild_id, interaction.channel_id)).id
    table = await services.tables.service.get(game)
    user_id, under_way = interaction.user.id, table.open and table.guild_id == guild_id
    if under_way and table.origin:
        await reply(interaction).private(ending_question(table, user_id))
    elif under_way and (met := contest(table)) and met.user_id == user_id:
        # Or an admin could throw in every poor deal, and keep a rating that nobody else can.
        await reply(interaction).private(resign_question(table, user_id))
    else:
        await _end(interaction, ButtonId("admin-end", game))


async def _end(interaction: Interaction, button: ButtonId) -> None:
    corrections = interaction.client.services.events.corrections
    table = await corrections.end_game(server_of(interaction), button.game, person(interaction.user))
    await reply(interaction).update(ended_screen(table))


def _only(tables: list[Table]) -> Table:
    if not tables:
        raise Refused(
            "This channel has no table. Use this in the game's channel, or give its number as `game`."
        )
    if len(tables) > 1:
        names = [
            f"**{table.id}**: {listed([escape(seat.name[:16]) for seat in table.taken.values()])}"
            for table in tables[:LISTED_TABLES]
        ]
        raise Refused(
            lines(f"This channel has {len(tables)} tables. Give the number of one as `game`.", names)
        )
    return tables[0]


async def setup(bot: CribbageBot) -> None:
    bot.admin.add(rights.admin, settings, end)
    bot.router.add(rights.all_of(rights.admin, confirmed("/cribbage-admin end")), {"admin-end": _end})
