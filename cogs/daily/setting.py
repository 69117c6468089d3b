"""The admin's setting for the dailies: where and when they are posted, and which are on."""

import asyncio

import discord
from discord import app_commands

from bot.app import CribbageBot, Interaction
from bot.daily.calendar import Plan
from bot.daily.day import DailyKind
from bot.daily.ui.setting import setting_screen
from bot.delivery import rights
from bot.delivery.access import missing, server_of
from bot.delivery.reply import reply
from bot.runtime import zones
from bot.runtime.errors import Refused
from bot.runtime.schedule import Schedule
from bot.runtime.text import clip, listed
from bot.runtime.times import read_time

MOST_CHOICES = 25


@app_commands.command(
    description="See or set this server's time zone, and where and when the daily is posted"
)
@app_commands.describe(
    channel="Where to post it",
    time="When each day starts, like 09:00 or 7pm",
    timezone="A town near you, a state or a country, or the likes of ET or UTC+2",
    post="False turns the post off. The daily can still be played",
    square="False turns the Daily Square off",
    discard="False turns the daily discard off",
)
async def daily(
    interaction: Interaction,
    channel: discord.TextChannel | None = None,
    time: app_commands.Range[str, 1, 100] | None = None,
    timezone: app_commands.Range[str, 1, 100] | None = None,
    post: bool | None = None,
    square: bool | None = None,
    discard: bool | None = None,
) -> None:
    guild_id, services = server_of(interaction), interaction.client.services
    plan, place = await services.daily.days.plan(guild_id), ""
    switches = {
        kind: on for kind, on in ((DailyKind.SQUARE, square), (DailyKind.DISCARD, discard)) if on is not None
    }
    if switches or (channel, time, timezone, post) != (None, None, None, None):
        minute, zone, place = await asyncio.to_thread(_read, plan.schedule, time, timezone)
        channel_id = None if post is False else _channel(interaction, plan.schedule, channel, post=post)
        plan = await services.daily.days.reschedule(guild_id, Schedule(channel_id, minute, zone), switches)
    await reply(interaction).private(setting_screen(plan, place, _warning(interaction, plan), services.now()))


@daily.autocomplete("timezone")
async def _zones(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    found, now = (
        await asyncio.to_thread(zones.suggestions, typed, MOST_CHOICES),
        interaction.client.services.now(),
    )
    return [
        app_commands.Choice(
            name=f"{clip(_named(match), 75)} · {zones.local_time(match.zone, now)}", value=match.zone
        )
        for match in found
    ]


def _named(match: zones.ZoneMatch) -> str:
    name = zones.zone_name(match.zone)
    return f"{match.label} ({name})" if match.region and name not in match.label else match.label


def _read(old: Schedule, time: str | None, timezone: str | None) -> tuple[int, str, str]:
    """The minute, the zone, and the place that the zone was taken from."""
    minute, with_time = read_time(time) if time else (old.minute, None)
    if not timezone:
        return minute, with_time or old.zone, ""
    match = zones.read_zone(timezone)
    if with_time and not zones.same_clocks(with_time, match.zone):
        raise Refused(
            f"`time` names {zones.zone_name(with_time)} time, and `timezone` names "
            f"{zones.zone_name(match.zone)} time. Give just one of them. Nothing has changed."
        )
    return minute, match.zone, match.label


def _channel(
    interaction: Interaction, old: Schedule, chosen: discord.TextChannel | None, *, post: bool | None
) -> int | None:
    """The channel for the post, once it is known that the bot can post there."""
    channel_id = chosen.id if chosen else old.channel_id or (interaction.channel_id if post else None)
    if channel_id is None:
        return None
    if (permissions := _permissions(interaction, channel_id)) is None:
        raise Refused("The daily post needs a text channel. Pick one with the `channel` option.")
    if need := _need(permissions, channel_id):
        raise Refused(f"{need} Allow it and try again, or pick another channel. Nothing has changed.")
    return channel_id


def _permissions(interaction: Interaction, channel_id: int) -> discord.Permissions | None:
    """The bot's permissions in a text channel of this server, or None if there is no such channel."""
    channel = interaction.guild and interaction.guild.get_channel(channel_id)
    if not isinstance(channel, discord.TextChannel):
        return None
    here = channel_id == interaction.channel_id
    return interaction.app_permissions if here else channel.permissions_for(channel.guild.me)


def _need(permissions: discord.Permissions, channel_id: int) -> str:
    lacking = [f"**{name}**" for name in missing(permissions, thread=False)]
    return f"I need {listed(lacking)} in <#{channel_id}>." if lacking else ""


def _warning(interaction: Interaction, plan: Plan) -> str:
    """What has gone wrong with the post, or what will."""
    failure = f"The last post failed. {plan.trouble}" if plan.trouble else ""
    if (channel_id := plan.schedule.channel_id) is None:
        return failure
    if (permissions := _permissions(interaction, channel_id)) is None:
        return "That channel is gone. Pick another with the `channel` option."
    if need := _need(permissions, channel_id):
        return f"{need} I cannot post until that is allowed."
    if failure or permissions.read_message_history:
        return failure
    return (
        "Please allow me **Read Message History** there. "
        "Without it I cannot check for my post after a crash, and a day may go without one."
    )


async def setup(bot: CribbageBot) -> None:
    async def on_connection_change(shard_id: int) -> None:
        bot.services.daily.days.wake_in(0)

    for event in ("on_shard_disconnect", "on_shard_resumed", "on_shard_ready"):
        bot.add_listener(on_connection_change, event)
    bot.admin.add(rights.admin, daily)
