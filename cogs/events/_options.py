"""The options that the organiser's commands share: which event, and which person."""

from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from functools import partial

import discord
from discord import app_commands

from bot.app import Interaction
from bot.club.model import season_name
from bot.delivery.access import server_of
from bot.delivery.reply import person
from bot.events import listings
from bot.events.listings import Brief
from bot.events.model import Event, EventKind
from bot.events.ui.lists import MOST_SHOWN, label_of
from bot.players.people import Player
from bot.runtime.errors import Refused
from bot.runtime.text import MAX_NAME, clip, printable
from cogs.events._access import events_of, require_sight, sees, visible
from cogs.events._questions import ask

CHOICES = 25

Number = app_commands.Range[int, 1, 10**9]
GuestName = app_commands.Range[str, 1, MAX_NAME + 1]
WHICH_EVENT = "The number on its post. If left out, the one that is on or has just ended. With two, I ask"

Act = Callable[[Interaction, Event], Awaitable[None]]
Fits = Callable[[Event], bool]


async def server_events(interaction: Interaction) -> list[Brief]:
    listings = events_of(interaction).listings
    return await visible(interaction, await listings.of_server(server_of(interaction)))


async def numbered_event(interaction: Interaction, event_id: int) -> Event:
    """The event with this number. One that is hidden is refused just as if it did not exist."""
    with suppress(Refused):
        event = await events_of(interaction).service.get(event_id)
        if await sees(interaction, event):
            return event
    raise Refused(f"There is no event {event_id} here that you can see. Pick one from the list.")


async def current_events(interaction: Interaction, *, older_too: bool = False) -> list[Event]:
    found = await server_events(interaction)
    if not older_too:
        found = listings.current(found, interaction.client.services.now())
    return [await events_of(interaction).service.get(brief.id) for brief in found]


async def ask_which_event(
    interaction: Interaction,
    event_id: int | None,
    fits: Fits,
    wanted: str,
    act: Act,
    *,
    older_too: bool = False,
) -> None:
    """Act on the event that is named, or on the only current one that `fits`. With more, ask.

    `fits` says what the organiser can have meant, and not what would succeed: an event that would refuse
    the command must not pass it on to another. `wanted` says the same in words, like "is open".
    With `older_too`, an event that ended long ago counts as current.
    """
    if event_id:
        await act(interaction, await numbered_event(interaction, event_id))
        return
    current = await current_events(interaction, older_too=older_too)
    fitting = {event.id: event for event in current if fits(event)}
    if not fitting:
        raise Refused(
            f"No event here {wanted}. Pick one from the list for `event`, "
            "or make one with `/cribbage-event create`."
        )
    if len(fitting) == 1:
        await act(interaction, *fitting.values())
        return
    briefs = [brief for brief in await server_events(interaction) if brief.id in fitting]
    choices = {label_of(brief): partial(resume, brief.id, act) for brief in briefs[:MOST_SHOWN]}
    older = briefs[MOST_SHOWN:] or not all(brief.open for brief in briefs)
    more = "\nFor an older one, give `event`." if older else ""
    await ask(interaction, f"### Which event?{more}", choices)


def is_open(event: Event) -> bool:
    return event.open


async def resume(event_id: int, act: Act, interaction: Interaction) -> None:
    """Go on after a question, with the event as it is by now."""
    event = await events_of(interaction).service.get(event_id)
    await require_sight(interaction, event)
    await act(interaction, event)


async def event_choices(interaction: Interaction, typed: str) -> list[app_commands.Choice[int]]:
    return matching({event.id: label_of(event, 60) for event in await server_events(interaction)}, typed)


async def finished_nights(interaction: Interaction) -> list[Brief]:
    events = await server_events(interaction)
    return [event for event in events if event.plan.kind is EventKind.NIGHT and event.finished]


async def night_choices(interaction: Interaction, typed: str) -> list[app_commands.Choice[int]]:
    return matching({event.id: label_of(event, 60) for event in await finished_nights(interaction)}, typed)


async def season_choices(interaction: Interaction, typed: str) -> list[app_commands.Choice[int]]:
    seasons = await interaction.client.services.club.seasons.listed(server_of(interaction))
    return matching({number: season_name(number) for number in reversed(seasons)}, typed)


async def events_being_typed(interaction: Interaction, fits: Fits) -> list[Event]:
    """The events that a command which is still being typed can mean."""
    if not (event_id := interaction.namespace.event):
        return [event for event in await current_events(interaction) if fits(event)]
    with suppress(Refused):
        return [await numbered_event(interaction, event_id)]
    return []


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
    """The player that a command's `member` or `guest` option names. A guest may be given in any spelling."""
    one_person(member, guest)
    if member:
        return Player.of(person(member))
    if not (guest and guest.strip()):
        return None
    known = await interaction.client.services.club.roster.find(server_of(interaction), guest)
    return known or Player(0, printable(guest))
