"""Reporting a game that was played on a real board, in a server or in a DM between its two players."""

from functools import partial

import discord
from discord import app_commands

from bot.app import CribbageBot, Interaction
from bot.delivery.access import place_kind, server_of
from bot.delivery.ids import ButtonId
from bot.delivery.reply import person, reply
from bot.delivery.screen import GREY, Button, Buttons, Screen
from bot.events.formats.kinds import format_of
from bot.events.model import Points
from bot.events.results.reporting import SeveralEventGames
from bot.events.ui import words
from bot.runtime.errors import Refused
from bot.runtime.places import NO_SERVER, PlaceKind
from bot.runtime.text import cut, lines
from bot.standings.reports import ReportChanged, ReportClosed, ReportState
from bot.standings.ui.reports import report_screen
from cogs.events._access import sees_event
from cogs.standings._posts import mark, mark_voided


@app_commands.command(description="Enter a game that you played on a real board")
@app_commands.describe(
    opponent="Who you played. They confirm the score",
    my_score="Your score: 121 (or 61) if you won",
    their_score="Their score",
    partner="In pairs, your partner",
    their_partner="In pairs, your opponent's partner",
)
async def report(
    interaction: Interaction,
    opponent: discord.User,
    my_score: int,
    their_score: int,
    partner: discord.User | None = None,
    their_partner: discord.User | None = None,
) -> None:
    guild_id, bot, answer = _where(interaction), interaction.client, reply(interaction)
    if (partner is None) != (their_partner is None):
        raise Refused("For a game of pairs, give both `partner` and `their_partner`.")
    users = [interaction.user, opponent, *filter(None, (partner, their_partner))]
    _require_present(interaction, users)
    if banned := next((user for user in users if bot.services.bans.has(user.id)), None):
        raise Refused(f"I have not reported it, because <@{banned.id}> cannot use this bot.")
    reporting, scores = bot.services.events.reporting, (my_score, their_score)
    try:
        change = await reporting.submit(guild_id, [*map(person, users)], scores)
    except SeveralEventGames as several:
        await answer.private(_which_game(several, interaction.user.id, scores))
        return
    screen = await _screen(bot, change)
    if change.report.event or (change.state is not ReportState.WAITING and guild_id):
        # An event shows its reports on its own post, and a report that this one confirms is posted already.
        await answer.private(screen)
        await _close_post(bot, change)
    elif (message_id := await answer.public(screen)) is None and change.state is ReportState.WAITING:
        # Nobody can confirm a report that never appeared, and it must not stand in the way of a second try.
        await reporting.dispute(guild_id, change.report.id, change.report.reporter)
    elif message_id and interaction.channel_id and guild_id:
        await bot.services.standings.reports.posted(change.report, interaction.channel_id, message_id)


def _where(interaction: Interaction) -> int:
    """The server whose boards the game is for, or none in a DM between two people."""
    if interaction.guild_id is not None:
        return server_of(interaction)
    if place_kind(interaction) is PlaceKind.TOKENS and isinstance(interaction.channel, discord.DMChannel):
        return NO_SERVER
    raise Refused("Report a game in a server, or in your own DM with the person whom you played.")


async def _in_server_or_dm(interaction: Interaction, button: ButtonId) -> None:
    _where(interaction)


def _require_present(interaction: Interaction, users: list[discord.User | discord.Member]) -> None:
    if isinstance(channel := interaction.channel, discord.DMChannel):
        others = {recipient.id for recipient in channel.recipients} - {interaction.user.id}
        if len(users) > 2 or users[1].bot or others - {users[1].id}:
            raise Refused("In a DM, report a game between the two of you. Pick them as `opponent`.")
    elif any(user.bot or not isinstance(user, discord.Member) for user in users):
        raise Refused(
            "Every player must be a person in this server. Pick them from the list that Discord offers."
        )


def _which_game(several: SeveralEventGames, user_id: int, scores: Points) -> Screen:
    games, rows = [], []
    for event, fixture in several.fixtures:
        own = event.entrant_of(user_id)
        caption = format_of(event).caption(event, fixture, event.side_of(own) if own else fixture.first)
        named = {"fixture": fixture.number, "own": scores[0], "theirs": scores[1]}
        button = ButtonId.of("report-for", game=event.id, deal=event.tag, **named)
        games.append(f"- {words.title(event)} (event {event.id}): {caption}")
        rows.append(Buttons(Button(f"{cut(event.plan.name, 16)} ({event.id})", button)))
    return Screen(lines(f"### Which game ended {scores[0]}–{scores[1]}?", games), *rows)


async def _report_for(interaction: Interaction, button: ButtonId) -> None:
    bot, scores = interaction.client, (button.get("own") or 0, button.get("theirs") or 0)
    change = await bot.services.events.reporting.report(
        button.game, button.get("fixture") or 0, interaction.user.id, scores
    )
    screen = await _screen(bot, change) if change else Screen("It counts when the organiser confirms it.")
    await reply(interaction).update(screen)


async def _answer(interaction: Interaction, button: ButtonId) -> None:
    reporting, answer = interaction.client.services.events.reporting, reply(interaction)
    decide = reporting.confirm if button.action == "report-yes" else reporting.dispute
    guild_id = _where(interaction)
    try:
        change = await decide(guild_id, button.get("report") or button.arg, person(interaction.user))
    except ReportClosed as closed:
        if guild_id:
            raise
        # In a DM between two people, only a tap lets the bot close the post.
        await answer.update(Screen(str(closed), accent=GREY))
        return
    screen = await _screen(interaction.client, change)
    await (answer.private if change.report.event else answer.update)(screen)


async def _screen(bot: CribbageBot, change: ReportChanged) -> Screen:
    if change.result is None:
        return report_screen(change)
    boards, (guild_id, people) = bot.services.standings.boards, (change.report.guild_id, change.report.people)
    rivalry = await boards.rivalries.between(
        [person.id for person in people], guild_id, 0, change.result.game_id, private=not guild_id
    )
    changes = await boards.rating_changes(change.result.game_id)
    # An event's result has its own order of seats, which need not be the report's.
    ratings = [
        (player.name, changes[player.seat]) for player in change.result.players if player.seat in changes
    ]
    return report_screen(change, ratings, rivalry)


async def _close_post(bot: CribbageBot, change: ReportChanged) -> None:
    if change.report.channel_id and change.report.message_id:
        await mark(bot, change.report.channel_id, change.report.message_id, await _screen(bot, change))


async def _close_old_posts(bot: CribbageBot) -> float:
    """Mark the posts of voided and lapsed reports. Returns the seconds until the next could lapse."""
    await mark_voided(bot)
    while isinstance(lapsed := await bot.services.standings.reports.lapse_next(), ReportChanged):
        await _close_post(bot, lapsed)
    return lapsed


async def setup(bot: CribbageBot) -> None:
    bot.cribbage.add(_in_server_or_dm, report)
    bot.router.add(_in_server_or_dm, {"report-yes": _answer, "report-no": _answer})
    bot.router.add(sees_event, {"report-for": _report_for})
    bot.delivery.add_job("reports", partial(_close_old_posts, bot))
