"""The options that the organiser's commands share: which event, which game and which person."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial

import discord
from discord import app_commands

from bot.app import Interaction
from bot.club.model import season_name
from bot.delivery.access import server_of
from bot.delivery.reply import person
from bot.events import choosing
from bot.events.choosing import Brief, EventStatus, Purpose
from bot.events.model import Event, EventKind
from bot.events.ui import organising
from bot.events.ui.lists import label_of
from bot.players.people import Player
from bot.runtime.errors import Refused
from bot.runtime.text import MAX_NAME, clip, printable
from cogs.events._access import events_of, require_sight, sees, visible
from cogs.events._questions import ask

CHOICES = 25

Number = app_commands.Range[int, 1, 10**9]
GuestName = app_commands.Range[str, 1, MAX_NAME + 1]
WHICH_EVENT = "The number on its post. If left out, the one that is on. With two, I ask"

Act = Callable[[Interaction, Event], Awaitable[None]]


async def server_events(interaction: Interaction) -> list[Brief]:
    listings = events_of(interaction).listings
    return await visible(interaction, await listings.of_server(server_of(interaction)))


async def numbered_event(interaction: Interaction, event_id: int) -> Event:
    """One that is hidden gets the same answer as one that does not exist."""
    with suppress(Refused):
        event = await events_of(interaction).service.get(event_id)
        if await sees(interaction, event):
            return event
    raise Refused(f"There is no event {event_id} here that you can see. Pick one from the list.")


async def with_event(
    interaction: Interaction,
    event_id: int | None,
    purpose: Purpose,
    act: Act,
    fits: Callable[[Event], bool] = lambda _: True,
    also: Sequence[Brief] = (),
) -> None:
    """Act on the event that is named or meant. Of several, only those that `fits` passes are asked about."""
    if event_id:
        await act(interaction, await numbered_event(interaction, event_id))
        return
    found = choosing.plausible(await server_events(interaction), purpose, interaction.channel_id or 0)
    found += also
    if not found:
        wanted = {choosing.SCORING: "has been played", choosing.STARTING: "waits to start"}
        raise Refused(
            f"No event here {wanted.get(purpose, 'is open')}. `/cribbage-event create` makes one, "
            "and `event` picks any other."
        )
    get = events_of(interaction).service.get
    found = [event for event in found if fits(await get(event.id))] or found
    if len(found) == 1:
        await act(interaction, await get(found[0].id))
    else:
        choices = {label_of(event): partial(resume, event.id, act) for event in found[:10]}
        await ask(interaction, "### Which event?", choices)


async def resume(event_id: int, act: Act, interaction: Interaction) -> None:
    """Go on after a question, with the event as it is by now."""
    event = await events_of(interaction).service.get(event_id)
    await require_sight(interaction, event)
    await act(interaction, event)


async def event_choices(interaction: Interaction, typed: str) -> list[app_commands.Choice[int]]:
    return matching({event.id: label_of(event, 60) for event in await server_events(interaction)}, typed)


async def finished_nights(interaction: Interaction) -> list[Brief]:
    over = (EventStatus.JUST_FINISHED, EventStatus.FINISHED)
    events = await server_events(interaction)
    return [event for event in events if event.plan.kind is EventKind.NIGHT and event.status in over]


async def night_choices(interaction: Interaction, typed: str) -> list[app_commands.Choice[int]]:
    return matching({event.id: label_of(event, 60) for event in await finished_nights(interaction)}, typed)


async def season_choices(interaction: Interaction, typed: str) -> list[app_commands.Choice[int]]:
    seasons = await interaction.client.services.club.seasons.listed(server_of(interaction))
    return matching({number: season_name(number) for number in reversed(seasons)}, typed)


async def suggested_for(interaction: Interaction, purpose: Purpose) -> Event | None:
    """The event of a command that is still being typed, if that is beyond doubt."""
    if not (event_id := interaction.namespace.event):
        found = choosing.plausible(await server_events(interaction), purpose, interaction.channel_id or 0)
        event_id = found[0].id if len(found) == 1 else 0
    with suppress(Refused):
        return await numbered_event(interaction, event_id)
    return None


async def game_choices(interaction: Interaction, typed: str) -> list[app_commands.Choice[int]]:
    event = await suggested_for(interaction, choosing.SCORING)
    return matching(organising.game_labels(event), typed) if event else []


async def guest_choices(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    found = await interaction.client.services.club.roster.suggest(server_of(interaction), typed, CHOICES)
    return [app_commands.Choice(name=clip(label, 100), value=value) for label, value in found]


def matching(labels: Mapping[int, str], typed: str) -> list[app_commands.Choice[int]]:
    wanted = [(value, label) for value, label in labels.items() if str(typed).casefold() in label.casefold()]
    return [app_commands.Choice(name=clip(label, 100), value=value) for value, label in wanted[:CHOICES]]


def one_person(member: discord.abc.User | None, guest: str | None) -> None:
    if member and guest:
        raise Refused("Give a member or a guest's name, not both.")
    if member and member.bot:
        raise Refused("Bots do not play in events. Pick a person.")


async def who_is(interaction: Interaction, member: discord.User | None, guest: str | None) -> Player | None:
    """Someone who should be in an event already. A guest may be given in any spelling."""
    one_person(member, guest)
    if member:
        return Player.of(person(member))
    if not (guest and guest.strip()):
        return None
    known = await interaction.client.services.club.roster.find(server_of(interaction), guest)
    return known or Player(0, printable(guest))
