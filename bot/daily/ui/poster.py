"""Getting each day's post into its channel exactly once, and keeping it up to date."""

import asyncio
import logging
from datetime import UTC, datetime

import discord

from bot.daily.calendar import Calendar
from bot.daily.day import DailyKind, Day
from bot.daily.posts import Posts, Trouble
from bot.daily.ui.buttons import play_id
from bot.daily.ui.post import post_screen
from bot.delivery.faults import Fault, Undelivered
from bot.delivery.redrawer import Redrawers
from bot.delivery.sender import PacedSender
from bot.runtime.clock import Now, TableClock
from bot.runtime.durations import DAY, HOUR

log = logging.getLogger(__name__)

# Room for our clock to differ from Discord's when looking for a post.
_SKEW_SECONDS = 30
# Discord drops a repeated post for "a few minutes".
_NONCE_SECONDS = 120
_TROUBLES = {Fault.PASSING: Trouble.UNSURE, Fault.CHANNEL_GONE: Trouble.CHANNEL_GONE}


class Poster:
    def __init__(
        self,
        client: discord.Client,
        sender: PacedSender,
        days: Calendar,
        posts: Posts,
        clock: TableClock,
        now: Now,
    ) -> None:
        self._client = client
        self._sender = sender
        self._days = days
        self._posts = posts
        self._clock = clock
        self._now = now
        self.edits = Redrawers("daily", self._edit)

    async def sweep(self) -> float:
        """Send the posts that are due, then settle days and edit posts. Returns the seconds until more is."""
        connected = self._clock.running
        await self._days.note_connection(connected=connected)
        if not connected:
            # Nobody can play, so the days wait as they do while the bot is down, and no streak ends.
            return HOUR
        await self._days.mend_clock()
        servers, next_post = await self._posts.due()
        if servers:
            await asyncio.gather(*map(self._post, servers))
            return 0
        if (next_close := await self._days.settle_due()) <= 0:
            return 0
        after = 0
        while day_ids := await self._posts.undrawn(after):
            await asyncio.gather(*(self.edits.refresh(day_id).wait() for day_id in day_ids))
            after = day_ids[-1]
            servers, next_post = await self._posts.due()
            if servers:
                return 0
        return min(next_post, next_close, DAY)

    async def _edit(self, day_id: int) -> None:
        if (post := await self._posts.behind(day_id)) is None:
            return
        day = post.day
        assert day.channel_id is not None
        assert day.message_id is not None
        try:
            await self._sender.edit(day.channel_id, day.message_id, await post_screen(post), background=True)
        except Undelivered as failure:
            if failure.fault is Fault.PASSING:
                raise
            # A post that someone deleted stays deleted: there is one a day.
            log.info("the post of daily %d was not edited (%s)", day.id, failure)
        await self._posts.arrived(day, day.message_id, day.version)

    async def _post(self, guild_id: int) -> None:
        """Send one server's post. A failure is logged and retried, and holds up no other server."""
        try:
            await self._send(guild_id)
        except Exception as error:
            level = logging.WARNING if isinstance(error, Undelivered) else logging.ERROR
            log.log(level, "the daily post of server %d will be tried again", guild_id, exc_info=error)
            await self._posts.failed(guild_id, Trouble.UNSURE)

    async def _send(self, guild_id: int) -> None:
        if sent := await self._posts.unconfirmed(guild_id):
            if found := await self._find(sent):
                await self._posts.arrived(sent, found, 0)
                return
            if self._may_be_hidden(sent):
                await self._posts.presumed(sent)
                return
        if (post := await self._posts.begin(guild_id)) is None:
            return
        day = post.day
        assert day.channel_id is not None
        try:
            screen, key = await post_screen(post), f"daily:{day.id}:{day.tag}"
            message_id = await self._sender.send(day.channel_id, screen, key, background=True)
        except Undelivered as failure:
            log.warning("the daily post of server %d was not sent (%s)", guild_id, failure)
            await self._posts.failed(guild_id, _TROUBLES.get(failure.fault, Trouble.REFUSED), day)
        else:
            await self._posts.arrived(day, message_id, day.version)

    async def _find(self, day: Day) -> int | None:
        """The post, if it arrived after all. Discord itself drops a repeat only within minutes."""
        assert day.channel_id is not None
        channel = self._client.get_partial_messageable(day.channel_id)

        async def read() -> list[discord.Message]:
            return [message async for message in channel.history(limit=100, after=_earliest(day))]

        try:
            messages = await self._sender.call(read, background=True)
        except Undelivered as failure:
            if failure.fault is Fault.PASSING:
                raise
            return None
        wanted = {str(play_id(day, kind)) for kind in DailyKind}
        ours = (message for message in messages if message.author == self._client.user)
        return next((message.id for message in ours if wanted.intersection(_button_ids(message))), None)

    def _may_be_hidden(self, day: Day) -> bool:
        """Whether the post may be there unseen: history is closed, and the channel has a newer message."""
        assert day.channel_id is not None
        assert day.sent_at is not None
        channel = self._client.get_channel(day.channel_id)
        return (
            self._now() - day.sent_at > _NONCE_SECONDS
            and isinstance(channel, discord.TextChannel)
            and not channel.permissions_for(channel.guild.me).read_message_history
            and discord.utils.snowflake_time(channel.last_message_id or 0) >= _earliest(day)
        )


def is_unconfirmed_post(message: discord.Message, day: Day) -> bool:
    """Whether a message is the day's post, whose id was never saved. An older one predates a restore."""
    return (
        not day.message_id and day.channel_id == message.channel.id and message.created_at >= _earliest(day)
    )


def _earliest(day: Day) -> datetime:
    """The earliest time that Discord could have given the day's post."""
    assert day.sent_at is not None
    return datetime.fromtimestamp(day.sent_at - _SKEW_SECONDS, UTC)


def _button_ids(message: discord.Message) -> list[str | None]:
    items = discord.ui.LayoutView.from_message(message).walk_children()
    return [item.custom_id for item in items if isinstance(item, discord.ui.Button)]
