"""The daily post: its setting, and the jobs that send it and work out its marks."""

import discord
from discord import app_commands

from bot.client import CribbageBot, Interaction
from bot.services.daily.calendar import Plan
from bot.services.daily.schedule import Schedule
from bot.services.daily.square_play import Sitting
from bot.services.daily.times import parse_time
from bot.services.daily.zones import parse_zone, zones_like
from bot.services.errors import Refused
from bot.services.tables.timing import DAY
from bot.ui.delivery.access import missing, require_admin
from bot.ui.delivery.recurring import RecurringJob
from bot.ui.delivery.reply import reply
from bot.ui.delivery.screen import Screen
from bot.ui.displays.daily_post import Poster
from bot.ui.screens.daily.words import moment
from bot.ui.screens.table.words import lines
from bot.ui.text import listed

MOST_CHOICES = 25


@app_commands.command(description="See or set where and when the daily challenge is posted")
@app_commands.describe(
    channel="Where to post it",
    time="When each day starts, like 09:00 or 7pm",
    timezone="The zone of that time. Type a large city near you",
    post="False turns the post off. The daily can still be played",
)
async def daily(
    interaction: Interaction,
    channel: discord.TextChannel | None = None,
    time: app_commands.Range[str, 1, 20] | None = None,
    timezone: app_commands.Range[str, 1, 64] | None = None,
    post: bool | None = None,
) -> None:
    guild_id, days = require_admin(interaction), interaction.client.services.days
    plan = await days.plan(guild_id)
    if (channel, time, timezone, post) != (None, None, None, None):
        minute = parse_time(time) if time else plan.schedule.minute
        zone = parse_zone(timezone) if timezone else plan.schedule.zone
        channel_id = None if post is False else _channel(interaction, plan.schedule, channel, post=post)
        plan = await days.reschedule(guild_id, Schedule(channel_id, minute, zone))
    warning = _warning(interaction, plan)
    await reply(interaction).private(_plan_screen(plan, warning, interaction.client.services.now()))


@daily.autocomplete("timezone")
async def _zones(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    return [app_commands.Choice(name=zone, value=zone) for zone in zones_like(typed, MOST_CHOICES)]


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
    """The bot's in a text channel of this server, or None if there is no such channel."""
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


def _plan_screen(plan: Plan, warning: str, now: float) -> Screen:
    schedule = plan.schedule
    zone = schedule.zone.replace("_", " ")
    turns = f"Each day starts at **{schedule.minute // 60:02}:{schedule.minute % 60:02}**, {zone} time."
    if schedule.channel_id is None or plan.due_at is None:
        status = ["The post is **off**, and `/cribbage daily` still works.", turns]
        hint = "Give a `channel` to turn the post on."
    else:
        when = "now" if plan.due_at <= now else f"{moment(plan.due_at, 'f')}, {moment(plan.due_at)}"
        status = [f"It is posted in <#{schedule.channel_id}>.", turns, f"Next post: {when}."]
        hint = "Change `channel`, `time` or `timezone`, or turn it off with `post: False`."
    return Screen(lines("### The daily challenge", status, f"⚠️ {warning}" if warning else ""), f"-# {hint}")


async def setup(bot: CribbageBot) -> None:
    services = bot.services
    poster = Poster(bot, bot.sender, services)
    posting = RecurringJob("daily posts", poster.sweep)

    async def mark() -> float:
        if (day := await services.marks.mark_next()) is None:
            return DAY
        if day.closes_at <= services.now():
            posting.wake_in(0)
        return 0

    async def on_daily_finished(sitting: Sitting) -> None:
        assert sitting.day is not None
        if sitting.day.par is None:
            marking.wake_in(0)
        if sitting.overtime:
            # The next day's post changes too.
            posting.wake_in(0)
        await poster.redraw(sitting.day.id)

    marking = RecurringJob("daily marks", mark)
    services.days.wake_in = posting.wake_in
    bot.jobs += [posting, marking]
    bot.add_listener(on_daily_finished)
    bot.admin.add_command(daily)
