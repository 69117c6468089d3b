"""Only members who can see an event's channel are entered in it, or dealt in."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress

import discord

from bot.delivery.members import Client, can_see, fetch_member
from bot.events.formats.kinds import format_of
from bot.events.model import Event, FixtureState
from bot.events.service import EventService
from bot.players.people import Player
from bot.runtime.errors import Refused
from bot.runtime.text import escape

# Discord is asked about each member in turn, and a large event's start does not wait for all of them.
_CHECKING_SECONDS = 4


async def why_barred(bot: Client, event: Event, who: Player, user: discord.abc.User | None = None) -> str:
    """Why someone cannot be in the event, or "" if they can. Pass `user` if Discord has just supplied it."""
    if who.user_id is None:
        return ""
    member = user or await fetch_member(bot, event.guild_id, who.user_id)
    if not isinstance(member, discord.Member):
        return f"{escape(who.name)} is not in this server, so cannot be entered."
    if not await can_see(bot, member, event.channel_id):
        return f"{escape(who.name)} cannot see <#{event.channel_id}>, so cannot be entered."
    return ""


async def drop_outsiders(
    bot: Client,
    events: EventService,
    event: Event,
    seconds: float = _CHECKING_SECONDS,
    known: Iterable[int] = (),
) -> Event:
    """Withdraw those who have left the server or cannot see the channel, and check who replaces them."""
    guild = bot.get_guild(event.guild_id)
    if guild is None or guild.get_channel_or_thread(event.channel_id) is None:
        # If the bot cannot see the channel itself, every check would fail.
        return event
    checked = {0, *known}
    ends = asyncio.get_running_loop().time() + seconds
    while asyncio.get_running_loop().time() < ends:
        entrant = next((entrant for entrant in event.present if (entrant.user_id or 0) not in checked), None)
        if entrant is None:
            break
        checked.add(entrant.user_id or 0)
        with suppress(Refused):
            if await why_barred(bot, event, entrant.player):
                event = await events.leave(event.id, entrant.player, at_once=True)
    return event


async def drop_paired_outsiders(bot: Client, events: EventService, event: Event) -> None:
    """Before dealing, withdraw any paired player who has left the server since the event began."""
    paired = [fixture for fixture in event.under_way if fixture.state is FixtureState.PAIRED]
    if format_of(event).together and not event.plan.real_boards and len(paired) < len(event.fixtures):
        seated = {entrant.user_id for fixture in paired for entrant in event.seated(fixture)}
        others = {entrant.user_id or 0 for entrant in event.present if entrant.user_id not in seated}
        await drop_outsiders(bot, events, event, known=others)
