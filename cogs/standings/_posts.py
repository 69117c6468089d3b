"""Marking a report's post when something other than its own buttons has settled it."""

import logging

from bot.app import CribbageBot
from bot.delivery.faults import Fault, Undelivered
from bot.delivery.screen import Screen
from bot.standings.ui.reports import voided_screen

log = logging.getLogger(__name__)


async def mark(bot: CribbageBot, channel_id: int, message_id: int, screen: Screen) -> bool:
    """Edit a report's post. Returns False if that failed and is worth trying again."""
    try:
        await bot.sender.edit(channel_id, message_id, screen)
    except Undelivered as failure:
        log.info("a report's post was not marked (%s)", failure)
        return failure.fault is not Fault.PASSING
    return True


async def mark_voided(bot: CribbageBot) -> None:
    reports = bot.services.standings.reports
    for post in await reports.voided_posts():
        if await mark(bot, post.channel_id, post.message_id, voided_screen(post.result)):
            await reports.marked(post)
