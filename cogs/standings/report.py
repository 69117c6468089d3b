"""Reporting a game that was played on a real board."""

import logging
from functools import partial

import discord
from discord import app_commands

from bot.app import CribbageBot, Interaction
from bot.delivery import rights
from bot.delivery.access import server_of
from bot.delivery.faults import Undelivered
from bot.delivery.ids import ButtonId
from bot.delivery.reply import person, reply
from bot.delivery.screen import Screen
from bot.runtime.errors import Refused
from bot.standings.reports import ReportChanged, State
from bot.standings.ui.reports import report_screen

log = logging.getLogger(__name__)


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
    guild_id, bot, answer = server_of(interaction), interaction.client, reply(interaction)
    if (partner is None) != (their_partner is None):
        raise Refused("For a game of pairs, give both `partner` and `their_partner`.")
    users = [interaction.user, opponent, *filter(None, (partner, their_partner))]
    if any(user.bot or not isinstance(user, discord.Member) for user in users):
        raise Refused(
            "Every player must be a person in this server. Pick them from the list that Discord offers."
        )
    change = await bot.services.standings.reports.submit(
        guild_id, [*map(person, users)], (my_score, their_score)
    )
    screen = await _screen(bot, change)
    if change.report.event or change.state is not State.WAITING:
        # An event shows its reports on its own post, and a report that this one confirms is posted already.
        await answer.private(screen)
        await _redraw(bot, change)
    elif (message_id := await answer.public(screen)) is None:
        # Nobody can confirm a report that never appeared, and it must not stand in the way of a second try.
        await bot.services.standings.reports.dispute(guild_id, change.report.id, change.report.reporter)
    elif message_id and interaction.channel_id:
        await bot.services.standings.reports.posted(change.report, interaction.channel_id, message_id)


async def _answer(interaction: Interaction, button: ButtonId) -> None:
    reports, answer = interaction.client.services.standings.reports, reply(interaction)
    decide = reports.confirm if button.action == "report-yes" else reports.dispute
    change = await decide(server_of(interaction), button.arg, person(interaction.user))
    screen = await _screen(interaction.client, change)
    await (answer.private if change.report.event else answer.update)(screen)


async def _screen(bot: CribbageBot, change: ReportChanged) -> Screen:
    ratings = (
        await bot.services.standings.boards.rating_changes(change.result.game_id) if change.result else None
    )
    return report_screen(change, ratings)


async def _redraw(bot: CribbageBot, change: ReportChanged) -> None:
    """Close the post of a report that was not answered by its own buttons."""
    if change.report.channel_id and change.report.message_id:
        try:
            await bot.sender.edit(
                change.report.channel_id, change.report.message_id, await _screen(bot, change)
            )
        except Undelivered as failure:
            log.info("a report's post was not closed (%s)", failure)


async def _lapse(bot: CribbageBot) -> float:
    """Every report lapses after the same time, so a new one is never due before the wait that this gives."""
    while isinstance(lapsed := await bot.services.standings.reports.lapse_next(), ReportChanged):
        await _redraw(bot, lapsed)
    return lapsed


async def setup(bot: CribbageBot) -> None:
    bot.cribbage.add(rights.member, report)
    bot.router.add(rights.member, {"report-yes": _answer, "report-no": _answer})
    bot.delivery.add_job("lapsed reports", partial(_lapse, bot))
