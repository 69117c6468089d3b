"""simcord, made to run like a live server. It is built for tests, where time stands still between steps.

This is the only module that leans on simcord's private names, and the reason that its version is pinned.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any, NoReturn

import discord
from simcord import Env
from simcord.preview import Preview

TICK_SECONDS = 0.5
REDRAW_SECONDS = 0.1
# Room for the computer's longest thought.
SETTLE_SECONDS = 150


class _LiveEnv(Env):
    def _settlement_state(self) -> Any:
        # A tap is over once the bot is only sleeping, so the page does not freeze through every pause.
        return replace(super()._settlement_state(), advancing=True)


@asynccontextmanager
async def simulated_discord(bot: discord.Client) -> AsyncIterator[Env]:
    env = _LiveEnv(bot, shard_count=1, settle_timeout=SETTLE_SECONDS)
    env.backend.clock._epoch = datetime.now(UTC)
    env.backend.bot_user.name = "Cribbage"
    await env.start()
    try:
        with env.time_context():
            with env._bot_scope():
                ticking = asyncio.create_task(_tick())
            yield env
            ticking.cancel()
    finally:
        await env.shutdown()


async def keep_drawing(env: Env, preview: Preview) -> NoReturn:
    """Show what the bot does by itself, such as the computer's cards, without a press of Refresh."""
    drawn = ""
    while True:
        await asyncio.sleep(REDRAW_SECONDS)
        if preview._active_action or not env.http_requests:
            continue
        # Only a test has a use for this list, which would grow for ever.
        env.http_requests.clear()
        # Drawing outdates a tap that is on its way, so it is done only for a real change.
        if (messages := repr(env.backend.messages[preview.channel.id])) != drawn:
            drawn = messages
            preview._advance_presentation_time()
            preview._publish_message_pages()


async def _tick() -> NoReturn:
    """The simulated clock moves only when one of the bot's own sleeps ends."""
    while True:  # noqa: ASYNC110 - the sleep is the point
        await asyncio.sleep(TICK_SECONDS)
