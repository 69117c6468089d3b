"""An event is shown and open only to the members who can see its channel."""

import discord

from bot.app import Interaction
from bot.delivery.ids import ButtonId
from bot.delivery.members import can_see, fetch_member
from bot.events.listings import Brief
from bot.events.model import Event, StopReason
from bot.events.wiring import Events
from bot.runtime.errors import Refused


def events_of(interaction: Interaction) -> Events:
    return interaction.client.services.events


async def viewer(interaction: Interaction, guild_id: int) -> discord.Member | None:
    """The person as a member of a server. From outside it, Discord is asked once an interaction."""
    if interaction.guild_id == guild_id and isinstance(interaction.user, discord.Member):
        return interaction.user
    known: dict[int, discord.Member | None] = interaction.extras.setdefault("members", {})
    if guild_id not in known:
        known[guild_id] = await fetch_member(interaction.client, guild_id, interaction.user.id)
    return known[guild_id]


async def sees(interaction: Interaction, event: Event | Brief) -> bool:
    if interaction.guild_id not in (None, event.guild_id):
        return False
    seen: dict[int | None, bool] = interaction.extras.setdefault("channels", {interaction.channel_id: True})
    if event.channel_id not in seen:
        member = await viewer(interaction, event.guild_id)
        seen[event.channel_id] = member is not None and await can_see(
            interaction.client, member, event.channel_id
        )
    return seen[event.channel_id]


async def visible(interaction: Interaction, events: list[Brief]) -> list[Brief]:
    return [event for event in events if await sees(interaction, event)]


async def require_sight(interaction: Interaction, event: Event) -> None:
    if await viewer(interaction, event.guild_id) is None:
        raise Refused("You and I are no longer both in that event's server, so it is closed to you.")
    if not await sees(interaction, event):
        if event.stopped is StopReason.CHANNEL_GONE:
            raise Refused("That event's channel is gone, so only an admin can open it.")
        raise Refused("That event is in a channel that you cannot see. Ask its organiser to let you in.")


async def pressed_event(interaction: Interaction, button: ButtonId) -> Event:
    """The event that a button was made for, and not a later one that has been given its number."""
    event = await events_of(interaction).service.get(button.game)
    if event.tag != button.deal or interaction.guild_id not in (None, event.guild_id):
        raise Refused("That button's event is no longer stored. `/cribbage event` shows what is on.")
    return event


async def sees_event(interaction: Interaction, button: ButtonId) -> None:
    """The right to an event's buttons: being able to see its channel."""
    await require_sight(interaction, await pressed_event(interaction, button))


async def may_leave(interaction: Interaction, button: ButtonId) -> None:
    """The right to Leave. An entrant has it even if they can no longer see the channel."""
    event = await pressed_event(interaction, button)
    if event.entrant_of(interaction.user.id) is None:
        await require_sight(interaction, event)
