"""A server's default rules, and ending a table."""

from discord import app_commands

from bot.client import CribbageBot, Interaction
from bot.services.errors import Refused
from bot.services.tables import seating
from bot.services.tables.model import Table
from bot.services.tables.setup import Options, Setup
from bot.ui.delivery.access import require_admin
from bot.ui.delivery.reply import reply
from bot.ui.delivery.screen import Screen
from bot.ui.screens.table.words import describe, lines
from bot.ui.text import escape, listed
from cogs import _choices as choices

LISTED_TABLES = 8


@app_commands.command(description="See or set what a plain /cribbage start does here")
@app_commands.describe(
    posts="Make each play its own post",
    threads="Give each game its own thread",
    clear="Go back to the bot's own defaults first",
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
) -> None:
    guild_id, preferences = require_admin(interaction), interaction.client.services.preferences
    changes = Options(players, teams, target, pace, counting, variant, best_of, posts=posts, threads=threads)
    defaults = changes.over(Options() if clear else await preferences.defaults(guild_id))
    if clear or changes.chosen():
        await preferences.set_defaults(guild_id, defaults)
    allowed = interaction.app_permissions.create_public_threads or interaction.app_permissions.administrator
    await reply(interaction).private(_settings_screen(defaults.resolve(), threads_allowed=allowed))


def _settings_screen(setup: Setup, *, threads_allowed: bool) -> Screen:
    return Screen(
        f"### A plain `/cribbage start` here\n{describe(setup)}",
        lines(
            f"Each play its own post: **{'yes' if setup.posts else 'no'}**",
            f"Each game its own thread: **{'yes' if setup.threads else 'no'}**",
            "⚠️ I need **Create Public Threads** here. Until then, games stay in the channel."
            if setup.threads and not threads_allowed
            else "",
        ),
        "-# Players can still choose other rules for a game. Games under way do not change.",
    )


@app_commands.command(description="End a game or a lobby, with no winner and no change to ratings")
@app_commands.describe(game="The number on the table message. Not needed if this channel has just one table")
async def end(interaction: Interaction, game: app_commands.Range[int, 1] | None = None) -> None:
    guild_id, services = require_admin(interaction), interaction.client.services
    if game is None:
        game = _only(await services.finder.open_in(guild_id, interaction.channel_id)).id

    def change(table: Table) -> Table:
        if table.guild_id != guild_id or not table.open:
            raise Refused(f"Game {game} is not under way in this server. Check the number on its message.")
        return seating.close(table, "An admin ended this game.")

    await services.tables.change(game, change)
    await reply(interaction).private(f"Game {game} is ended. It counts for nobody.")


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
    bot.admin.add_command(settings)
    bot.admin.add_command(end)
