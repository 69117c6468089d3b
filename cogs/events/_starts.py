"""An event's start time on Discord: read while it is typed, and asked about where it is not clear."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from datetime import datetime
from functools import partial
from zoneinfo import ZoneInfo

from discord import app_commands

from bot.app import Interaction
from bot.delivery.access import server_of
from bot.delivery.forms import Answers
from bot.events.model import Event
from bot.events.ui import event_forms
from bot.runtime.errors import Refused
from bot.runtime.starts.reading import Start, ZoneNeeded, read_starts
from bot.runtime.text import clip
from bot.runtime.zones import parse_zone
from cogs.events._options import events_being_typed, is_open
from cogs.events._questions import Choice, answer_id, ask

GoOn = Callable[[Start, Interaction], Awaitable[None]]

# A stored zone of "UTC" means that nobody has given one, so someone who chooses UTC gets this name for it.
_CHOSEN_UTC = "Etc/UTC"
_OFFERED = {
    "US Eastern": "America/New_York",
    "US Central": "America/Chicago",
    "US Mountain": "America/Denver",
    "US Pacific": "America/Los_Angeles",
    "UK": "Europe/London",
}
_RULES = ("week", "2 weeks", "2nd and 4th Sundays", "1st Friday of the month", "never")


async def with_start(
    interaction: Interaction, text: str, zone: str | None, go_on: GoOn, on: datetime | None = None
) -> None:
    """Go on with the start that the text means. It keeps the day or the hour of `on`, if it names none."""
    try:
        starts = await asyncio.to_thread(read_starts, text, zone, interaction.client.services.now(), on)
    except ZoneNeeded:
        await _ask_zone(interaction, text, go_on, on, "")
        return
    await choose_start(interaction, starts, go_on)


async def choose_start(
    interaction: Interaction, starts: list[Start], go_on: GoOn, asking: str = "### Which time do you mean?"
) -> None:
    if len(starts) == 1:
        await go_on(starts[0], interaction)
    else:
        await ask(interaction, asking, {start.label: partial(go_on, start) for start in starts})


async def _ask_zone(
    interaction: Interaction, text: str, go_on: GoOn, on: datetime | None, trouble: str
) -> None:
    async def picked(zone: str, answer: Interaction) -> None:
        await with_start(answer, text, _CHOSEN_UTC if zone == "UTC" else zone, go_on, on)

    async def typed(answer: Interaction) -> None:
        try:
            zone = await asyncio.to_thread(parse_zone, Answers(answer).text("zone"))
        except Refused as refusal:
            await _ask_zone(answer, text, go_on, on, str(refusal))
        else:
            await picked(zone, answer)

    choices: dict[str, Choice] = {label: partial(picked, zone) for label, zone in _OFFERED.items()}
    choices["Somewhere else"] = event_forms.zone(answer_id(interaction, 0))
    asking = trouble or "I will use it for this server's later events too."
    await ask(interaction, f"### Which time zone is that in?\n{asking}", choices, typed)


async def clock_of(interaction: Interaction, event: Event) -> tuple[str | None, datetime | None]:
    """The zone in which a new time for an event is read, and its present time there."""
    zone_of = interaction.client.services.zone_of
    zone = event.plan.zone if event.plan.zone != "UTC" else await zone_of(server_of(interaction))
    return zone, datetime.fromtimestamp(event.starts_at, ZoneInfo(zone)) if event.starts_at and zone else None


async def start_choices(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    zone = await interaction.client.services.zone_of(server_of(interaction))
    return await _readings(interaction, typed, zone, None)


async def edit_choices(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    """Suggestions for an event's new start time. There are none until it is known which event is meant."""
    events = await events_being_typed(interaction, is_open)
    if len(events) != 1:
        return []
    return await _readings(interaction, typed, *await clock_of(interaction, events[0]))


async def _readings(
    interaction: Interaction, typed: str, zone: str | None, on: datetime | None
) -> list[app_commands.Choice[str]]:
    """Each way to read a typed time, as suggestions. With none, one row says why and keeps the text."""
    if not typed.strip():
        return []
    try:
        starts = await asyncio.to_thread(read_starts, typed, zone, interaction.client.services.now(), on)
    except Refused as refusal:
        why = "I will ask for your time zone." if isinstance(refusal, ZoneNeeded) else _plain(str(refusal))
        return [app_commands.Choice(name=clip(f"{typed} · {why}", 100), value=clip(typed, 80))]
    return [app_commands.Choice(name=start.label, value=start.text) for start in starts]


def _plain(refusal: str) -> str:
    """A refusal without markdown or timestamps, which a list of suggestions cannot show."""
    return re.sub(r"<t:\d+:\w>", "That time", refusal).replace("`", "").replace("\\", "")


async def rule_choices(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    rules = dict.fromkeys(
        [clip(typed.strip(), 60), *(rule for rule in _RULES if typed.lower() in rule.lower())]
    )
    return [app_commands.Choice(name=rule, value=rule) for rule in rules if rule]
