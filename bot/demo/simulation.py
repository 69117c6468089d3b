"""simcord, made to run like a live server. It is built for tests, where time stands still between steps.

This is the only module that leans on simcord's private names, and the reason that its version is pinned.
"""

import asyncio
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace
from datetime import UTC, datetime
from importlib import resources
from typing import Any, NoReturn

import discord
from simcord import ChannelHandle, Env, MemberActor
from simcord.preview import Preview
from simcord.preview._server import PreviewServer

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


class _FollowingServer(PreviewServer):
    async def _static(self, request: Any) -> Any:
        response = await super()._static(request)
        if request.path == "/app.js":
            response.text += "\n" + (resources.files("bot.demo") / "follow.js").read_text(encoding="utf-8")
        return response


class LivePage(Preview):
    """The browser page for one channel, which keeps up with the bot by itself."""

    def __init__(self, env: Env, channel: ChannelHandle, viewers: Sequence[MemberActor], port: int) -> None:
        super().__init__(
            env,
            channel,
            tuple(viewers),
            layout="channel",
            display="responsive",
            width=960,
            height=720,
            locale="en-US",
            timezone="UTC",
            presentation_time=None,
            assets=None,
            port=port,
        )
        self._server = _FollowingServer(self, port)
        # For each open page and message: how the message looks, and the revision that first showed it so.
        self._shown: dict[tuple[str, str], tuple[str, int]] = {}

    async def keep_drawing(self) -> NoReturn:
        """Show what the bot does by itself, such as the computer's cards, without a press of Refresh."""
        drawn: dict[str, str] = {}
        while True:
            await asyncio.sleep(REDRAW_SECONDS)
            if self._active_action or not self.env.http_requests:
                continue
            # Only a test has a use for this list, which would grow for ever.
            self.env.http_requests.clear()
            if (looks := self._looks()) != drawn:
                drawn = looks
                self._advance_presentation_time()
                self._publish_message_pages()

    def _looks(self) -> dict[str, str]:
        messages = self.env.backend.messages[self.channel.id]
        return {str(message_id): repr(message) for message_id, message in messages.items()}

    def _publish(self, page: Any, **how: Any) -> None:
        super()._publish(page, **how)
        for message_id, look in self._looks().items():
            if self._shown.get((page.id, message_id), ("", 0))[0] != look:
                self._shown[page.id, message_id] = (look, page.revision)

    async def _action(self, context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        """simcord drops a tap if anything at all has changed. Only a change to the tapped message matters."""
        if isinstance(body, Mapping) and isinstance(seen := body.get("published_revision"), int):
            page = self._get_page(context_id)
            _, since = self._shown.get((page.id, str(body.get("target_id"))), ("", 0))
            if seen >= since:
                body = {**body, "published_revision": page.revision}
        return await super()._action(context_id, body)


async def _tick() -> NoReturn:
    """The simulated clock moves only when one of the bot's own sleeps ends."""
    while True:  # noqa: ASYNC110 - the sleep is the point
        await asyncio.sleep(TICK_SECONDS)
