"""The options that the organiser's commands share: which event, which game and which person."""

import discord
from discord import app_commands

from bot.app import Interaction
from bot.delivery.access import server_of
from bot.delivery.reply import person
from bot.events.kinds import format_of
from bot.events.model import Event, EventKind, Stage, State
from bot.events.service import Who
from bot.events.ui import words
from bot.runtime.errors import Refused
from bot.runtime.text import MAX_NAME, clip, printable

CHOICES = 25

Number = app_commands.Range[int, 1, 10**9]
GuestName = app_commands.Range[str, 1, MAX_NAME]
WHICH_EVENT = "The number on its post. This channel's newest if left out"


async def named_event(interaction: Interaction, event_id: int | None) -> Event:
    events = interaction.client.services.events.service
    return await events.find(server_of(interaction), interaction.channel_id or 0, event_id)


async def event_choices(interaction: Interaction, typed: str) -> list[app_commands.Choice[int]]:
    return await _listed(interaction, typed, nights=False)


async def night_choices(interaction: Interaction, typed: str) -> list[app_commands.Choice[int]]:
    return await _listed(interaction, typed, nights=True)


async def _listed(interaction: Interaction, typed: str, *, nights: bool) -> list[app_commands.Choice[int]]:
    found = await interaction.client.services.events.service.listed(
        interaction.guild_id or 0, None, 4 * CHOICES
    )
    labels = {
        one.id: f"{one.id}: {one.plan.name} ({one.stage})"
        for one in found
        if not nights or (one.plan.kind, one.stage) == (EventKind.NIGHT, Stage.FINISHED)
    }
    return _matching(labels, typed)


async def game_choices(interaction: Interaction, typed: str) -> list[app_commands.Choice[int]]:
    try:
        event = await named_event(interaction, interaction.namespace.event)
    except Refused:
        return []
    labels, secret = {}, event.open and format_of(event).sealed
    for fixture in sorted(event.fixtures, key=lambda fixture: (not fixture.open, -fixture.number)):
        result = (
            words.scoreline(fixture.score)
            if fixture.score and fixture.state is State.DONE and not secret
            else fixture.state
        )
        sides = " v ".join(words.plain_side(event, side, 16) for side in fixture.sides)
        labels[fixture.number] = f"{fixture.number}: {sides} ({result})"
    return _matching(labels, typed)


def _matching(labels: dict[int, str], typed: str) -> list[app_commands.Choice[int]]:
    wanted = [(value, label) for value, label in labels.items() if str(typed).casefold() in label.casefold()]
    return [app_commands.Choice(name=clip(label, 100), value=value) for value, label in wanted[:CHOICES]]


def who_is(member: discord.User | None, guest: str | None) -> Who | None:
    if member and guest:
        raise Refused("Give a member or a guest's name, not both.")
    if member and member.bot:
        raise Refused("Bots do not play in events. Pick a person.")
    if member:
        return Who(*person(member))
    return Who(None, printable(guest)) if guest and guest.strip() else None


def required_person(member: discord.User | None, guest: str | None) -> Who:
    if who := who_is(member, guest):
        return who
    raise Refused("Say whom: pick a `player`, or type a `guest`'s name.")
