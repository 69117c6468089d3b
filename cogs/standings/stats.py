"""Leaderboards and stats, and what admins do with them."""

from dataclasses import replace

import discord
from discord import app_commands

from bot.app import CribbageBot, Interaction
from bot.daily.ui.stats import dailies_page
from bot.delivery import rights
from bot.delivery.access import server_of
from bot.delivery.confirming import cancel, confirmed, question
from bot.delivery.ids import ButtonId
from bot.delivery.members import member_of
from bot.delivery.reply import person, reply
from bot.delivery.screen import Button, Download, Screen
from bot.runtime.errors import Refused
from bot.runtime.places import OPEN_CLUB
from bot.runtime.text import lines, plural
from bot.standings.boards import OWN_PAGE
from bot.standings.entries import POOLS, Board
from bot.standings.export import MOST_ROWS
from bot.standings.service import Leaderboard
from bot.standings.stats import ALL_TIME, Stats
from bot.standings.ui.boards import BOARDS, POOL_STEP, SCREEN_ROWS, board_screen, menu_screen, servers_screen
from bot.standings.ui.buttons import person_of
from bot.standings.ui.stats import stats_screen
from bot.tables.ui import computer_rating
from cogs.daily._opening import servers_of
from cogs.finding._access import club_is_open
from cogs.tables._tables import guild_of

_SEASON = "An earlier season, by its number"
_CALENDAR_ACTIONS = ("leaders-of", "leaders-at", "leaders-me-at")


@app_commands.command(description="See who leads")
@app_commands.describe(board="Which board to open first", season=_SEASON)
@app_commands.choices(board=[app_commands.Choice(name=board.value, value=board.value) for board in Board])
async def leaderboard(
    interaction: Interaction,
    board: str = Board.RATING.value,
    season: app_commands.Range[int, 1] | None = None,
) -> None:
    bot, answer = interaction.client, reply(interaction)
    guild_id = await _scope(interaction, ButtonId("leaders"))
    await _note_name(interaction)
    found = await bot.services.standings.boards.leaderboard(
        guild_id, Board(board), interaction.user.id, 0, season, rows=SCREEN_ROWS
    )
    if guild_id == OPEN_CLUB:
        await answer.private(board_screen(found))
    else:
        await answer.public(board_screen(found, public=True))


async def _scope(interaction: Interaction, button: ButtonId) -> int:
    """Whose boards are meant: those that the button names, or this server's, or else the open club's."""
    bot, here = interaction.client, guild_of(interaction)
    if (server := button.get("server")) and server != here:
        if await member_of(bot, server, interaction.user.id) is None:
            raise Refused("You and I are no longer both in that server.")
        return server
    if button.get("open"):
        await club_is_open(interaction, button)
        return OPEN_CLUB
    return OPEN_CLUB if not here and bot.services.open_club.on else server_of(interaction)


async def _board(interaction: Interaction, button: ButtonId, page: int) -> Leaderboard:
    """A button's `game` is a season, or for some actions a day's id or a month. Its `deal` is the page."""
    pool, board = divmod(button.arg, POOL_STEP)
    period = button.game if button.action in _CALENDAR_ACTIONS else 0
    if board >= len(BOARDS) or pool >= len(POOLS):
        raise Refused("I don't know that board. `/cribbage leaderboard` has them all.")
    season = 0 if period else button.game
    guild_id = await _scope(interaction, button)
    found = await interaction.client.services.standings.boards.leaderboard(
        guild_id,
        BOARDS[board],
        interaction.user.id,
        page,
        season,
        POOLS[pool],
        period,
        SCREEN_ROWS,
    )
    return replace(found, away=guild_id not in (OPEN_CLUB, guild_of(interaction)))


async def _list_servers(interaction: Interaction, button: ButtonId) -> None:
    await reply(interaction).update(servers_screen(await servers_of(interaction.client, interaction.user.id)))


async def _open_board(interaction: Interaction, button: ButtonId) -> None:
    await reply(interaction).private(board_screen(await _board(interaction, button, button.deal)))


async def _turn_board(interaction: Interaction, button: ButtonId) -> None:
    public = _is_own_public_message(interaction)
    await _turn(interaction, board_screen(await _board(interaction, button, button.deal), public=public))


async def _list_boards(interaction: Interaction, button: ButtonId) -> None:
    await _turn(interaction, menu_screen(await _board(interaction, button, 0)))


async def _find_me(interaction: Interaction, button: ButtonId) -> None:
    answer, screen = reply(interaction), board_screen(await _board(interaction, button, OWN_PAGE))
    await (answer.update if answer.from_private_message else answer.private)(screen)


def _is_own_public_message(interaction: Interaction) -> bool:
    asked = interaction.message.interaction_metadata if interaction.message else None
    own = asked is not None and asked.user.id == interaction.user.id
    return own and not reply(interaction).from_private_message


async def _turn(interaction: Interaction, screen: Screen) -> None:
    """Turn a page in place for whoever asked for the message. Anyone else gets a private copy."""
    answer = reply(interaction)
    own = answer.from_private_message or _is_own_public_message(interaction)
    await (answer.update if own else answer.private)(screen)


@app_commands.command(description="See a player's results, averages and rating")
@app_commands.describe(user="Whose stats, if not your own", season=_SEASON)
async def stats(
    interaction: Interaction,
    user: discord.User | None = None,
    season: app_commands.Range[int, 1] | None = None,
) -> None:
    player, answer = person(user or interaction.user), reply(interaction)
    await _note_name(interaction)
    found = await _stats(interaction, player.id, season)
    await (answer.public if found.guild_id else answer.private)(
        await _screen(interaction, found, player.name)
    )


async def _own_stats(interaction: Interaction, button: ButtonId) -> None:
    player = person(interaction.user)
    found = await _stats(interaction, player.id, None, in_open_club=bool(button.get("open")))
    await reply(interaction).private(await _screen(interaction, found, player.name))


async def _stats(
    interaction: Interaction, user_id: int, season: int | None, *, in_open_club: bool = False
) -> Stats:
    guild_id = guild_of(interaction)
    if in_open_club:
        await club_is_open(interaction, ButtonId("stats-own"))
        guild_id, user_id, season = OPEN_CLUB, interaction.user.id, None
    if not guild_id and user_id != interaction.user.id:
        raise Refused("Games outside a server are private. Ask for their stats in a server where they play.")
    return await interaction.client.services.standings.boards.stats(
        guild_id, user_id, interaction.user.id, season
    )


async def _screen(interaction: Interaction, found: Stats, name: str, page: int = 0) -> Screen:
    dailies = await interaction.client.services.daily.stats(
        found.guild_id, found.user_id, interaction.user.id
    )
    services, member, against_computer = interaction.client.services, False, ""
    # Outside a server the stats are the reader's own, and only they see them.
    if not found.guild_id:
        member = await services.open_club.has(found.user_id)
        against_computer = computer_rating.summary(await services.tables.computer_ratings.of(found.user_id))
    daily = dailies_page(dailies, found.lines)
    return await stats_screen(
        found, name, daily, page, in_open_club=member, against_computer=against_computer
    )


async def _numbered_stats(interaction: Interaction, button: ButtonId) -> None:
    """This action's `arg` is the page, plus 100 for each season."""
    await _turn_stats(interaction, person_of(button), *divmod(button.arg, 100))


async def _named_stats(interaction: Interaction, button: ButtonId) -> None:
    user_id, season = button.get("user") or interaction.user.id, button.get("season") or ALL_TIME
    await _turn_stats(
        interaction, user_id, season, button.get("page") or 0, in_open_club=bool(button.get("open"))
    )


async def _turn_stats(
    interaction: Interaction, user_id: int, season: int, page: int, *, in_open_club: bool = False
) -> None:
    found = await _stats(interaction, user_id, season, in_open_club=in_open_club)
    name = await interaction.client.services.standings.boards.name_of(found.guild_id, found.user_id)
    if found.user_id == interaction.user.id:
        name = person(interaction.user).name
    await _turn(interaction, await _screen(interaction, found, name or "This player", page))


async def _note_name(interaction: Interaction) -> None:
    """Note the user's current name on every interaction. A command that shows names awaits this first."""
    if interaction.type is not discord.InteractionType.autocomplete:
        await interaction.client.services.standings.names.used(
            guild_of(interaction), person(interaction.user)
        )


@app_commands.command(description="Download this server's results as CSV")
async def export(interaction: Interaction) -> None:
    for sheet in await interaction.client.services.standings.boards.export(server_of(interaction)):
        which = (
            f"The newest {MOST_ROWS:,} results" if sheet.rows >= MOST_ROWS else plural(sheet.rows, "result")
        )
        await reply(interaction).private(
            Screen(f"{which}, one row for each player, newest first.", Download(sheet.data, sheet.filename))
        )


@app_commands.command(description="Start a new season of the leaderboards, keeping the old one")
async def reset(interaction: Interaction) -> None:
    season = await interaction.client.services.standings.boards.season(server_of(interaction))
    await reply(interaction).private(
        question(
            lines(
                f"### End season {season}?",
                "Ratings, wins, partnerships, best hands, club points and stats start afresh, and games "
                "under way count for the new season. Dailies and streaks run on.",
            ),
            f"Season {season} is kept: `/cribbage leaderboard season:{season}` will show it.",
            yes=Button(f"Start season {season + 1}", ButtonId("season-end", arg=season)),
        )
    )


async def _end_season(interaction: Interaction, button: ButtonId) -> None:
    await interaction.client.services.standings.boards.end_season(server_of(interaction), button.arg)
    await reply(interaction).update(
        Screen(
            f"Season {button.arg + 1} has begun. `/cribbage leaderboard season:{button.arg}` shows the last."
        )
    )


async def setup(bot: CribbageBot) -> None:
    bot.add_listener(_note_name, "on_interaction")
    bot.cribbage.add(rights.anyone, leaderboard, stats)
    bot.admin.add(rights.admin, export, reset)
    bot.router.add(
        # `_scope` checks that the reader is in the board's server.
        rights.anyone,
        {
            "leaders-servers": _list_servers,
            "leaders": _open_board,
            "leaders-tab": _turn_board,
            "leaders-page": _turn_board,
            "leaders-of": _open_board,
            "leaders-at": _turn_board,
            "leaders-menu": _list_boards,
            "leaders-me": _find_me,
            "leaders-me-at": _find_me,
        },
    )
    bot.router.add(
        rights.all_of(rights.admin, confirmed("/cribbage-admin reset")), {"season-end": _end_season}
    )
    bot.router.add(
        rights.anyone,
        {
            "stats-page": _numbered_stats,
            "stats-of": _named_stats,
            "stats-own": _own_stats,
            "season-keep": cancel,
        },
    )
